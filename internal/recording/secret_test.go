package recording_test

import (
	"encoding/json"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/world"
	"github.com/frameloop/frameloop/internal/world/params"
)

func TestASecretIsHiddenHoweverItIsEscapedAndWheneverItIsLearnt(t *testing.T) {
	inJSON := func(text string) string {
		quoted, _ := json.Marshal(text) // any string can be
		return string(quoted)
	}
	escapings := rapid.SampledFrom([]func(string) string{inJSON, url.PathEscape, strings.Clone})
	rapid.Check(t, func(t *rapid.T) {
		secret := "SECRET" + rapid.StringMatching(`[a-z0-9 %&<>"\\/+=é€😀]{0,12}`).Draw(t, "secret")
		body := "before " + escapings.Draw(t, "outer")(escapings.Draw(t, "inner")(secret)) + " after"
		w := world.New(world.Origin{Params: params.Values{"read": {Text: body}, "other": {Text: "OTHER"}}}, new(input.Claims), func(string) {})
		r := recording.NewRecorder("scene", w)
		r.Built()
		answer := func(body string) *world.Request {
			request := new(world.Request)
			w.Pending.AddRequest(request)
			c := &world.Change{Kind: world.Answered, Number: request.Number, Status: 200, Body: body}
			w.Apply(c)
			r.Add(c)
			return request
		}
		early := answer("EARLY" + body)
		steps := []func(){
			func() { r.Hide(secret) }, func() { w.Params.Text("read") },
			func() { early.ReadBody() }, func() { answer("LATE" + body).ReadBody() }, func() { answer("OTHER\t" + body) },
		}
		for _, step := range rapid.Permutation(steps).Draw(t, "order") {
			step()
		}

		text, private := r.Text(), r.PrivateText()
		if strings.Contains(text, "SECRET") || strings.Contains(text, "OTHER") || recording.Public(private) != text {
			t.Fatalf("the text is:\n%s\nand the private one gives:\n%s", text, recording.Public(private))
		}
		if !strings.Contains(text, " 200 EARLY") || !strings.Contains(text, " 200 LATE") || !strings.Contains(private, "OTHER%09") {
			t.Fatalf("a body is lost from:\n%s\nor from:\n%s", text, private)
		}
		public, err := recording.Open(text)
		if err != nil || len(public.Origin.Params["read"].Text) != len(body) || !strings.HasSuffix(public.Origin.Params["read"].Text, " after") {
			t.Fatalf("%v:\n%s", err, text)
		}
		if own, err := recording.Open(private); err != nil || own.Origin.Params["read"].Text != body || own.Origin.Params["other"].Text != "OTHER" {
			t.Fatalf("%v:\n%s", err, private)
		}
	})
}

func TestASecretInANameIsHiddenOnlyIfItCameFromOutside(t *testing.T) {
	r := recording.NewRecorder("scene", emptyWorld())
	r.Add(&world.Change{Kind: world.Stored, Name: "mygame/token", Saved: world.Saved{Text: "abz123", Found: true}})
	r.Add(&world.Change{Kind: world.Stored, Name: "mygame/abz123"})
	r.Hide("mygame")
	r.Hide("abz123")
	if text := r.Text(); !strings.Contains(text, "\nsaved mygame/token yyyyyy\nsaved mygame/yyyyyy\n") {
		t.Errorf("the text is:\n%s", text)
	}
}

func TestFillerParsesAsItsSecretDoes(t *testing.T) {
	parses := func(base, bits int) func(string) bool {
		return func(text string) bool {
			_, err := strconv.ParseInt(text, base, bits)
			return err == nil
		}
	}
	for text, isValid := range map[string]func(string) bool{
		"12345": parses(10, 16), "1234567890": parses(10, 32), "-1234567890123456789": parses(10, 64), "c0FFee42": parses(16, 64),
		"3b241101-e2bb-4255-8caf-4136c566a962": regexp.MustCompile(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`).MatchString,
	} {
		r := recording.NewRecorder("scene", emptyWorld())
		r.Add(&world.Change{Kind: world.Stored, Name: "player", Saved: world.Saved{Text: text, Found: true}})
		r.Hide(text)
		filler := regexp.MustCompile(`saved player (.*)`).FindStringSubmatch(r.Text())[1]
		if !isValid(filler) || len(filler) != len(text) || strings.Contains(filler, text[len(text)-3:]) {
			t.Errorf("%s became %s", text, filler)
		}
	}
}

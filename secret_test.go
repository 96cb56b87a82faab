package frameloop_test

import (
	"encoding/base64"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
)

// A member logs in, and at tick 30 sends all that it knows in headers. At tick 40 it posts its run.
type member struct {
	env          *frameloop.Env
	login        *frameloop.Response
	answer       struct{ Token, Type, Link string }
	saved, typed string
}

func newMember(env *frameloop.Env) *member {
	saved, _ := env.Store("club").Get("session")
	return &member{env: env, login: env.Fetch(frameloop.Request{URL: "login"}), saved: saved}
}

func (m *member) Update(t frameloop.Tick) {
	m.typed += t.Input.Typed()
	switch t.Number {
	case 30:
		if err := json.Unmarshal([]byte(m.login.Body()), &m.answer); err != nil {
			panic(err)
		}
		m.env.Secret("pässw0rd!")
		m.env.Fetch(frameloop.Request{URL: "me", Header: map[string]string{
			"Authorization": m.answer.Type + " " + m.answer.Token, "Content-Type": "application/json", "X-Version": "1",
			"X-Session":           `id="` + m.saved + `", v=1`,
			"Proxy-Authorization": "Basic " + base64.StdEncoding.EncodeToString([]byte("ann:"+m.env.Param("key", ""))),
		}})
	case 40:
		m.env.PostRecording("runs")
	case 100:
		m.env.Fetch(frameloop.Request{URL: "again", Header: map[string]string{"Token": m.answer.Token, "Late": m.env.Param("late", "")}})
	}
}

func (*member) Draw(*frameloop.Canvas, frameloop.Frame) {}

func (m *member) Values() map[string]float64 {
	return map[string]float64{
		"body": float64(len(m.login.Body())), "token": float64(len(m.answer.Token)), "saved": float64(len(m.saved)), "typed": float64(len(m.typed)),
		"scheme": float64(strings.Count(m.answer.Type, "Bearer")), "level": float64(m.env.ParamInt("level", 0, 0, 9)),
	}
}

func TestARecordingHoldsNoSecretAndStillReplays(t *testing.T) {
	const token = "AAAA1/BBBB2+CCCC3&é😀DDDD4=="
	escaped := strings.NewReplacer("/", `\/`, "&", `\u0026`, "é", `\u00e9`, "😀", `\ud83d\ude00`).Replace(token)
	var posted string
	var again http.Header
	server := frametest.Server(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		switch r.URL.Path {
		case "/login":
			_, _ = io.WriteString(w, `{"token": "`+escaped+`", "type": "Bearer", "link": "\/go?t=`+url.QueryEscape(token)+`", "as": "application/json"}`)
		case "/runs":
			posted = string(body)
		case "/again":
			again = r.Header
		}
	}))
	late := frametest.Attr("data-late", "GGGG7")
	g := frametest.New(t, newMember, server, late, frametest.Saved("club", "session", "EEEE5%EEEE5"),
		frametest.Attr("data-key", "FFFF6"), frametest.Attr("data-level", "1"), frametest.Attr("data-unread", "HHHH8"))
	g.SetAttr("data-unread", "IIII9")
	for _, key := range "pässW\bw0rd!" {
		g.Type(string(key))
		g.Run(20 * time.Millisecond)
	}
	g.Run(time.Second)

	for _, text := range []string{posted, g.Recording()} {
		for _, private := range []string{"AAAA", "BBBB", "CCCC", "DDDD", "EEEE", "FFFF", "GGGG", "HHHH", "IIII", "unread", "ä", "type p", "type W", "type !", "00e9"} {
			if strings.Contains(text, private) {
				t.Errorf("%q is in:\n%s", private, text)
			}
		}
		if !strings.Contains(text, "application/json") || !strings.Contains(text, "param level 1\n") {
			t.Errorf("too much is hidden:\n%s", text)
		}
		frametest.Replay(t, newMember, text)
	}
	if !slices.Contains(g.Secrets(), token) {
		t.Errorf("the secrets are %q", g.Secrets())
	}

	viewer := frametest.Replay(t, newMember, posted, server, late)
	viewer.Start()
	viewer.Run(2 * time.Second)
	if got := again.Get("Token"); got == token || len(got) != len(token) || again.Get("Late") != "GGGG7" {
		t.Errorf("a viewer who plays on sends %v", again)
	}

	g.Seek(20)
	g.TakeOver()
	g.Run(2 * time.Second)
	if again.Get("Token") != token || again.Get("Late") != "GGGG7" {
		t.Errorf("after a seek, the player sends %v", again)
	}

	g.Stop()
	if text := g.Recording(); strings.Contains(text, "EEEE") || !strings.Contains(text, "club/session") {
		t.Errorf("the next run has:\n%s", text)
	}
}

// A visitor asks for three things at once. It draws the news, reads its profile at tick 100, and of the login looks only at the status.
type visitor struct {
	login, news, profile *frameloop.Response
	name                 string
}

func newVisitor(env *frameloop.Env) *visitor {
	get := func(url string) *frameloop.Response { return env.Fetch(frameloop.Request{URL: url}) }
	return &visitor{login: get("login"), news: get("news"), profile: get("profile")}
}

func (v *visitor) Update(t frameloop.Tick) {
	if t.Number == 100 {
		v.name = v.profile.Body()
	}
}

func (v *visitor) Draw(c *frameloop.Canvas, _ frameloop.Frame) {
	c.Text(v.news.Body(), 0, 20, frameloop.TextStyle{}, frameloop.RGB(0))
}

func (v *visitor) Values() map[string]float64 {
	return map[string]float64{"status": float64(v.login.Status()), "name": float64(len(v.name))}
}

func TestARecordingHoldsTheBodyOfAnAnswerOnlyOnceTheSceneHasReadIt(t *testing.T) {
	server := frametest.Server(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, "body-of"+r.URL.Path) }))
	g := frametest.New(t, newVisitor, server)
	holds := func(want ...string) {
		t.Helper()
		text := g.Recording()
		if got := regexp.MustCompile(`body-of.*`).FindAllString(text, -1); !slices.Equal(got, want) {
			t.Errorf("the bodies are not %q in:\n%s", want, text)
		}
		if replayed := frametest.Replay(t, newVisitor, text); !slices.Equal(replayed.Picture().Texts(), []string{"body-of/news"}) {
			t.Errorf("a replay shows %q", replayed.Picture().Texts())
		}
		frametest.Deterministic(t, newVisitor, text, frametest.BudgetTicks(1))
	}
	g.Run(time.Second)
	holds("body-of/news")

	g.Seek(30)
	g.TakeOver()
	g.Run(2 * time.Second)
	if name := g.Scene().name; name != "body-of/profile" {
		t.Errorf("after a seek, the scene reads %q", name)
	}
	holds("body-of/news", "body-of/profile")
	frametest.Explore(t, newVisitor, nil, server, frametest.BudgetTicks(5000))
}

// A steerer asks about WASD, but for the ticks from 10 to 110. In those it takes a password, and makes it secret.
type steerer struct {
	env      *frameloop.Env
	password string
	x, jumps float64
}

func (s *steerer) Update(t frameloop.Tick) {
	if _, pressed := t.Input.PressedAt(frameloop.KeySpace); pressed {
		s.jumps++
	}
	switch {
	case t.Number < 10 || t.Number > 110:
		x, _ := t.Input.Direction()
		s.x += x
	case t.Number < 100:
		s.password += t.Input.Typed()
	default:
		s.env.Secret(s.password)
	}
}

func (*steerer) Draw(*frameloop.Canvas, frameloop.Frame) {}

func (s *steerer) Values() map[string]float64 { return map[string]float64{"x": s.x, "jumps": s.jumps} }

func TestTheKeysOfAGameDoNotSpellOutAPassword(t *testing.T) {
	newSteerer := func(env *frameloop.Env) *steerer { return &steerer{env: env} }
	g := frametest.New(t, newSteerer)
	g.Run(500 * time.Millisecond)
	for i, key := range []frameloop.Key{frameloop.KeyS, frameloop.KeyA, frameloop.KeySpace} {
		g.Tap(key)
		g.Type("sa "[i : i+1])
		g.Run(50 * time.Millisecond)
	}
	g.Hold(frameloop.KeyW, frameloop.KeyD)
	g.Type("wd")
	g.Run(1100 * time.Millisecond)
	g.Release(frameloop.KeyW)
	g.Run(time.Second)

	text := g.Recording()
	if keys := regexp.MustCompile(`.*Key.*`).FindAllString(text, -1); !slices.Equal(keys, []string{"110 hold KeyD"}) || g.Values()["jumps"] != 1 {
		t.Errorf("only the key that steers afterwards should be in:\n%s", text)
	}
	frametest.Replay(t, newSteerer, text)
}

package verify_test

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
	_ "github.com/frameloop/frameloop/internal/dev/seeded"
	"github.com/frameloop/frameloop/verify"
	"github.com/frameloop/frameloop/verify/testdata/game/busy"
)

func TestWhatNoPlayerCouldDoIsRefused(t *testing.T) {
	const start = "frameloop recording 3; scene busy; 0 rate 60; "
	pinned := verify.Rules{Answers: []verify.Answer{{Request: 1, Status: 200, Body: "7"}}}
	for _, c := range []struct {
		honest, forged string
		rules          verify.Rules
		says           string
	}{
		{"0 tap KeyL; 1 loaded level", "0 tap KeyL; 1 loaded level made-up", verify.Rules{}, "Rules.AllowFailedLoads"},
		{"0 tap KeyL; 1 loaded level", "0 tap KeyL; 1 loaded level; 2 loaded level", verify.Rules{}, "not waiting for"},
		{"1 pause; 1 menu; 1 resume", strings.Repeat("1 menu; ", 10_000) + "1 pause; 1 resume", verify.Rules{}, "the run is not paused"},
		{"1 pause; 1 resume", "1 pause; 5 resume", verify.Rules{}, "a tick runs during a pause"},
		{"0 tap KeyP; 1 pause; 1 resume", "0 tap KeyP", verify.Rules{}, "the scene called Pause"},
		{"1 touches 1 5 5 2 5 5", "1 touches" + strings.Repeat(" 1 5 5", 30), verify.Rules{}, "two fingers have one ID"},
		{"1 +PadA 0", "1 +Space 0", verify.Rules{}, "a pad has no such button"},
		{"5 +Space; 5 at -9000 Space", "5 +Space; 5 at 2000000 Space", verify.Rules{}, "could not have had"},
		{"1 +Space; 1 at -33000 Space", "1 +Space; 1 at -34000 Space", verify.Rules{}, "could not have had"},
		{"5 +Space; 5 at 0 Space", "4 +Space; 5 at 0 Space", verify.Rules{}, "is not pressed"},
		{"5 +PadA 1; 5 at 0 PadA 1", "5 +PadA 1; 5 at 0 PadA 1; 5 at 9 PadA 1", verify.Rules{}, "two times"},
		{"1 pause; 1 +Space; 1 menu; 1 resume", "1 pause; 1 +Space; 1 at 5 Space; 1 menu; 1 resume", verify.Rules{}, "in the pause menu"},
		{"1 ~rsrs", "1 ~rsrt", verify.Rules{}, "not the position of a stick"},
		{"1 triggers 0 255 0", "1 triggers 0 256 0", verify.Rules{}, "out of range"},
		{"3 tap KeyF; 4 answer 1 200 7", "1 answer 1 200 7; 3 tap KeyF", pinned, "not waiting for"},
	} {
		c.rules.Scene = "busy"
		if _, err := runWhole(t, start+c.honest+"; 9 end", c.rules); err != nil {
			t.Errorf("%s: %v", c.honest, err)
		}
		if _, err := runWhole(t, start+c.forged+"; 9 end", c.rules); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%.60s: got %v, want %q", c.forged, err, c.says)
		}
	}
}

func TestAPinnedBodyIsPlayedWhereARunLeavesItOut(t *testing.T) {
	const unread = "frameloop recording 3; scene services; 0 rate 60; 1 answer 1 200; 3 end"
	pinned := []verify.Answer{{Request: 1, Status: 200, Body: "a b\n"}}
	got, err := runWhole(t, unread, verify.Rules{Scene: "services", Answers: pinned})
	if err != nil || got.Values["answer"] != 4 || !reflect.DeepEqual(got.Answers, pinned) {
		t.Errorf("got %+v, %v", got, err)
	}
	for _, forged := range []string{"1 404;", `1 200 "";`, "1.0 200;", "1 200; 1 answer 1 200;"} {
		_, err := runWhole(t, strings.Replace(unread, "1 200;", forged, 1), verify.Rules{Scene: "services", Answers: pinned, AllowAnswers: true})
		if !errors.Is(err, verify.ErrRules) || !strings.Contains(err.Error(), "request 1 has") {
			t.Errorf("%s: got %v", forged, err)
		}
	}
}

func TestLoadsAreReportedAlsoIfTheyFailOrNeverEnd(t *testing.T) {
	const failed = "scene busy; 0 rate 60; 0 tap KeyL; 1 loaded level cut; "
	failure := verify.Load{Folder: "level", Ended: true, Failed: true, Tick: 1}
	got, err := run(t, failed+"2 tap KeyR; 4 loaded level; 5 tap KeyL; 9 end", verify.Rules{Scene: "busy"})
	if want := []verify.Load{failure, {Folder: "level", Ended: true, Tick: 4}, {Folder: "level"}}; err != nil || !reflect.DeepEqual(got.Loads, want) {
		t.Errorf("after a retry: %+v, %v", got.Loads, err)
	}
	got, err = run(t, failed+"9 end", verify.Rules{Scene: "busy", AllowFailedLoads: []string{"level"}})
	if err != nil || !reflect.DeepEqual(got.Loads, []verify.Load{failure}) {
		t.Errorf("where a failure is allowed: %+v, %v", got.Loads, err)
	}
}

func TestALoadThatFailsInAReplayIsRecordedAsAFailure(t *testing.T) {
	g := frametest.Replay(t, busy.New, "frameloop recording 3\n0 rate 60\n0 tap KeyL\n1 loaded level\n2 end",
		frametest.Static(os.DirFS("testdata/game/static")), frametest.FailLoads("level"))
	if text := g.Recording(); !strings.Contains(text, "\n1 loaded level ") {
		t.Error(text)
	}
}

// A played run is one that the real stage has recorded.
type played struct {
	*frametest.Game[*busy.Scene]
	rules verify.Rules
}

func playAnything(t *rapid.T) *played {
	token := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "a-long-token") })
	p := &played{
		Game: frametest.New(nil, busy.New, frametest.Attr("scene", "busy"), frametest.Server(token), frametest.Saved("game", "best", "12"),
			frametest.Static(os.DirFS("testdata/game/static")), frametest.DelayLoads(50*time.Millisecond), frametest.Window(300, 200),
			frametest.Hz(rapid.SampledFrom([]float64{30, 60, 144}).Draw(t, "hz"))),
		rules: verify.Rules{Scene: "busy", AllowAnswers: true, AllowMessages: []string{"*"}, AllowSaved: []string{"best"}, AllowParams: []string{"name"}},
	}
	some := func(label string) int { return rapid.IntRange(0, 3).Draw(t, label) }
	command := func() { p.Tap(rapid.SampledFrom(busy.Commands).Draw(t, "key")) }
	actions := []func(){
		command, command, command, command, command, p.Start, p.Start, p.Pause,
		func() { p.Hold(frameloop.KeyLeft, frameloop.PadA) },
		func() { p.Release(frameloop.KeyLeft, frameloop.PadA) },
		func() { p.Touch(some("finger"), float64(some("x")), 5) },
		func() { p.Lift(some("finger")) },
		func() { p.Touch(1, 2, 3); p.Lift(1); p.Touch(1, 2, 3); p.Lift(1) },
		func() { p.Click(float64(some("x")), 7); p.Scroll(0, 3); p.Type("é") },
		func() { p.Send("hello", "") },
		func() { p.Wait(time.Duration(some("stall")) * 700 * time.Millisecond); p.Tap(frameloop.KeyLeft) },
		func() { p.Pad(0).Pull(float64(some("pull"))/3, 0); p.Pad(some("pad")).Unplug() },
		func() { p.Pad(some("pad")).TiltLeft(float64(some("x"))/3, -float64(some("y"))/3) },
		func() { p.SetHidden(some("hidden") == 0) },
		func() { p.SetWindow(float64(200+100*some("width")), 200); p.SetInsets(float64(some("inset")), 0, 0, 0) },
		func() { p.SetAttr("data-name", strings.Repeat("n", some("name"))) },
		func() { p.SetFailLoads(); p.Seek(max(0, p.Stats().Ticks-some("back"))); p.TakeOver() },
		func() { p.Step(); p.rules.AllowSteps = true },
		func() { p.SetFailLoads("level"); p.rules.AllowFailedLoads = []string{"level"} },
		func() { p.SetFailLoads() },
	}
	for range rapid.IntRange(5, 40).Draw(t, "actions") {
		actions[rapid.IntRange(0, 1<<16).Draw(t, "action")%len(actions)]()
		p.Run(time.Duration(some("wait")) * 20 * time.Millisecond)
	}
	p.SetHidden(false)
	p.Start()
	p.Run(100 * time.Millisecond)
	return p
}

// replaceLast returns "" if nothing matches.
func replaceLast(text, pattern, replacement string) string {
	re := regexp.MustCompile("(?m)" + pattern)
	matches := re.FindAllStringIndex(text, -1)
	if matches == nil {
		return ""
	}
	from, to := matches[len(matches)-1][0], matches[len(matches)-1][1]
	return text[:from] + re.ReplaceAllString(text[from:to], replacement) + text[to:]
}

// forgeries returns the run with each impossible edit that fits it. They have no values, which would give most edits away.
func (p *played) forgeries() map[string]string {
	text := regexp.MustCompile(`(?m)^\d+ values.*\n`).ReplaceAllString(p.Recording(), "")
	forged := map[string]string{
		"a menu with no pause": replaceLast(text, `^(\d+) resume$`, "$0\n$1 menu"),
		"a second pause":       replaceLast(text, `^\d+ pause$`, "$0\n$0"),
		"a second resume":      replaceLast(text, `^\d+ resume$`, "$0\n$0"),
		"a finger twice":       replaceLast(text, `^(\d+ touches)( \S+ \S+ \S+).*$`, "$1$2$2"),
		"a task returns twice": replaceLast(text, `^\d+ returned \d+$`, "$0\n$0"),
		"another folder":       replaceLast(text, `^(\d+) loaded level$`, "$0\n$1 loaded other"),
		"a press far ahead":    replaceLast(text, `^(\d+ at) \S+`, "$1 5000000"),
		"an early answer":      replaceLast(text, `(?s)^(scene .*?\n)(0 .*\n)\d+( answer [^\n]*\n)`, "${1}0$3$2"),
	}
	if p.rules.AllowFailedLoads == nil {
		forged["a load fails"] = replaceLast(text, `^\d+ loaded level$`, "$0 made-up")
	}
	if !p.rules.AllowSteps {
		forged["a cut resume"] = replaceLast(text, `^\d+ resume\n`, "")
	}
	for _, tick := range p.Scene().PausedIn {
		if tick < p.Stats().Ticks && !p.rules.AllowSteps {
			forged["a cut pause"] = regexp.MustCompile(fmt.Sprintf(`(?m)^%d (pause|resume|menu)\n`, tick)).ReplaceAllString(text, "")
		}
	}
	maps.DeleteFunc(forged, func(_, text string) bool { return text == "" })
	return forged
}

func TestExtended_EveryRecordedRunVerifiesAndNoneWithAnImpossibleEdit(t *testing.T) {
	v, err := gameVerifier()
	if err != nil {
		t.Fatal(err)
	}
	tried := map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		p := playAnything(t)
		text := p.Recording()
		if got, err := v.Run(t.Context(), strings.NewReader(text), p.rules); err != nil || !maps.Equal(got.Values, p.Values()) {
			t.Fatalf("got %v, %v, want %v, from:\n%s", got.Values, err, p.Values(), text)
		}
		forged := p.forgeries()
		if len(forged) == 0 {
			return
		}
		edit := slices.MinFunc(slices.Sorted(maps.Keys(forged)), func(a, b string) int { return tried[a] - tried[b] })
		tried[edit]++
		if _, err := v.Run(t.Context(), strings.NewReader(forged[edit]), p.rules); !errors.Is(err, verify.ErrRules) && !errors.Is(err, verify.ErrDiverged) {
			t.Fatalf("%s gave %v:\n%s", edit, err, forged[edit])
		}
	})
	if len(tried) < 11 {
		t.Errorf("only these edits were tried: %v", tried)
	}
}

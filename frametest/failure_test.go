package frametest_test

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
	"github.com/frameloop/frameloop/internal/input"
)

// A fragile scene panics in each of its methods once it is broken.
type fragile struct{ broken *bool }

func (f fragile) check() {
	if *f.broken {
		panic("broken")
	}
}

func (f fragile) Update(frameloop.Tick)                   { f.check() }
func (f fragile) Draw(*frameloop.Canvas, frameloop.Frame) { f.check() }
func (f fragile) OnPause()                                { f.check() }
func (f fragile) OnResume()                               { f.check() }
func (f fragile) Values() map[string]float64              { f.check(); return nil }

type fragileGame = *frametest.Game[fragile]

func newBroken(*frameloop.Env) fragile { return fragile{broken: new(true)} }
func newWhole(*frameloop.Env) fragile  { return fragile{broken: new(false)} }

// broken returns a game that has run for a second, and whose scene will now panic.
func broken(t *testing.T, options ...frametest.Option) fragileGame {
	isBroken := new(false)
	g := frametest.New(t, func(*frameloop.Env) fragile { return fragile{isBroken} }, options...)
	g.Run(time.Second)
	*isBroken = true
	return g
}

func whole(t *testing.T, options ...frametest.Option) fragileGame {
	return frametest.New(t, newWhole, options...)
}

// logs has a case for each way in which package frametest writes to a test's log. Each must stay on one line.
var logs = map[string]func(*testing.T){
	"New":           func(t *testing.T) { frametest.New(t, newBroken) },
	"Hz":            func(t *testing.T) { frametest.New(t, newWhole, frametest.Hz(0)) },
	"ReplayHz":      func(t *testing.T) { frametest.Replay(t, newWhole, "", frametest.Hz(0)) },
	"Frame":         func(t *testing.T) { broken(t).Frame(time.Second) },
	"Run":           func(t *testing.T) { broken(t).Run(time.Second) },
	"RunUntil":      func(t *testing.T) { broken(t).RunUntil(time.Second, func() bool { return false }) },
	"Start":         func(t *testing.T) { g := whole(t); g.Pause(); *g.Scene().broken = true; g.Start() },
	"Pause":         func(t *testing.T) { broken(t).Pause() },
	"Stop":          func(t *testing.T) { broken(t).Stop() },
	"Step":          func(t *testing.T) { g := whole(t); g.Pause(); *g.Scene().broken = true; g.Step() },
	"SetHidden":     func(t *testing.T) { broken(t).SetHidden(true) },
	"SetFocused":    func(t *testing.T) { broken(t, frametest.Attr("when-blurred", "pause")).SetFocused(false) },
	"SetAttr":       func(t *testing.T) { whole(t).SetAttr("speed", "fast") },
	"Values":        func(t *testing.T) { broken(t).Values() },
	"Send":          func(t *testing.T) { fill(whole(t)).Send("one", "too many") },
	"Pad":           func(t *testing.T) { whole(t).Pad(8) },
	"PadHold":       func(t *testing.T) { whole(t).Pad(0).Hold(frameloop.KeyA) },
	"PadRelease":    func(t *testing.T) { whole(t).Pad(0).Release(frameloop.KeyA) },
	"PadTap":        func(t *testing.T) { whole(t).Pad(0).Tap(frameloop.KeyA) },
	"Recording":     func(t *testing.T) { whole(t, frametest.Attr("record", "off")).Recording() },
	"Seek":          func(t *testing.T) { broken(t).Seek(5) },
	"SeekBelowZero": func(t *testing.T) { whole(t).Seek(-1) },
	"Replay":        func(t *testing.T) { frametest.Replay(t, newWhole, "not a recording") },
	"ReplayPanic":   func(t *testing.T) { frametest.Replay(t, newBroken, whole(t).Recording()) },
	"ReplayNote":    func(t *testing.T) { frametest.Replay(t, newWhole, whole(t).Recording()) },
}

func fill(g fragileGame) fragileGame {
	for range input.MaxMessages {
		g.Send("", "")
	}
	return g
}

// The test runs itself in a second process, where its cases fail, and reads what go test would print.
func TestAFailurePointsAtTheTestsOwnLine(t *testing.T) {
	const variable = "FRAMETEST_RUN_FAILING_CASES"
	if os.Getenv(variable) != "" {
		for name, run := range logs {
			t.Run(name, run)
		}
		return
	}
	if runtime.GOOS == "js" {
		t.Skip("it needs a second process")
	}
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), variable+"=1")
	printed, _ := cmd.CombinedOutput()
	source, err := os.ReadFile("failure_test.go")
	if err != nil {
		t.Fatal(err)
	}
	for name := range logs {
		before, _, _ := strings.Cut(string(source), "\t"+strconv.Quote(name)+":")
		want := fmt.Sprintf("failure_test.go:%d", strings.Count(before, "\n")+1)
		got := regexp.MustCompile(`=== RUN +\S+/` + name + `\n +(\S+): frametest: `).FindSubmatch(printed)
		if got == nil {
			t.Errorf("%s printed no message of frametest's", name)
		} else if string(got[1]) != want {
			t.Errorf("%s points at %s, want %s", name, got[1], want)
		}
	}
}

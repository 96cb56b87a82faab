package frametest_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
)

// A census reports many values, all of which grow with each tick.
type census struct {
	names    []string
	ticks    int
	onUpdate func(frameloop.Tick)
}

func (c *census) Update(t frameloop.Tick) {
	c.ticks++
	if t.Input.Pressed(frameloop.KeySpace) {
		c.ticks += 100
	}
	if c.onUpdate != nil {
		c.onUpdate(t)
	}
	c.ticks++
}

func (*census) Draw(*frameloop.Canvas, frameloop.Frame) {}

func (c *census) Values() map[string]float64 {
	values := map[string]float64{}
	for _, name := range c.names {
		values[name] = float64(c.ticks)
	}
	return values
}

func censusOf(names ...string) func(*frameloop.Env) *census {
	return func(*frameloop.Env) *census { return &census{names: names} }
}

func TestARecordingTakenInsideATickReplaysWithThatTick(t *testing.T) {
	for _, tick := range []int{1, 30, 60, 61} {
		g := frametest.New(t, censusOf("n"))
		var inside string
		g.Scene().onUpdate = func(t frameloop.Tick) {
			if t.Input.Pressed(frameloop.KeySpace) {
				inside = g.Recording()
			}
		}
		g.RunUntil(2*time.Second, func() bool { return g.Stats().Ticks == tick-1 })
		g.Tap(frameloop.KeySpace)
		g.Run(time.Second)

		if got, want := frametest.Replay(t, censusOf("n"), inside).Values()["n"], float64(2*tick+100); got != want {
			t.Errorf("taken in tick %d, it replays to %v, want %v:\n%s", tick, got, want, inside)
		}
		if whole := g.Recording(); strings.Count(whole, "Space") != 1 || frametest.Replay(t, censusOf("n"), whole).Values()["n"] != g.Values()["n"] {
			t.Errorf("taking it has changed the whole recording:\n%s", whole)
		}
	}
}

type loggingTest struct {
	testing.TB
	logged string
}

func (l *loggingTest) Log(args ...any) { l.logged += fmt.Sprint(args...) }

func TestValuesPastTheLimitAreLeftOutWithAWarning(t *testing.T) {
	numbered := func(count int) (names []string) {
		for i := range count {
			names = append(names, fmt.Sprintf("v%04d", i))
		}
		return names
	}
	for _, c := range []struct {
		names    []string
		compared int
		warning  string
	}{
		{numbered(256), 256, ""},
		{numbered(257), 256, "1 of the scene's 257 values"},
		{numbered(3000), 256, "2744 of the scene's 3000 values"},
		{append(numbered(1), strings.Repeat("v", 257)), 1, "1 of the scene's 2 values"},
		{nil, 0, "Give the scene a Values method"},
	} {
		g := frametest.New(t, censusOf(c.names...))
		g.Run(time.Second / 2)
		text, log := g.Recording(), &loggingTest{TB: t}
		frametest.Replay(log, censusOf(c.names...), text)
		if got := strings.Count(text, " v0"); got != c.compared || strings.Contains(text, "v0256") {
			t.Errorf("of %d values, the recording has %d, want the first %d", len(c.names), got, c.compared)
		}
		if !strings.Contains(log.logged, c.warning) || c.warning == "" && log.logged != "" {
			t.Errorf("%d values gave the warning %q, want %q", len(c.names), log.logged, c.warning)
		}
	}
}

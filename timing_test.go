package frameloop_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
)

// A drummer notes the time of each press.
type drummer struct{ times []time.Duration }

func newDrummer(*frameloop.Env) *drummer { return new(drummer) }

func (d *drummer) Update(t frameloop.Tick) {
	if at, pressed := t.Input.PressedAt(frameloop.KeySpace, frameloop.PointerPrimary, frameloop.PadA); pressed {
		d.times = append(d.times, at)
	}
}

func (*drummer) Draw(*frameloop.Canvas, frameloop.Frame) {}

func (d *drummer) Values() map[string]float64 {
	var sum time.Duration
	for _, at := range d.times {
		sum += at
	}
	return map[string]float64{"presses": float64(len(d.times)), "sum": float64(sum.Microseconds())}
}

func TestAPressHasTheGameTimeOfItsEventAndKeepsItInAReplay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		speed := rapid.SampledFrom([]float64{0.5, 1, 2}).Draw(t, "speed")
		gameTime := func(d time.Duration) time.Duration { return time.Duration(float64(d) * speed) }
		g := frametest.New(nil, newDrummer, frametest.Hz(rapid.SampledFrom([]float64{30, 60, 144}).Draw(t, "hz")), frametest.Attr("speed", fmt.Sprint(speed)))
		press := rapid.SampledFrom([]func(){
			func() { g.Tap(frameloop.KeySpace) },
			func() { g.Click(1, 2) },
			func() { g.Touch(1, 2, 3); g.Lift(1) },
			func() { g.Pad(3).Tap(frameloop.PadA) },
		}).Draw(t, "device")
		var want []time.Duration
		for range 2 {
			g.Pause()
			g.Run(time.Second)
			g.Start()
			g.Run(time.Duration(rapid.IntRange(50, 1500).Draw(t, "ms")) * time.Millisecond)
			// Up to three presses fall in one frame, which may be a slow one.
			at := g.Stats().Elapsed
			for range rapid.IntRange(1, 3).Draw(t, "presses") {
				wait := time.Duration(rapid.IntRange(0, 30_000).Draw(t, "µs")) * time.Microsecond
				g.Wait(wait)
				press()
				at += gameTime(wait)
				want = append(want, at)
			}
			g.Run(200 * time.Millisecond)
		}
		got := g.Scene().times
		if len(got) != len(want) {
			t.Fatalf("got %v, want %v", got, want)
		}
		for i := range want {
			if (got[i] - want[i]).Abs() > gameTime(2*time.Millisecond) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
		if replayed := frametest.Replay(nil, newDrummer, g.Recording()); !maps.Equal(replayed.Values(), g.Values()) {
			t.Fatalf("the replay has %v, and the run %v", replayed.Scene().times, got)
		}
	})
}

func TestAPressInDroppedTimeIsNotInTheFuture(t *testing.T) {
	g := frametest.New(t, newDrummer)
	g.Run(time.Second)
	g.Wait(40 * time.Millisecond)
	g.Tap(frameloop.KeySpace)
	g.Wait(400 * time.Millisecond)
	g.Tap(frameloop.KeySpace)
	g.Frame(500 * time.Millisecond) // of which 100 ms count
	got := g.Scene().times
	if len(got) != 2 || got[0].Round(time.Millisecond) != 1040*time.Millisecond || got[1].Round(time.Millisecond) != 1100*time.Millisecond {
		t.Errorf("got %v", got)
	}
}

func TestOnlyASceneThatAsksHasItsPressesTimed(t *testing.T) {
	for _, asks := range []bool{false, true} {
		g := listen(t, func(in frameloop.Input) {
			if in.Pressed(frameloop.KeySpace) && asks {
				in.PressedAt(frameloop.KeySpace)
			}
		})
		g.Run(time.Second)
		g.Tap(frameloop.KeySpace, frameloop.KeyZ)
		g.Run(time.Second)
		if text := g.Recording(); strings.Contains(text, " at ") != asks || strings.Contains(text, "KeyZ") {
			t.Errorf("asks: %t\n%s", asks, text)
		}
	}
}

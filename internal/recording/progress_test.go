package recording

import (
	"bytes"
	"testing"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/world"
)

func TestWhatACrashWouldLeaveHasTheTickUnderWay(t *testing.T) {
	w := world.New(world.Origin{}, new(input.Claims), nil)
	r := NewRecorder("game", w)
	check := func() {
		t.Helper()
		p := r.Progress()
		if left := string(bytes.Join(p.public[:], nil)) + string(p.lastLines); left != r.Text() {
			t.Errorf("a crash would leave:\n%s\nand the run is:\n%s", left, r.Text())
		}
	}
	play := func() {
		check()
		w.Input.Button("Space")
		check()
		w.Input.Typed()
		check()
		w.Input.Fingers()
		check()
	}
	w.Build(func() world.Scene {
		check()
		return world.Scene{Update: func(loop.Tick) { play() }, UpdatePaused: play, OnPause: check}
	})
	r.Built()
	for i, kind := range []world.Kind{world.Tick, world.Tick, world.Pause, world.Menu, world.Resume, world.Tick} {
		c := world.Change{Kind: kind, TickRate: 60, Input: input.Snapshot{
			Typed: "a", Fingers: []input.Contact{{X: float64(i)}},
			Buttons: []input.Button{{Name: "Space", Held: true, Pressed: true, Released: i%2 == 0}, {Name: "KeyQ", Held: true}},
		}}
		w.Apply(&c)
		r.Add(&c)
		check()
	}
}

package state_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/snapshot"
	"github.com/frameloop/frameloop/internal/world"
	"github.com/frameloop/frameloop/internal/world/state"
	"github.com/frameloop/frameloop/internal/world/timers"
)

type scene struct {
	random *rand.Rand
	timer  *timers.Timer
	rolls  []int
}

func newWorld() *world.World {
	w := world.New(world.Origin{Seed: 7}, new(input.Claims), nil)
	w.Build(func() world.Scene {
		s := &scene{random: w.Rand()}
		s.timer = w.Timers.After(time.Second, time.Second, func() { s.rolls = append(s.rolls, s.random.IntN(100)) })
		return world.Scene{
			Root: s,
			Draw: func(world.Frame) { s.random.Uint64() },
			Update: func(t loop.Tick) {
				_ = w.Saves.Write("tick", world.Saved{Text: t.End.String()})
				if t.Number == 4 {
					s.timer.Stop()
				}
			},
		}
	})
	return w
}

func play(w *world.World, from, to int) {
	for n := from; n <= to; n++ {
		w.Apply(&world.Change{Kind: world.Tick, Tick: loop.Tick{Number: n, End: time.Duration(n) * time.Second}})
	}
}

func TestARestoredWorldPlaysOnAsAFreshOneDoes(t *testing.T) {
	w, fresh := newWorld(), newWorld()
	play(w, 1, 2)
	var saved snapshot.Snapshot
	saved.Take(w)
	play(w, 3, 6)
	w.Draw(world.Frame{})
	saved.Restore()
	if text := w.Saves.Get("tick").Text; text != "2s" {
		t.Errorf("the saved value is %s", text)
	}
	play(w, 3, 3)
	play(fresh, 1, 3)
	if d, found := snapshot.FirstDifference(state.List(w), state.List(fresh)); found {
		t.Errorf("%s differs", d.Path())
	}
	if state.Checksum(w) != state.Checksum(fresh) {
		t.Error("the checksums differ")
	}
	if fresh.Rand().Uint64(); state.Checksum(w) == state.Checksum(fresh) {
		t.Error("the checksum misses the random numbers")
	}
}

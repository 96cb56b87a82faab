package recording_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/world"
)

func finger(id int, x, y float64) input.Contact {
	return input.Contact{ID: id, X: x, Y: y, Buttons: 1, Finger: true}
}

// recordAndReplay fails unless a replay has the pointer and the fingers exactly where each tick had them.
// It plays the second half again, as a seek does, since each move counts from the last.
func recordAndReplay(t rapid.TB, ticks []input.Snapshot) (text string) {
	w := emptyWorld()
	r := recording.NewRecorder("", w)
	r.Built()
	for _, in := range ticks {
		w.Input.Now = in
		r.Add(&world.Change{Kind: world.Tick, TickRate: 60})
	}
	text = r.Text()
	replayer, err := recording.Open(text)
	if err != nil {
		t.Fatalf("%v:\n%s", err, text)
	}
	playTo := func(end int) {
		for _, want := range ticks[replayer.Tick:end] {
			if got := replayer.BeforeTick(w); got.X != want.X || got.Y != want.Y || !slices.Equal(got.Fingers, want.Fingers) {
				t.Fatalf("tick %d has %v, %v and %v:\n%s", replayer.Tick, got.X, got.Y, got.Fingers, text)
			}
			replayer.AfterTick()
		}
	}
	playTo(len(ticks) / 2)
	middle := replayer.Mark()
	for range 3 {
		playTo(len(ticks))
		replayer.ReturnTo(middle)
	}
	return text
}

func TestAMoveByWholeStepsTakesOneShortLine(t *testing.T) {
	const lines = "0 *igi0\n1 *i0hz\n2 pointer 100 7\n2 touches 5 100 7\n3 *zz01\n" +
		"4 pointer 3 4\n4 touches 5 140.4375 -33.4375 6 3 4\n5 *i0ig\n5 *hki0 1\n6 pointer 3.1 5\n6 touches 5 139.4375 -33.4375 6 3.1 5\n7 end\n"
	text := recordAndReplay(t, []input.Snapshot{
		{X: 1},
		{X: 1, Y: -0.0625},
		{X: 100, Y: 7, Fingers: []input.Contact{finger(5, 100, 7)}},
		{X: 140.4375, Y: -33.4375, Fingers: []input.Contact{finger(5, 140.4375, -33.4375)}},
		{X: 3, Y: 4, Fingers: []input.Contact{finger(5, 140.4375, -33.4375), finger(6, 3, 4)}},
		{X: 3, Y: 5, Fingers: []input.Contact{finger(5, 139.4375, -33.4375), finger(6, 3, 5)}},
		{X: 3.1, Y: 5, Fingers: []input.Contact{finger(5, 139.4375, -33.4375), finger(6, 3.1, 5)}},
	})
	if !strings.HasSuffix(text, lines) {
		t.Errorf("it is written as:\n%s", text)
	}
}

func TestAnyMovesAreReplayedExactly(t *testing.T) {
	inSteps := rapid.Map(rapid.IntRange(-700, 700), func(steps int) float64 { return float64(steps) * input.PointerStep })
	distance := rapid.OneOf(inSteps, inSteps, inSteps, rapid.Just(0.0), rapid.Float64Range(-50, 50), rapid.Just(1e17))
	rapid.Check(t, func(t *rapid.T) {
		var q input.Queue
		var at [4]input.Contact
		var ticks []input.Snapshot
		for range rapid.IntRange(1, 60).Draw(t, "events") {
			id := rapid.IntRange(0, len(at)-1).Draw(t, "id")
			c := &at[id]
			c.ID, c.Finger, c.Buttons = id, id > 0, min(1, rapid.IntRange(0, 9).Draw(t, "down"))
			c.X, c.Y = c.X+distance.Draw(t, "x"), c.Y+distance.Draw(t, "y")
			q.Pointer(*c, input.Began)
			if rapid.Bool().Draw(t, "tick") {
				in := q.Next()
				ticks = append(ticks, input.Snapshot{X: in.X, Y: in.Y, Fingers: slices.Clone(in.Fingers)})
			}
		}
		recordAndReplay(t, ticks)
	})
}

package timers_test

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	_ "github.com/frameloop/frameloop/internal/dev/seeded"
	"github.com/frameloop/frameloop/internal/world/timers"
)

func TestTimersFireByTimeAndThenInTheOrderThatTheyWereSet(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var q timers.Queue
		var set []*timers.Timer
		var got, want []int
		delays := rapid.SliceOf(rapid.IntRange(1, 9)).Draw(t, "delays")
		for i, delay := range delays {
			set = append(set, q.After(time.Duration(delay), 0, func() { got = append(got, i) }))
		}
		for i, timer := range set {
			if rapid.Bool().Draw(t, "stop") {
				timer.Stop()
				timer.Stop()
			} else {
				want = append(want, i)
			}
		}
		slices.SortStableFunc(want, func(a, b int) int { return cmp.Compare(delays[a], delays[b]) })
		q.Advance(4)
		q.Advance(9)
		if !slices.Equal(got, want) {
			t.Fatalf("fired %v, want %v", got, want)
		}
	})
}

// A queue that is kept sorted needs hours for this, and so never ends within the time that go test allows.
// The ratio itself is in make bench.
func TestAMillionTimersInTheWorstOrder(t *testing.T) {
	const count = 1_000_000
	var q timers.Queue
	fired := 0
	fire := func() { fired++ }
	for i := range count {
		timer := q.After(time.Duration(count-i), 0, fire)
		if i%2 == 0 {
			timer.Stop()
		}
	}
	q.Advance(count)
	if fired != count/2 {
		t.Errorf("%d fired", fired)
	}
}

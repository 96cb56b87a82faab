package bench

import (
	"runtime"
	"time"

	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/world/timers"
)

func manyTimers(*Runner) (row, error) {
	const count, rounds = 4000, 21
	var fewer, more series
	for range rounds {
		fewer, more = append(fewer, timersMs(count)), append(more, timersMs(10*count))
	}
	return ratioRow("40,000 timers against 4,000, natively", atMost(20), more, fewer), nil
}

// timersMs sets timers, each due before the last, and fires them all.
func timersMs(count int) float64 {
	runtime.GC()
	start := time.Now()
	var queue timers.Queue
	for i := range count {
		queue.After(time.Duration(count-i), 0, func() {})
	}
	queue.Advance(time.Duration(count))
	return loop.Ms(time.Since(start))
}

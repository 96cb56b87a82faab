// Package timers calls functions at moments of game time.
package timers

import (
	"container/heap"
	"time"

	"github.com/frameloop/frameloop/internal/loop"
)

// A Queue holds one scene's timers. The zero value is empty, at game time zero.
type Queue struct {
	now     time.Duration
	waiting byDue
	count   uint64 // of timers ever set
}

// A Timer is one function in a Queue.
type Timer struct {
	queue       *Queue
	f           func()
	due, period time.Duration
	order       uint64 // timers that are due together fire in the order that they were set
	index       int    // in the heap, or stopped
}

const stopped = -1

// After calls f once delay has passed, and then every period unless that is 0.
func (q *Queue) After(delay, period time.Duration, f func()) *Timer {
	// At least the next tick, or a timer that sets itself again would hold up this one for ever.
	delay = max(1, min(delay, loop.Century))
	t := &Timer{queue: q, f: f, due: q.now + delay, period: min(period, loop.Century)}
	q.set(t)
	return t
}

// Now is the game time that the Queue has advanced to.
func (q *Queue) Now() time.Duration { return q.now }

// Advance fires, in order, every timer that is due by now.
func (q *Queue) Advance(now time.Duration) {
	q.now = now
	for len(q.waiting) > 0 && q.waiting[0].due <= now {
		t := q.waiting[0]
		t.Stop()
		if t.period > 0 {
			t.due += t.period
			q.set(t)
		}
		t.f()
	}
}

// Stop keeps the timer from firing again.
func (t *Timer) Stop() {
	if t.index != stopped {
		heap.Remove(&t.queue.waiting, t.index)
	}
}

func (q *Queue) set(t *Timer) {
	q.count++
	t.order = q.count
	heap.Push(&q.waiting, t)
}

// byDue is a [heap.Interface] with the soonest timer first.
type byDue []*Timer

func (h *byDue) Len() int { return len(*h) }

func (h *byDue) Less(i, j int) bool {
	a, b := (*h)[i], (*h)[j]
	return a.due < b.due || a.due == b.due && a.order < b.order
}

func (h *byDue) Swap(i, j int) {
	timers := *h
	timers[i], timers[j] = timers[j], timers[i]
	timers[i].index, timers[j].index = i, j
}

func (h *byDue) Push(timer any) {
	t := timer.(*Timer)
	t.index = len(*h)
	*h = append(*h, t)
}

func (h *byDue) Pop() any {
	last := len(*h) - 1
	t := (*h)[last]
	t.index = stopped
	(*h)[last] = nil
	*h = (*h)[:last]
	return t
}

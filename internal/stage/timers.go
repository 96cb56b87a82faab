package stage

import (
	"slices"
	"time"
)

// A Timer calls a function at a moment of game time.
type Timer struct {
	owner       *timers
	due, period time.Duration
	f           func()
}

// Stop keeps the timer from firing again.
func (t *Timer) Stop() {
	if i := slices.Index(t.owner.queue, t); i >= 0 {
		t.owner.queue = slices.Delete(t.owner.queue, i, i+1)
	}
}

type timers struct {
	now   time.Duration
	queue []*Timer // soonest first; among equals, in the order that they were set
}

func (q *timers) add(delay, period time.Duration, f func()) *Timer {
	// At least the next tick, or a timer that sets itself again would hold up this one for ever.
	t := &Timer{owner: q, due: q.now + max(1, min(delay, forever)), period: min(period, forever), f: f}
	q.insert(t)
	return t
}

// forever is a century: longer than any game, and short enough to add without overflow.
const forever = 100 * 365 * 24 * time.Hour

func (q *timers) insert(t *Timer) {
	q.queue = append(q.queue, t)
	for i := len(q.queue) - 1; i > 0 && q.queue[i-1].due > t.due; i-- {
		q.queue[i-1], q.queue[i] = t, q.queue[i-1]
	}
}

// advance fires, in order, every timer that is due by now.
func (q *timers) advance(now time.Duration) {
	q.now = now
	for len(q.queue) > 0 && q.queue[0].due <= now {
		t := q.queue[0]
		t.Stop()
		if t.period > 0 {
			t.due += t.period
			q.insert(t)
		}
		t.f()
	}
}

package input

import "time"

// A Timing says when a button that a tick sees as pressed went down.
type Timing struct {
	Pad    Pad
	Name   string
	Micros int // after the end of that tick, so most are negative
}

const (
	// mostDelay is how long before its tick a press can have been, as one may wait behind others of the same button.
	mostDelay = 250 * time.Millisecond
	// mostLead is how long after its tick a press can have been. The first of the ticks that catch up after a stall sees all its presses.
	mostLead = time.Second
)

// TimingRange returns the least and the greatest Micros that a tick can have, given its length and the game time at its end.
func TimingRange(length, end time.Duration) (least, greatest int) {
	return -int(min(length+mostDelay, end).Microseconds()), int(mostLead.Microseconds())
}

// A timedPress has the game time at which a button went down.
type timedPress struct {
	pad  Pad
	name string
	at   time.Duration
}

// SetTime gives the game time of the key and pointer events that follow.
func (q *Queue) SetTime(at time.Duration) { q.eventAt = at }

// HasTimings reports whether the latest call of Next had a press.
func (q *Queue) HasTimings() bool { return len(q.dealt) > 0 }

// Timings returns those of the latest call of Next, for a tick as in [TimingRange]. None is later than now.
// They are good until the next call.
func (q *Queue) Timings(length, end, now time.Duration) []Timing {
	least, greatest := TimingRange(length, end)
	q.timings = q.timings[:0]
	for _, p := range q.dealt {
		micros := int((min(p.at, now) - end).Microseconds())
		q.timings = append(q.timings, Timing{Pad: p.pad, Name: p.name, Micros: max(least, min(micros, greatest))})
	}
	return q.timings
}

// PressedAt returns the game time at which a button went down on a pad or, with 0, first went down anywhere.
// A press with no Timing was at the end of its tick.
func (r *Reader) PressedAt(pad Pad, name string) (at time.Duration, pressed bool) {
	r.ask(&r.Read.Timings)
	var merged Button
	if r.Merge(&merged, pad, name); !merged.Pressed {
		return 0, false
	}
	for _, b := range r.Now.Buttons {
		if !b.Pressed || b.Name != name || pad != 0 && b.Pad != pad {
			continue
		}
		if this := r.End + r.Now.offset(b); !pressed || this < at {
			at, pressed = this, true
		}
	}
	return at, pressed
}

func (s *Snapshot) offset(b Button) time.Duration {
	for _, t := range s.Timings {
		if t.Pad == b.Pad && t.Name == b.Name {
			return time.Duration(t.Micros) * time.Microsecond
		}
	}
	return 0
}

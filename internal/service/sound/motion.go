package sound

import (
	"slices"
	"time"
)

// A motion tells whether a track moves from its positions, as a browser has no other sure sign of that.
type motion struct {
	position time.Duration
	movedAt  time.Duration
	moving   bool
}

// read takes the track's position at a moment.
func (m *motion) read(now, position, latency time.Duration) Reading {
	const rounding, longestBlock = time.Millisecond / 2, 120 * time.Millisecond
	switch {
	case (position - m.position).Abs() > rounding:
		m.position, m.movedAt, m.moving = position, now, true
	case now-m.movedAt > longestBlock:
		m.moving = false
	}
	return Reading{Position: position, Latency: latency, Moving: m.moving}
}

// A tie relates a media element's position to the audio context's clock. The two move together, but
// the element's is a guess between two blocks, and on a busy machine it is now and then early.
type tie struct {
	offsets [15]time.Duration // the latest, of the position from the clock
	count   int
}

// steady takes a position and the clock, by the track's pitch, and returns the position by their median offset.
func (t *tie) steady(position, clock time.Duration) time.Duration {
	t.offsets[t.count%len(t.offsets)] = position - clock
	t.count++
	offsets := t.offsets
	known := offsets[:min(t.count, len(offsets))]
	slices.Sort(known)
	return clock + known[(len(known)-1)/2]
}

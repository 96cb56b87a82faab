package frameloop

import "math"

// A Smooth is an interpolated number, such as a position: ticks change it and frames draw it. It remembers
// how far the latest tick moved it, so that a frame which falls between two ticks shows it between the two
// values.
//
// It may be changed any number of times in a tick, or not at all. The zero value
// is 0, and its first Set is a jump, so that a new object does not fly in from the origin.
type Smooth struct {
	value, moved float64
	tick         int // in which it moved; 0 before any change
}

// jumped stands for no tick.
const jumped = -1

// SmoothAt returns a Smooth that is at rest at v.
func SmoothAt(v float64) Smooth { return Smooth{value: v, tick: jumped} }

// Value returns the value as of the latest tick. Use it in Update.
func (s *Smooth) Value() float64 { return s.value }

// At returns the value to draw in a frame.
func (s *Smooth) At(f Frame) float64 {
	return s.value - s.movedIn(f.tick)*(1-f.Alpha)
}

// Add moves by a distance. Frames interpolate the move.
func (s *Smooth) Add(t Tick, distance float64) {
	s.value, s.moved, s.tick = s.value+distance, s.movedIn(t.Number)+distance, t.Number
}

// Set moves to v. Frames interpolate the move, unless it is from or to NaN or infinity.
func (s *Smooth) Set(t Tick, v float64) {
	if s.tick == 0 {
		s.value = v
	}
	s.Add(t, v-s.value)
	s.value = v
	if math.IsNaN(s.moved) || math.IsInf(s.moved, 0) {
		s.Jump(v)
	}
}

// Jump moves to v with no interpolation: for a wrap, a teleport or a respawn.
func (s *Smooth) Jump(v float64) { *s = SmoothAt(v) }

func (s *Smooth) movedIn(tick int) float64 {
	if s.tick != tick {
		return 0
	}
	return s.moved
}

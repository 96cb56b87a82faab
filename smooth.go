package frameloop

// A Smooth is a number that ticks change and frames draw, such as a position.
// It remembers what it was before the latest tick, so that a frame which falls
// between two ticks shows it between the two values.
//
// It may be changed any number of times in a tick, or not at all. The zero value
// is 0, and its first Set is a jump, so that a new object does not fly in from the origin.
type Smooth struct {
	value, previous float64
	tick            int // in which previous was replaced; 0 before any change
}

// jumped stands for no tick.
const jumped = -1

// SmoothAt returns a Smooth that is at rest at v.
func SmoothAt(v float64) Smooth { return Smooth{value: v, tick: jumped} }

// Value returns the value as of the latest tick. Use it in Update.
func (s *Smooth) Value() float64 { return s.value }

// At returns the value to draw in a frame.
func (s *Smooth) At(f Frame) float64 {
	if s.tick != f.tick {
		return s.value
	}
	return s.previous + (s.value-s.previous)*f.Alpha
}

// Add moves by a distance, gliding.
func (s *Smooth) Add(t Tick, distance float64) {
	if s.tick != t.Number {
		s.previous, s.tick = s.value, t.Number
	}
	s.value += distance
}

// Set moves to v, gliding.
func (s *Smooth) Set(t Tick, v float64) {
	if s.tick == 0 {
		s.value = v
	}
	s.Add(t, 0)
	s.value = v
}

// Jump moves to v and is never drawn in between: for a wrap, a teleport or a respawn.
func (s *Smooth) Jump(v float64) { *s = SmoothAt(v) }

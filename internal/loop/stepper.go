package loop

import "time"

const (
	almostOne = 1 - 0x1p-53

	// beatTolerance is how nearly frames must divide a step, or a step frames,
	// for there to be a regular pattern of ticks to keep.
	beatTolerance = 0.005
	// maxBorrow is how early or late a tick may run to keep that pattern. It is
	// above the display clock's error; the picture is off by as much when it is repaid.
	maxBorrow = time.Millisecond

	// After a change of step the picture eases into its new lag, at up to
	// 1/easeDivisor faster or slower than the game.
	easeDivisor = 4
)

// A stepper cuts game time into ticks.
//
// The picture moves smoothly through game time, and the world keeps just ahead
// of it: a tick is due when the picture has caught up. So a tick of any length
// can follow any other with no jump.
type stepper struct {
	step time.Duration // 0 for a variable step
	last time.Duration // the length of the latest tick
	lead time.Duration // how far the world is ahead of the picture
	ease time.Duration // what the picture has yet to gain, or to lose if negative
	lean time.Duration // a tick is due when lead is below this
	loan time.Duration // the part of lead that the picture ignores, to keep the pattern
}

func newStepper(step time.Duration) stepper {
	return stepper{step: step, lead: lag(step)}
}

// lag is how far the picture trails game time. At a whole step, every frame of a
// matching display would land on a tick's boundary, where noise decides. At 5/8,
// frames stay clear of it with one, two or four of them to a step.
func lag(step time.Duration) time.Duration { return step * 5 / 8 }

func (s *stepper) resize(step time.Duration) {
	s.ease += lag(s.step) - lag(step)
	s.step, s.lean, s.loan = step, 0, 0
}

// add moves the picture on by d. On a steady display, beat is the game time per refresh.
func (s *stepper) add(d, beat time.Duration) {
	gain := max(-d/easeDivisor, min(s.ease, d/easeDivisor))
	s.ease -= gain
	s.lead -= d + gain
	s.keepPattern(beat)
}

// keepPattern stops noise from flipping ticks between two frames while those
// drift across a boundary. Frames count as being on the side that they came
// from until they are clearly across, and then the pattern slips once.
func (s *stepper) keepPattern(beat time.Duration) {
	s.loan = 0
	unit := min(beat, s.step)
	if !divides(unit, max(beat, s.step), beatTolerance) {
		s.lean = 0
		return
	}
	borrow := min(maxBorrow, unit/5)
	offset := s.lead - s.lead.Round(unit)
	side := -borrow
	if offset < 0 {
		side = borrow
	}
	if s.lean == 0 || offset.Abs() >= borrow {
		s.lean = side
	} else if (s.lean < 0) != (side < 0) {
		s.loan = offset
	}
}

func (s *stepper) due() bool { return s.lead < s.lean }

// take returns the length of the tick that is due.
func (s *stepper) take() time.Duration {
	s.last = s.step
	if s.step == 0 {
		s.last = -s.lead
	}
	s.lead += s.last
	return s.last
}

// skip moves the world and the picture on together, by one tick of the given length.
func (s *stepper) skip(length time.Duration) {
	s.last = length
}

// shed forgets the fixed steps that are due, and returns their length.
func (s *stepper) shed() time.Duration {
	if s.step == 0 || !s.due() {
		return 0
	}
	whole := (s.lean - s.lead + s.step - 1) / s.step * s.step
	s.lead += whole
	return whole
}

func (s *stepper) alpha() float64 {
	return max(0, min(1-float64(s.lead-s.loan)/float64(s.last), almostOne))
}

// pending is the game time that was added and is not yet simulated.
// It is negative while the world is ahead of game time.
func (s *stepper) pending() time.Duration {
	return lag(s.step) + s.ease - s.lead
}

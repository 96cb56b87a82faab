package loop

import "time"

const (
	almostOne = 1 - 0x1p-53

	// beatTolerance is how nearly frames must divide a step, or a step frames,
	// for there to be a regular pattern of ticks to keep.
	beatTolerance = 0.005
	// maxShift is how early or late a tick may run to keep that pattern. It is
	// above the display clock's error; the picture is off by as much when the pattern slips.
	maxShift = time.Millisecond

	// After a change of step the picture makes its correction gradually, at up to
	// 1/correctionDivisor faster or slower than the game.
	correctionDivisor = 4
)

// A stepper cuts game time into ticks.
//
// The picture, the moment that is drawn, moves smoothly and trails game time.
// The world, the moment that is simulated, moves in steps and keeps just ahead
// of the picture: a tick is due when the picture has caught up with it. So a
// tick of any length can follow any other with no jump.
//
//	previous tick    picture                     world        game time
//	──────┼─────────────●──────────────────────────┼──────────────●──────▶
//	      ├──────────────── lastTick ──────────────┤
//	                    ├─────── worldAhead ───────┤
//	                    ├────────── trail(step) + correction ─────┤
type stepper struct {
	step       time.Duration // 0 for a variable step
	lastTick   time.Duration // the length of the latest tick
	worldAhead time.Duration // of the picture
	correction time.Duration // what the picture has yet to gain after a change of step, or to lose if negative

	// These two keep the pattern of ticks even; see keepPattern.
	dueBelow  time.Duration // a tick is due when worldAhead is below this: 0, or a little to either side
	overshoot time.Duration // how far the picture has strayed across a tick's boundary; it is drawn on the boundary
}

func newStepper(step time.Duration) stepper {
	return stepper{step: step, worldAhead: trail(step)}
}

// trail is how far the picture is behind game time. At a whole step, every frame of a
// matching display would land on a tick's boundary, where noise decides. At 5/8,
// frames stay clear of it with one, two or four of them to a step.
func trail(step time.Duration) time.Duration { return step * 5 / 8 }

func (s *stepper) resize(step time.Duration) {
	s.correction += trail(s.step) - trail(step)
	s.step, s.dueBelow, s.overshoot = step, 0, 0
}

// add moves the picture on by d. On a steady display, beat is the game time per refresh,
// and a tick may run up to shift early or late to keep to it.
func (s *stepper) add(d, beat, shift time.Duration) {
	gain := max(-d/correctionDivisor, min(s.correction, d/correctionDivisor))
	s.correction -= gain
	s.worldAhead -= d + gain
	s.keepPattern(beat, shift)
}

// keepPattern stops noise from flipping ticks between two frames while those
// drift across a boundary. Frames count as being on the side that they came
// from until they are clearly across, and then the pattern slips once.
func (s *stepper) keepPattern(beat, shift time.Duration) {
	s.overshoot = 0
	unit := min(beat, s.step)
	if !divides(unit, max(beat, s.step), beatTolerance) {
		s.dueBelow = 0
		return
	}
	shift = min(shift, unit/5)
	toBoundary := s.worldAhead - s.worldAhead.Round(unit)

	// Moving the threshold away from the frames keeps them on their side of it.
	away := -shift
	if toBoundary < 0 {
		away = shift
	}
	switch {
	case s.dueBelow == 0 || toBoundary.Abs() >= shift:
		s.dueBelow = away
	case (s.dueBelow < 0) != (away < 0):
		s.overshoot = toBoundary
	}
}

func (s *stepper) due() bool { return s.worldAhead < s.dueBelow }

// overdue is how far the picture has run past the world.
func (s *stepper) overdue() time.Duration { return max(0, -s.worldAhead) }

// take returns the length of the tick that is due. A variable one is no longer than longest.
func (s *stepper) take(longest time.Duration) time.Duration {
	s.lastTick = s.step
	if s.step == 0 {
		s.lastTick = min(s.overdue(), longest)
	}
	s.worldAhead += s.lastTick
	return s.lastTick
}

// skip moves the world and the picture on together, by one tick of the given length.
func (s *stepper) skip(length time.Duration) {
	s.lastTick = length
}

// shed forgets the fixed steps that are due, and returns their length.
func (s *stepper) shed() time.Duration {
	if s.step == 0 || !s.due() {
		return 0
	}
	whole := (s.dueBelow - s.worldAhead + s.step - 1) / s.step * s.step
	s.worldAhead += whole
	return whole
}

// shedOverdue is shed for a variable step.
func (s *stepper) shedOverdue() time.Duration {
	overdue := s.overdue()
	s.worldAhead += overdue
	return overdue
}

func (s *stepper) alpha() float64 {
	return max(0, min(1-float64(s.worldAhead-s.overshoot)/float64(s.lastTick), almostOne))
}

// pending is the game time that was added and is not yet simulated.
// It is negative while the world is ahead of game time.
func (s *stepper) pending() time.Duration {
	return trail(s.step) + s.correction - s.worldAhead
}

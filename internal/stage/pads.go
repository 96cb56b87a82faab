package stage

import (
	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

// A pad's buttons have no events, so the Stage reads the pads in each frame:
// while the scene wants them, and until a reading finds none.
//
// A pad has no focus either. It goes with the keys, so that it works one game on a page, and
// none while the visitor is busy elsewhere. Where nothing has the keys, a press takes them.

// LookForPads says that a pad may have been plugged in.
func (s *Stage) LookForPads() {
	s.noPads = false
	s.turns.poke()
}

// PadsChanged takes a reading now, whether or not the scene has asked. A test's pad uses it, to press between two frames.
func (s *Stage) PadsChanged() {
	s.readPads(true)
	s.turns.poke()
}

// readPads may take the keys only between turns, so that the focus arrives before the press that brought it.
func (s *Stage) readPads(mayTakeKeys bool) {
	s.padReading = input.Pads{}
	s.noPads = !s.host.ReadPads(&s.padReading)
	pressed := s.input.ReadPads(&s.padReading)
	if pressed && mayTakeKeys && !s.cycle.Focused() {
		s.host.TakeFreeKeys()
	}
	if s.cycle.Focused() && !s.cycle.Hidden() {
		s.input.GivePads(s.loop.TimeAt)
	}
}

// flushInput drops the presses that no tick has seen, also those that a pad made while nobody read it.
func (s *Stage) flushInput(padsWanted bool) {
	if padsWanted {
		s.readPads(false)
	}
	s.input.Flush()
}

func (s *Stage) pollsPads() bool { return !s.noPads && s.wantsPads() }

// wantsPads reports whether a pad could do anything now.
func (s *Stage) wantsPads() bool {
	switch {
	case s.cycle.OutOfSight():
		return false
	case s.state == lifecycle.Running:
		return s.claims.Pads
	case s.inMenu():
		// Only input makes a menu run, so one that has yet to run has had no chance to ask.
		return s.claims.Pads || !s.menuHasRun
	}
	return s.claims.Pads && s.state == lifecycle.Suspended // for want of the keys
}

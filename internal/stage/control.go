package stage

import (
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
	"github.com/frameloop/frameloop/internal/world"
)

// Start runs the loop, as soon as it is loaded and seen. After the end of a replay, it plays on live.
func (s *Stage) Start() {
	s.turns.command(func() {
		if s.Restored() && s.past.atLastTick() {
			s.rebuildFor(s.Start)
			return
		}
		s.goLiveAtEnd()
		s.cycle.Start()
	})
}

// Pause holds a started loop until the next Start.
func (s *Stage) Pause(why lifecycle.Reason) {
	s.wakeBeforeCommand()
	s.turns.command(func() {
		s.cycle.Pause(why)
		if s.cycle.Held() {
			s.cycle.EndHold()
			s.tellOfPause()
			s.dirty = true
		}
	})
}

// Hold is Pause for a viewer, such as the toolbar of "frameloop serve". The scene does not hear of it.
func (s *Stage) Hold() {
	s.wakeBeforeCommand()
	s.turns.command(s.cycle.Hold)
}

// tellOfPause does nothing if the scene has heard of it.
func (s *Stage) tellOfPause() {
	if !s.world.Paused() {
		s.send(world.Change{Kind: world.Pause})
	}
}

// Stop ends the run, and shows a fresh scene with fresh figures.
func (s *Stage) Stop(why lifecycle.Reason) {
	s.turns.command(func() {
		s.cycle.Stop(why)
		// A scene that is still fresh stays. Otherwise one whose constructor calls Stop would be built for ever.
		if s.played && s.world.Built() {
			s.rebuild()
		}
	})
}

// Step runs one tick and draws, unless the loop is running.
func (s *Stage) Step() {
	s.turns.command(func() {
		if !s.world.Built() || s.state == lifecycle.Running || s.seeking() || s.waitsForFiles() {
			return
		}
		if s.Restored() && s.past.atLastTick() {
			s.rebuildFor(s.Step)
			return
		}
		s.goLiveAtEnd()
		if !s.inMenu() {
			s.flushInput(s.claims.Pads) // nothing was listening for those presses
		}
		s.tick(s.loop.Step())
		s.dirty = true
	})
}

// SetHidden records whether the page is hidden.
func (s *Stage) SetHidden(hidden bool) {
	s.turns.do(func() {
		s.cycle.SetHidden(hidden)
		if hidden {
			s.input.ReleaseAll()
		}
	})
	if !hidden {
		s.Wake() // to have caught up by the first frame
	}
}

// SetLeaving records whether the page is being closed or left. That suspends even a loop that runs while hidden, so that its scene can save.
func (s *Stage) SetLeaving(leaving bool) {
	s.wakeBeforeCommand()
	s.turns.do(func() { s.cycle.Leaving = leaving })
}

// SetOffscreen records whether the canvas is out of the viewport.
func (s *Stage) SetOffscreen(offscreen bool) { s.turns.do(func() { s.cycle.Offscreen = offscreen }) }

// Destroy releases the scene and its images, and calls done once they are.
// The Stage then does and reports nothing more.
func (s *Stage) Destroy(done func()) {
	s.turns.do(func() {
		s.turns.close()
		s.cycle.Stop(lifecycle.ByPage)
		s.endScene()
		s.notify(Destroyed)
		s.services, s.opening = nil, nil
		done()
	})
}

// enterState announces a new state, and lets the loop and the scene know of it.
func (s *Stage) enterState(state lifecycle.State) {
	previous := s.state
	s.state = state
	s.turns.post(StateChange{State: state, Previous: previous})
	s.notify(StateChanged)
	s.flushInput(s.wantsPads()) // a press belongs to the state in which it came
	if previous == lifecycle.Running {
		if !s.waking {
			s.loop.GiveUp() // these were due before the page's command, and those after a scene's own were not
		}
		s.loop.Pause()
	}

	interrupted := previous == lifecycle.Running && (state == lifecycle.Paused && !s.cycle.Held() || state == lifecycle.Suspended)
	switch {
	case interrupted:
		s.played = true
		s.send(world.Change{Kind: world.Pause})
	case state == lifecycle.Running && s.world.Paused():
		s.send(world.Change{Kind: world.Resume})
	}
	if state == lifecycle.Paused {
		s.played = true
		s.dirty = s.dirty || s.world.ShowsPause() // any other picture stays as it is
	}
}

package stage

import "github.com/frameloop/frameloop/internal/loop"

// Start runs the loop, as soon as it is loaded and seen.
func (s *Stage) Start() { s.do(s.run.Start) }

// Pause holds a started loop until the next Start.
func (s *Stage) Pause(why loop.Reason) { s.do(func() { s.run.Pause(why) }) }

// Stop ends the run, and shows a fresh scene with fresh figures.
func (s *Stage) Stop(why loop.Reason) {
	s.do(func() {
		s.run.Stop(why)
		if s.env != nil && s.env.used { // or a scene that stops as it is built would never settle
			s.rebuild()
		}
	})
}

// Step runs one tick and draws, unless the loop is running.
func (s *Stage) Step() {
	s.do(func() {
		if s.env != nil && s.run.State() != loop.Running {
			s.tick(s.loop.Step())
			s.dirty = true
		}
	})
}

// SetHidden records whether the page is hidden.
func (s *Stage) SetHidden(hidden bool) {
	s.do(func() {
		s.run.SetHidden(hidden, s.options.WhenHidden == "pause")
		if hidden {
			s.input.ReleaseAll()
		}
	})
}

// SetOffscreen records whether the canvas is out of the viewport.
func (s *Stage) SetOffscreen(offscreen bool) { s.do(func() { s.run.Offscreen = offscreen }) }

// Destroy releases the scene and its images, and calls done once they are.
// The Stage then does and reports nothing more.
func (s *Stage) Destroy(done func()) {
	s.do(func() {
		s.run.Stop(loop.ByPage)
		s.dropScene()
		s.images.sweep()
		s.destroyed = true
		done()
	})
}

// transition announces a change of state, and lets the loop and the scene know of it.
func (s *Stage) transition() {
	state, previous := s.run.State(), s.state
	s.state = state
	s.input.Listen(s.listening())
	if state == previous {
		return
	}
	s.events = append(s.events, StateChange{State: state, Previous: previous})
	if previous == loop.Running {
		s.loop.Pause()
	}
	if s.env == nil {
		return
	}
	scene := &s.env.scene
	s.env.used = s.env.used || state == loop.Paused || state == loop.Suspended && previous == loop.Running
	if state == loop.Paused && (scene.OnPause != nil || scene.UpdatePaused != nil) {
		s.dirty = true // it may show the pause; any other picture stays as it is
	}
	switch idle := state == loop.Paused || state == loop.Suspended; {
	case idle && previous == loop.Running:
		s.env.resting = true
		s.call("OnPause", scene.OnPause)
	case state == loop.Running && s.env.resting:
		s.env.resting = false
		s.call("OnResume", scene.OnResume)
	}
	if s.run.Failed {
		s.transition()
	}
}

func (s *Stage) inMenu() bool {
	return s.state == loop.Paused && s.env != nil && s.env.scene.UpdatePaused != nil
}

func (s *Stage) listening() bool { return s.state == loop.Running || s.inMenu() }

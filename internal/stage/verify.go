package stage

import (
	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/world"
)

// Verify builds a scene afresh for a recording, with no effect of any kind. Call VerifyTick to play it.
func (s *Stage) Verify(r *recording.Replayer) {
	s.turns.do(func() { s.beginReplay(r, verifying) })
}

// VerifyTick runs the next tick. It reports false if there is none, as the recording
// is over, has diverged or waits for files, or the scene has failed.
func (s *Stage) VerifyTick() (ran bool) {
	if r := &s.replay; !s.world.Built() || r.waiting || r.Tick == r.Ticks || r.Divergence != "" || !s.turns.begin() {
		return false
	}
	s.tick(s.loop.Skip())
	s.turns.end()
	return true
}

// applyIfPossible makes it a divergence if no live scene could have had a change at this point.
// It checks what depends on the scene's own calls. Package verify checks the rest, from the text alone.
func (r replayed) applyIfPossible(c *world.Change) world.Impact {
	switch {
	case c.Kind == world.Tick && r.world.PauseDue():
		r.replay.Diverge("the scene called Pause, and the recorded run went on")
	case c.Kind == world.Menu && (!r.world.Paused() || !r.world.HasMenu()):
		r.replay.Diverge("a pause menu runs that the scene does not have open")
	}
	impact := r.applyRecorded(c)
	if c.Ends() && impact == world.NoImpact && r.world.Fault() == "" {
		r.replay.Diverge("a load, a request or a task ends that the scene is not waiting for")
	}
	return impact
}

// Unfinished returns the folder of each load that the scene has begun and has not heard the end of.
func (s *Stage) Unfinished() (folders []string) {
	for folder, count := range s.world.Loading {
		for range count {
			folders = append(folders, folder)
		}
	}
	return folders
}

// ParamsRead returns the names under which the scene has looked for parameters.
func (s *Stage) ParamsRead() []string { return s.world.Params.Read() }

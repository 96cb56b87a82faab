package stage

import (
	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/world"
)

// Verify builds a scene afresh for a recording, with no effect of any kind. Call VerifyTick to play it.
func (s *Stage) Verify(r *recording.Replayer) {
	s.turns.do(func() { s.beginReplay(&replay{Replayer: r, verifies: true}, whileVerifying) })
}

// VerifyTick runs the next tick. It reports false if there is none, as the recording
// is over, has diverged or waits for files, or the scene has failed.
func (s *Stage) VerifyTick() (ran bool) {
	if r := s.replay; !s.world.Built() || r.waiting || r.Tick == r.Ticks || r.Divergence != "" || !s.turns.begin() {
		return false
	}
	s.tick(s.loop.Skip())
	s.turns.end()
	return true
}

// checkPause checks what depends on the scene's own calls. Package verify checks the rest, from the text alone.
func (r *replay) checkPause(c *world.Change) {
	switch w := r.stage.world; {
	case c.Kind == world.Tick && w.PauseDue():
		r.Diverge("the scene called Pause, and the recorded run went on")
	case c.Kind == world.Menu && (!w.Paused() || !w.HasMenu()):
		r.Diverge("a pause menu runs that the scene does not have open")
	}
}

// Unfinished returns the folder of each load that the scene has begun and has not heard the end of.
func (s *Stage) Unfinished() (folders []string) {
	for _, load := range s.world.Pending.Loads {
		if !load.Ended() {
			folders = append(folders, load.Folder)
		}
	}
	return folders
}

// ParamsRead returns the names under which the scene has looked for parameters.
func (s *Stage) ParamsRead() []string { return s.world.Params.Read() }

package stage

import "github.com/frameloop/frameloop/internal/recording"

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

package stage

import "github.com/frameloop/frameloop/internal/world"

// A scene has one source for all that reaches it: the player with their page, or a recording.

func (s *Stage) live() bool { return s.replay == nil }

// setSource takes nil for the player.
func (s *Stage) setSource(r *replay, allowed effects) { s.replay, s.allowed = r, allowed }

// send is the one way by which the page, the player and the services reach the scene.
// Only a live scene hears from them. Any other hears from its recording, which calls apply.
func (s *Stage) send(c world.Change) world.Impact {
	if s.pageParams != nil && c.Kind == world.Param {
		s.pageParams.Put(c.Name, c.Text)
	}
	if !s.live() && s.world.Built() {
		return world.NoImpact
	}
	return s.apply(&c)
}

// apply changes the world, and gives the recorder a copy, whether the change is live or replayed.
// It has had those of a restored world before.
func (s *Stage) apply(c *world.Change) world.Impact {
	impact := s.world.Apply(c)
	if impact != world.TooEarly && !s.Restored() && s.recorder.Records(s.world) && s.recorder.Add(c) {
		s.warnRecordingFull()
	}
	return impact
}

package sound

import (
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

// A Host is a stage's host that can make sound.
type Host interface {
	// NewOutput is called at most once.
	NewOutput() Output
}

// A service ties a Mixer to its stage.
type service struct {
	link  stage.Link
	mixer *Mixer
}

// Notice implements [stage.Service].
func (s *service) Notice(n stage.Notice) {
	switch n {
	case stage.TurnEnding:
		for _, message := range s.mixer.Settle(s.conditions()) {
			s.link.Warn(stage.BadSound, message)
		}
	case stage.FilesFreed:
		s.mixer.changed()
	case stage.SceneEnded:
		s.mixer.EndScene()
	case stage.Destroyed:
		s.mixer.Close()
	}
}

// conditions is the one place that says whether a loop may be heard.
func (s *service) conditions() Conditions {
	options := s.link.Options()
	c := Conditions{State: s.link.State(), Off: s.link.InBackground() || !s.link.Allows(stage.Sound), Volume: options.Volume}
	if options.Muted {
		c.Volume = 0
	}
	return c
}

// A Handle is a clip in the hands of one scene. It plays nothing once that scene has ended, and nor does the zero Handle.
type Handle struct {
	Clip *Clip

	env     stage.Env
	service *service
}

// Load loads a source for a scene.
func Load(env stage.Env, source Source) Handle {
	if !env.Current() {
		return Handle{}
	}
	s := stage.Use(env, func(link stage.Link) *service {
		return &service{link: link, mixer: NewMixer(link.Host().(Host).NewOutput(), link.Poke)}
	})
	return Handle{Clip: s.mixer.Load(source), env: env, service: s}
}

// Play asks for the clip to be played.
func (h Handle) Play(mix Mix, loop bool) *Voice {
	if h.Clip == nil || h.Clip.freed() || !h.env.Current() {
		return nil
	}
	moment := InPlay
	switch {
	case !h.env.World.Built():
		moment = InConstructor
	case h.service.link.State() == lifecycle.Paused && h.service.link.Allows(stage.Sound):
		moment = InPause
	case h.service.link.InBackground() && isOneShot(h.Clip, loop):
		return nil // now, as the loop may have caught up by the end of this turn
	}
	return h.service.mixer.Play(h.Clip, mix, loop, moment)
}

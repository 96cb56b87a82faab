// Package audio ties a [sound.Mixer] to a stage.
package audio

import (
	"github.com/frameloop/frameloop/internal/service/sound"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

type service struct {
	link  stage.Link
	mixer *sound.Mixer
}

// Notice implements [stage.Service].
func (s *service) Notice(n stage.Notice) {
	switch n {
	case stage.TurnEnding:
		for _, message := range s.mixer.Settle(s.conditions()) {
			s.link.Warn(stage.BadSound, message)
		}
	case stage.FilesFreed:
		s.mixer.Changed()
	case stage.SceneEnded, stage.Rewinding:
		s.mixer.EndScene()
	case stage.Destroyed:
		s.mixer.Close()
	}
}

// Save implements [stage.Saver].
func (s *service) Save() (restore func()) { return s.mixer.Save() }

// conditions is the one place that says whether a loop may be heard.
func (s *service) conditions() sound.Conditions {
	status := s.link.Status()
	return sound.Conditions{State: status.State, Off: status.InBackground || !status.Audible, Volume: status.Volume}
}

// A Handle is a clip in the hands of one scene. It plays nothing once that scene has ended, and nor does the zero Handle.
type Handle struct {
	Clip *sound.Clip

	env     stage.Env
	service *service
}

// Load loads a source for a scene.
func Load(env stage.Env, source sound.Source) Handle {
	media, open := env.Link().Media()
	if !open || !env.Current() {
		return Handle{}
	}
	s := stage.Use(env.Link(), func(link stage.Link) *service {
		return &service{link: link, mixer: sound.NewMixer(media.NewOutput(), link.Poke)}
	})
	return Handle{Clip: s.mixer.Load(source), env: env, service: s}
}

// Play asks for the clip to be played.
func (h Handle) Play(mix sound.Mix, loop bool) *sound.Voice {
	if h.Clip == nil || h.Clip.Freed() || !h.env.Current() {
		return nil
	}
	moment, status := sound.InPlay, h.service.link.Status()
	switch {
	case !h.env.World.Built():
		moment = sound.InConstructor
	case status.State == lifecycle.Paused && status.Audible:
		moment = sound.InPause
	case status.InBackground && h.Clip.OneShot(loop):
		return nil // now, as the loop may have caught up by the end of this turn
	}
	return h.service.mixer.Play(h.Clip, mix, loop, moment)
}

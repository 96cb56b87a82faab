// Package audio ties a [sound.Mixer] to a stage.
package audio

import (
	"time"

	"github.com/frameloop/frameloop/internal/service/sound"
	"github.com/frameloop/frameloop/internal/stage"
)

type service struct {
	link  stage.Link
	mixer *sound.Mixer

	volume   float64 // the scene's
	keepStep func()  // nil until a sound is synced, which keeps that code out of other games
}

// Notice implements [stage.Service].
func (s *service) Notice(n stage.Notice) {
	switch n {
	case stage.TurnEnding:
		for _, message := range s.mixer.Settle(s.conditions()) {
			s.link.Warn(stage.BadSound, message)
		}
		if s.keepStep != nil {
			s.keepStep()
		}
	case stage.FilesFreed:
		s.mixer.Changed()
	case stage.SceneEnded, stage.Rewinding:
		s.mixer.EndScene()
		s.volume = 1
	case stage.Destroyed:
		s.mixer.Close()
	}
}

// Save implements [stage.Saver].
func (s *service) Save() (restore func()) {
	restoreVoices, volume := s.mixer.Save(), s.volume
	return func() {
		restoreVoices()
		s.volume = volume
	}
}

// conditions is the one place that says whether a loop may be heard.
func (s *service) conditions() sound.Conditions {
	status := s.link.Status()
	return sound.Conditions{
		State: status.State, Off: status.InBackground || !status.Audible, Seeking: !status.Audible,
		Volume: status.Volume * s.volume, Speed: status.Speed,
	}
}

// use returns the service, or nil if the scene has ended or its stage has no sound.
func use(env stage.Env) *service {
	media, open := env.Link().Media()
	if !open || !env.Current() {
		return nil
	}
	return stage.Use(env.Link(), func(link stage.Link) *service {
		gameTime := func() time.Duration { return link.World().Time() }
		return &service{link: link, mixer: sound.NewMixer(media.NewOutput(), link.Poke, gameTime), volume: 1}
	})
}

// SetVolume scales all of a scene's sound.
func SetVolume(env stage.Env, volume float64) {
	if s := use(env); s != nil {
		s.volume = sound.Mix{Volume: volume}.Bounded().Volume
		s.link.Poke()
	}
}

// A Handle is a clip in the hands of one scene. It plays nothing once that scene has ended, and nor does the zero Handle.
type Handle struct {
	Clip *sound.Clip // nil where there is no sound

	env     stage.Env
	service *service
	music   string // the name of a stream
}

// Load loads a source for a scene.
func Load(env stage.Env, source sound.Source) Handle {
	h := Handle{env: env, service: use(env)}
	if source.Kind == sound.Stream {
		h.music = source.Name
	}
	if h.service != nil {
		h.Clip = h.service.mixer.Load(source)
	}
	return h
}

// FollowSynced has the loop follow synced voices, from now on.
func (h Handle) FollowSynced() {
	s := h.service
	if s == nil || s.keepStep != nil {
		return
	}
	sync := sound.NewSync(s.mixer)
	s.keepStep = func() {
		if sync.Read(s.link.GameTime()) {
			s.link.Follow(&sync.Leader)
		} else {
			s.link.Unfollow(&sync.Leader)
		}
	}
}

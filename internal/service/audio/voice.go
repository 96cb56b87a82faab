package audio

import (
	"time"

	"github.com/frameloop/frameloop/internal/service/sound"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
	"github.com/frameloop/frameloop/internal/world"
)

// A Voice is one playback, as a scene has it. Its position comes from the world, so it is the same whether or not anything is heard.
type Voice struct {
	Heard *sound.Voice // nil if the sound was dropped

	world    *world.World // nil for the zero Voice
	playback world.Playback
	looping  string // the name of the music, if it loops
}

// Play asks for the clip to be played.
func (h Handle) Play(mix sound.Mix, loop bool) Voice {
	w := h.env.World
	if w == nil || !h.env.Current() {
		return Voice{}
	}
	mix = mix.Bounded()
	mix.Began = w.Time()
	v := Voice{world: w}
	if h.music != "" {
		mix.Playback = playMusic(w, h.music, mix, loop)
		if loop {
			v.looping = h.music
		}
	}
	v.playback, v.Heard = mix.Playback, h.ask(mix, loop)
	return v
}

// playMusic notes which music loops. It returns the playback that is under way if that goes on, and otherwise the new one.
func playMusic(w *world.World, name string, mix sound.Mix, loop bool) world.Playback {
	playing, found := w.LoopingMusic[name]
	switch {
	case !loop:
		delete(w.LoopingMusic, name)
	case found && mix.Alike(playing):
		return playing
	case w.LoopingMusic == nil:
		w.LoopingMusic = map[string]world.Playback{name: mix.Playback}
	default:
		w.LoopingMusic[name] = mix.Playback
	}
	return mix.Playback
}

func (h Handle) ask(mix sound.Mix, loop bool) *sound.Voice {
	if h.Clip == nil || h.Clip.Freed() {
		return nil
	}
	moment, status := sound.InPlay, h.service.link.Status()
	switch {
	case !h.env.World.Built():
		moment = sound.InConstructor
	case status.State == lifecycle.Paused && status.Audible:
		moment = sound.InPause
	case status.InBackground && h.Clip.OneShot(mix, loop):
		return nil // now, as the loop may have caught up by the end of this turn
	}
	return h.service.mixer.Play(h.Clip, mix, loop, moment)
}

// Position is how far into its sound the voice is, by game time.
func (v Voice) Position() time.Duration {
	if v.world == nil {
		return 0
	}
	return v.playback.Position(v.world.Time())
}

// Stop ends the voice.
func (v Voice) Stop() {
	if v.looping != "" && v.world.LoopingMusic[v.looping] == v.playback {
		delete(v.world.LoopingMusic, v.looping)
	}
	v.Heard.Stop()
}

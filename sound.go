package frameloop

import (
	"io/fs"
	"time"

	"github.com/frameloop/frameloop/internal/service/assets"
	"github.com/frameloop/frameloop/internal/service/audio"
	"github.com/frameloop/frameloop/internal/service/sound"
	"github.com/frameloop/frameloop/internal/text/nfc"
)

// A Sound is an effect or a piece of music. It belongs to the scene whose [Env]
// loaded it. The zero value plays nothing.
//
// Sound follows the loop: a pause holds it, and it ends with its scene. What is played
// during a pause, as from UpdatePaused, is heard. Browsers allow no sound before the player's
// first click, tap or key: loops and music begin then, and other effects are dropped.
//
// A sound that cannot be found or decoded gives the page one bad-sound error, and plays nothing.
type Sound struct {
	handle audio.Handle
	mix    sound.Mix
}

// Sound loads a short effect, usually from an [embed.FS] or from [Assets], and decodes it whole.
// MP3 and PCM WAV play in every browser.
func (e *Env) Sound(files fs.FS, name string) Sound {
	if _, decoded := assets.Decoded(files, name); decoded != nil {
		return e.sound(sound.Source{Kind: sound.Loaded, Name: name, Decoded: decoded})
	}
	data, err := nfc.ReadFile(files, name)
	if err != nil {
		return e.sound(sound.Source{Kind: sound.File, Name: name, Fault: err.Error()})
	}
	return e.sound(sound.Source{Kind: sound.File, Name: name, Data: string(data)})
}

// SoundFromSamples makes an effect from a copy of mono samples, each from -1 to 1.
// The sample rate, perSecond, is from 8,000 to 96,000.
func (e *Env) SoundFromSamples(perSecond int, samples []float32) Sound {
	return e.sound(sound.FromSamples(perSecond, samples))
}

// Music names a file that is streamed as it plays, so the game need not wait for all of it.
// The path is relative to the wasm file: "theme.mp3" is static/theme.mp3 in the game's folder.
func (e *Env) Music(path string) Sound {
	return e.sound(sound.Source{Kind: sound.Stream, Name: nfc.String(path)})
}

func (e *Env) sound(source sound.Source) Sound {
	return Sound{handle: audio.Load(e.env, source), mix: sound.Plain}
}

// SetVolume scales all of the scene's sound, from 0 to 1, within the page's own volume. Each scene begins at 1.
func (e *Env) SetVolume(volume float64) { audio.SetVolume(e.env, volume) }

// Volume returns the sound at a volume from 0 to 1. It is 1 at first.
func (s Sound) Volume(v float64) Sound {
	s.mix.Volume = v
	return s
}

// Pan returns the sound placed from -1, the left, to 1, the right. It is 0 at first.
// Music stays in the middle if it comes from disk or from another origin.
func (s Sound) Pan(p float64) Sound {
	s.mix.Pan = p
	return s
}

// Pitch returns the sound at a speed from 1/8 to 8. At 2 it is an octave higher, and half as long.
func (s Sound) Pitch(p float64) Sound {
	s.mix.Pitch = p
	return s
}

// From returns the sound beginning at a moment within it.
func (s Sound) From(d time.Duration) Sound {
	s.mix.From = d
	return s
}

// LoopFrom returns the sound with an intro: at its end, [Sound.Loop] returns to d and not to the beginning.
// For an effect, that seam is exact to the sample. If d is past the end, all of the sound repeats.
func (s Sound) LoopFrom(d time.Duration) Sound {
	s.mix.LoopFrom = d
	return s
}

// Synced returns the sound as the game's clock: while its voice plays, game time keeps step with what is heard,
// and so does [Voice.Position]. The ticks catch up after a hitch, and wait for up to five seconds when the sound stalls.
//
// If several synced voices play, the game follows the oldest. They play only while the loop runs, and at the page's speed.
func (s Sound) Synced() Sound {
	s.handle.FollowSynced()
	s.mix.Synced = true
	return s
}

// Play plays the sound once. Repeats within one frame are heard as one, and share a Voice.
// Past 8 voices of one effect, or 32 in all, the oldest stops. Music that is playing begins again.
func (s Sound) Play() Voice { return Voice{s.handle.Play(s.mix, false)} }

// Loop plays the sound over and over, until its Voice is stopped or the scene ends.
// Music that is looping already goes on, and gives the same Voice, unless From, LoopFrom or Synced differs.
func (s Sound) Loop() Voice { return Voice{s.handle.Play(s.mix, true)} }

// A Voice is one playback of a [Sound]. Its methods are safe at any time, and on the zero Voice. It does not
// tell whether it still plays, as that would make a game depend on the browser's timing.
type Voice struct {
	voice audio.Voice
}

// Position is the sound's From, plus the game time since the voice began, times its pitch. It follows from ticks alone,
// so it is the same in a replay, in a test and on a server. It does not wrap where a loop does, and it runs on after
// the voice has ended. It is 0 for the zero Voice.
//
// It is what the player hears only if the sound is [Sound.Synced].
func (v Voice) Position() time.Duration { return v.voice.Position() }

// Stop ends the voice.
func (v Voice) Stop() { v.voice.Stop() }

// SetVolume replaces the volume that the voice was played at, from 0 to 1. It ends any fade.
func (v Voice) SetVolume(volume float64) { v.voice.Heard.SetVolume(volume) }

// FadeTo changes the voice's volume evenly over some time. A pause holds the fade with the voice. At 0 the voice plays on, unheard.
func (v Voice) FadeTo(volume float64, over time.Duration) { v.voice.Heard.FadeTo(volume, over) }

package frametest

import (
	"encoding/binary"
	"slices"
	"strings"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/bridge"
	"github.com/frameloop/frameloop/internal/service/sound"
)

// A Voice is one playback of a sound.
type Voice struct {
	// Name is what was given to Env.Sound or Env.Music. A sound made from samples has none.
	Name string
	// Volume is the latest, as far as a fade has come, and without [Game.Volume]. The Pitch of a synced voice includes the page's speed.
	Volume, Pan, Pitch float64
	Loop, Synced       bool
	// From is where in the sound it began, and Position how far it has played. Neither wraps.
	// Music that has to move, as after a seek, is listed again.
	From, LoopFrom, Position time.Duration
	// Began is the display's time, from New.
	Began time.Duration

	source *sound.Source
}

// Voices are in the order in which they began.
type Voices []Voice

// Of returns the voices of one sound, at any volume, pan and pitch. They include
// those of earlier scenes that loaded the same file or samples.
func (voices Voices) Of(s frameloop.Sound) Voices {
	clip := bridge.Get(frameloop.Env{}).ClipOf(s)
	return slices.DeleteFunc(slices.Clone(voices), func(v Voice) bool { return clip == nil || *v.source != clip.Source() })
}

// Names returns each voice's Name.
func (voices Voices) Names() (names []string) {
	for _, v := range voices {
		names = append(names, v.Name)
	}
	return names
}

// Played returns every voice that has begun since New. As in a browser, repeats within one
// frame are one voice, and an effect played while the tab is hidden is dropped. Unlike in a browser, sound
// needs no user gesture.
func (g *Game[S]) Played() Voices { return g.page.speakers.voices(func(*track) bool { return true }) }

// Playing returns the voices that sound now: not those that a pause holds. Samples and WAV files
// last as long as they would in a browser. Other effects last a second, and music until it is stopped.
func (g *Game[S]) Playing() Voices { return g.page.speakers.voices((*track).sounds) }

// Looping returns the loops among the voices that sound now.
func (g *Game[S]) Looping() Voices {
	return g.page.speakers.voices(func(t *track) bool { return t.Loop && t.sounds() })
}

// Volume is what all voices are scaled by: the scene's volume times the page's, or 0 if that is muted.
// It is 1 until a scene has used sound.
func (g *Game[S]) Volume() float64 {
	if volume := g.page.speakers.volume; volume != nil {
		return *volume
	}
	return 1
}

// StallMusic makes all streamed music stand still, as a slow network would, or go on again. A game waits for music that is synced.
func (g *Game[S]) StallMusic(stalled bool) {
	s := &g.page.speakers
	for _, t := range s.tracks {
		t.setPlaying(t.playing)
	}
	s.stalled = stalled
}

// NewOutput implements stage.Devices.
func (p *page) NewOutput() sound.Output { return &p.speakers }

// speakers stand in for Web Audio.
type speakers struct {
	now     *time.Duration // the display's clock
	tracks  []*track
	volume  *float64 // nil until it is set
	stalled bool
}

func (s *speakers) Watch(func())         {}
func (s *speakers) Status() sound.Status { return sound.Status{Gestured: true, Running: true} }
func (s *speakers) Wake()                {}
func (s *speakers) Now() time.Duration   { return *s.now }
func (s *speakers) SetVolume(v float64)  { s.volume = &v }
func (s *speakers) Close()               {}

func (s *speakers) Load(source *sound.Source, done func(bytes int, fault string)) sound.Media {
	r := &media{speakers: s, source: source}
	switch {
	case source.Kind == sound.Stream:
	case source.Kind == sound.Samples:
		r.seconds = float64(source.Count()) / float64(source.PerSecond)
		done(len(source.Data), "")
	case source.Kind == sound.Loaded:
		r.seconds, _ = source.Decoded.Samples.(float64)
		done(0, "")
	case isAudio(source.Data):
		r.seconds = lengthInSeconds([]byte(source.Data))
		done(len(source.Data), "")
	default:
		done(0, "it is not a sound file")
	}
	return r
}

func (s *speakers) voices(wanted func(*track) bool) (voices Voices) {
	for _, t := range s.tracks {
		if wanted(t) {
			v := t.Voice
			v.Volume, v.Position = t.volume(), t.position()
			voices = append(voices, v)
		}
	}
	return voices
}

type media struct {
	speakers *speakers
	source   *sound.Source
	seconds  float64
}

func (r *media) Free() {}

func (r *media) Open(mix sound.Mix, loop bool) sound.Track {
	t := &track{media: r, Voice: Voice{
		Name: r.source.Name, Volume: mix.Volume, Pan: mix.Pan, Pitch: mix.Pitch, Loop: loop, Began: r.speakers.Now(), source: r.source,
		Synced: mix.Synced, From: mix.From, LoopFrom: mix.LoopFrom,
	}}
	r.speakers.tracks = append(r.speakers.tracks, t)
	return t
}

type track struct {
	Voice
	media   *media
	playing bool
	since   time.Duration // when it last began to play
	before  time.Duration // how long it had played by then

	fadeTo                float64
	fadeBegan, fadeLength time.Duration // by how long it had played
}

func (t *track) SetVolume(volume float64) { t.Volume, t.fadeLength = volume, 0 }
func (t *track) Close()                   { t.Pause() }
func (t *track) Play()                    { t.setPlaying(true) }
func (t *track) Pause()                   { t.setPlaying(false) }

func (t *track) Fade(to float64, over time.Duration) {
	t.Volume = t.volume()
	t.fadeTo, t.fadeBegan, t.fadeLength = to, t.played(), over
}

func (t *track) volume() float64 {
	if t.fadeLength == 0 {
		return t.Volume
	}
	left := max(0, 1-float64(t.played()-t.fadeBegan)/float64(t.fadeLength))
	return t.fadeTo + (t.Volume-t.fadeTo)*left
}

func (t *track) Read(time.Duration) sound.Reading {
	return sound.Reading{Position: t.position(), Moving: t.moving()}
}

func (t *track) position() time.Duration { return t.From + time.Duration(float64(t.played())*t.Pitch) }

func (t *track) moving() bool {
	return t.playing && (t.source.Kind != sound.Stream || !t.media.speakers.stalled)
}

func (t *track) setPlaying(playing bool) {
	t.before, t.since, t.playing = t.played(), t.media.speakers.Now(), playing
}

func (t *track) played() time.Duration {
	if !t.moving() {
		return t.before
	}
	return t.before + t.media.speakers.Now() - t.since
}

func (t *track) Ended() bool {
	return !t.Loop && t.source.Kind != sound.Stream && t.position().Seconds() >= t.media.seconds
}

func (t *track) sounds() bool { return t.playing && !t.Ended() }

// isAudio reports whether a file begins like WAV, MP3, AAC, Ogg, FLAC, WebM or MP4.
func isAudio(data string) bool {
	const shortest = 12
	if len(data) < shortest {
		return false
	}
	begins := func(magic string) bool { return strings.HasPrefix(data, magic) }
	mpegFrame := data[0] == 0xff && data[1] >= 0xe0
	return data[8:12] == "WAVE" || data[4:8] == "ftyp" || mpegFrame || slices.ContainsFunc([]string{"ID3", "OggS", "fLaC", "\x1a\x45\xdf\xa3"}, begins)
}

// lengthInSeconds returns the length of a WAV file, and 1 for any other.
func lengthInSeconds(data []byte) float64 {
	if string(data[8:12]) != "WAVE" {
		return 1
	}
	var bytesPerSecond uint32
	for rest := data[12:]; len(rest) >= 8; {
		name, body := string(rest[:4]), rest[8:]
		size := int(min(uint64(binary.LittleEndian.Uint32(rest[4:])), uint64(len(body))))
		switch {
		case name == "fmt " && size >= 12:
			bytesPerSecond = binary.LittleEndian.Uint32(body[8:])
		case name == "data" && bytesPerSecond > 0:
			return float64(size) / float64(bytesPerSecond)
		}
		rest = body[min(size+size%2, len(body)):] // chunks are padded to an even length
	}
	return 1
}

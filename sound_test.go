package frameloop_test

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
)

// silentWAV returns a file of 8,000 samples a second, with a chunk of odd length before them.
func silentWAV(length time.Duration) *fstest.MapFile {
	size := uint32(8000 * length.Seconds())
	data := []byte("RIFF\x00\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x40\x1f\x00\x00\x01\x00\x08\x00LIST\x01\x00\x00\x00x\x00data")
	return &fstest.MapFile{Data: append(binary.LittleEndian.AppendUint32(data, size), make([]byte, size)...)}
}

var soundFiles = fstest.MapFS{
	"bell.wav": silentWAV(2 * time.Second), "hum.wav": silentWAV(time.Second), "click.mp3": {Data: []byte("ID3, and then some")},
	"notes.txt": {Data: []byte("these are not samples")},
}

// A band plays what its test tells it to, in the next tick or UpdatePaused.
type band struct {
	env                    *frameloop.Env
	bell, hum, click, beep frameloop.Sound
	theme                  frameloop.Sound
	next, onPause          func()
}

func newBand(env *frameloop.Env) *band {
	return &band{
		env: env, bell: env.Sound(soundFiles, "bell.wav"), hum: env.Sound(soundFiles, "hum.wav"), click: env.Sound(soundFiles, "click.mp3"),
		beep: env.SoundFromSamples(8000, make([]float32, 4000)), theme: env.Music("theme.mp3"), onPause: func() {},
	}
}

func (b *band) Update(t frameloop.Tick)                 { b.UpdatePaused(t.Input) }
func (b *band) Draw(*frameloop.Canvas, frameloop.Frame) {}
func (b *band) OnPause()                                { b.onPause() }
func (b *band) Release()                                { b.bell.Loop() }

func (b *band) UpdatePaused(in frameloop.Input) {
	if in.Pressed(frameloop.KeySpace) {
		b.next()
	}
}

func perform(g *frametest.Game[*band], f func(*band)) {
	b := g.Scene()
	b.next = func() { f(b) }
	g.Tap(frameloop.KeySpace)
	g.Run(time.Second / 30)
}

func wantVoices(t *testing.T, when string, got frametest.Voices, want ...string) {
	t.Helper()
	if !slices.Equal(got.Names(), want) {
		t.Errorf("%s: got %q, want %q", when, got.Names(), want)
	}
}

func TestSoundFollowsTheLoop(t *testing.T) {
	g := frametest.New(t, newBand)
	perform(g, func(b *band) {
		b.bell.Play()
		b.hum.Loop()
		b.theme.Play()
	})
	wantVoices(t, "running", g.Playing(), "bell.wav", "hum.wav", "theme.mp3")
	wantVoices(t, "loops", g.Looping(), "hum.wav")

	g.Run(time.Second)
	g.Pause()
	g.Run(time.Minute)
	wantVoices(t, "paused", g.Playing())
	perform(g, func(b *band) { b.click.Loop() })
	wantVoices(t, "in the menu", g.Playing(), "click.mp3")
	g.SetHidden(true)
	wantVoices(t, "hidden during the pause", g.Playing())
	g.SetHidden(false)
	wantVoices(t, "shown again", g.Playing(), "click.mp3")

	g.Start()
	g.Run(900 * time.Millisecond)
	wantVoices(t, "resumed", g.Playing(), "bell.wav", "hum.wav", "theme.mp3", "click.mp3")
	g.Run(200 * time.Millisecond)
	wantVoices(t, "two seconds into the bell", g.Playing(), "hum.wav", "theme.mp3", "click.mp3")
	g.Pause()
	wantVoices(t, "the next pause", g.Playing())

	old := g.Scene()
	g.Stop()
	g.Start()
	old.hum.Loop()
	old.env.Music("late.mp3").Loop()
	wantVoices(t, "after a stop", g.Playing())
	wantVoices(t, "all that began", g.Played(), "bell.wav", "hum.wav", "theme.mp3", "click.mp3")
}

func TestASoundCanAnnounceAPause(t *testing.T) {
	g := frametest.New(t, newBand)
	g.Scene().onPause = func() { g.Scene().click.Play() }
	g.SetHidden(true)
	g.SetHidden(false)
	wantVoices(t, "asked for while hidden", g.Played())
	perform(g, func(b *band) {
		b.bell.Play()
		b.hum.Loop()
		b.env.Pause()
	})
	wantVoices(t, "paused", g.Playing(), "bell.wav", "click.mp3")
}

func TestAConstructorsSoundsWaitForTheRun(t *testing.T) {
	g := frametest.New(t, func(env *frameloop.Env) *band {
		b := newBand(env)
		env.Param("level", "")
		b.bell.Play()
		b.theme.Loop()
		return b
	})
	wantVoices(t, "at first", g.Playing(), "bell.wav", "theme.mp3")
	g.Stop()
	g.Run(time.Minute)
	wantVoices(t, "stopped", g.Playing())
	g.Start()
	wantVoices(t, "started", g.Playing(), "bell.wav", "theme.mp3")
	g.Pause()
	g.SetAttr("data-level", "2")
	wantVoices(t, "built afresh during a pause", g.Playing())
	g.Start()
	wantVoices(t, "resumed", g.Looping(), "theme.mp3")
	if got := len(g.Played().Of(g.Scene().theme)); got != 3 {
		t.Errorf("three scenes began the theme %d times", got)
	}
}

func TestRepeatsAreMergedAndVoicesBounded(t *testing.T) {
	g := frametest.New(t, newBand)
	perform(g, func(b *band) {
		for i := range 1000 {
			b.beep.Volume(float64(i%9) / 10).Play()
		}
		for _, pitch := range []float64{1, 1.25, 1.5} {
			b.bell.Pitch(pitch).Play()
		}
	})
	if beeps := g.Played().Of(g.Scene().beep.Pitch(2)); len(beeps) != 1 || beeps[0].Volume != 0.8 {
		t.Errorf("a thousand beeps gave %+v", beeps)
	}
	wantVoices(t, "a chord", g.Played().Of(g.Scene().bell), "bell.wav", "bell.wav", "bell.wav")

	for range 20 {
		perform(g, func(b *band) {
			b.bell.Play()
			b.theme.Loop()
		})
	}
	if bells, themes := g.Playing().Of(g.Scene().bell), g.Played().Of(g.Scene().theme); len(bells) != 8 || len(themes) != 1 {
		t.Errorf("%d bells ring, and the theme began %d times", len(bells), len(themes))
	}
}

func TestVoicesTakeAnyNumber(t *testing.T) {
	g := frametest.New(t, newBand)
	var voice frameloop.Voice
	voice.Stop()
	voice.SetVolume(1)
	frameloop.Sound{}.Volume(1).Loop().Stop()
	perform(g, func(b *band) { voice = b.hum.Volume(7).Pan(math.Inf(-1)).Pitch(math.NaN()).Loop() })
	if v := g.Looping()[0]; v.Volume != 1 || v.Pan != -1 || v.Pitch != 1 || v.Began <= 0 {
		t.Errorf("got %+v", v)
	}
	voice.SetVolume(0.25)
	if v := g.Looping()[0]; v.Volume != 0.25 {
		t.Errorf("after SetVolume: %+v", v)
	}
	voice.Stop()
	voice.Stop()
	wantVoices(t, "stopped", g.Playing())
	wantVoices(t, "the zero Sound", g.Played().Of(frameloop.Sound{}))
}

func TestABadSoundSaysWhatToDo(t *testing.T) {
	for want, load := range map[string]func(*frameloop.Env){
		`"gone.wav" cannot be read`:                             func(e *frameloop.Env) { e.Sound(soundFiles, "gone.wav").Play() },
		`"notes.txt" (it is not a sound file). MP3 and PCM WAV`: func(e *frameloop.Env) { e.Sound(soundFiles, "notes.txt").Loop() },
		"its rate is 44":                                        func(e *frameloop.Env) { e.SoundFromSamples(44, []float32{0}) },
		"no samples":                                            func(e *frameloop.Env) { e.SoundFromSamples(44100, nil).Loop() },
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got, _ := recover().(string); !strings.Contains(got, want) {
					t.Errorf("got %q", got)
				}
			}()
			frametest.New(nil, func(env *frameloop.Env) *band {
				load(env)
				return newBand(env)
			})
		})
	}
}

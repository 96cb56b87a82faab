package main

import (
	"io/fs"
	"math"
	"slices"
	"strconv"
	"strings"
	"syscall/js"
	"time"

	"github.com/frameloop/frameloop"
)

// band plays what the page's messages ask for. Its sounds are levels and not waves, so that
// one sample tells what is playing. Space plays "level", and data-loop names a sound to loop from the start.
type band struct {
	env    *frameloop.Env
	made   map[string]frameloop.Sound
	voices map[string]frameloop.Voice
}

func newBand(env *frameloop.Env) *band {
	const perSecond = 8000
	rise := make([]float32, 80*perSecond) // a hundredth a second
	for i := range rise {
		rise[i] = float32(i) / perSecond / 100
	}
	tune := slices.Repeat([]float32{0.5}, 1234) // an intro, and then ten waves
	for i := range 800 {
		tune = append(tune, float32(math.Sin(2*math.Pi*float64(i)/80)/4))
	}
	b := &band{env: env, voices: map[string]frameloop.Voice{}, made: map[string]frameloop.Sound{
		"level": env.SoundFromSamples(perSecond, slices.Repeat([]float32{0.25}, 60*perSecond)),
		"blip":  env.SoundFromSamples(perSecond, slices.Repeat([]float32{0.125}, perSecond/5)),
		"tune":  env.SoundFromSamples(perSecond, tune),
		"rise":  env.SoundFromSamples(perSecond, rise),
	}}
	for name := range strings.FieldsSeq(env.Param("loop", "")) {
		b.voices[name] = b.sound(name).Loop()
	}
	return b
}

func (b *band) sound(name string) frameloop.Sound {
	if path, isMusic := strings.CutPrefix(name, "music:"); isMusic {
		return b.env.Music(path)
	}
	if strings.Contains(name, ".") {
		return b.env.Sound(pageFiles{}, name)
	}
	return b.made[name]
}

func (b *band) Update(t frameloop.Tick)                 { b.UpdatePaused(t.Input) }
func (b *band) Draw(*frameloop.Canvas, frameloop.Frame) {}

// UpdatePaused obeys messages whose data is a sound's name, and then perhaps a volume, a pan, a pitch, and the seconds of From and of LoopFrom.
// A fade takes a volume and its seconds.
func (b *band) UpdatePaused(in frameloop.Input) {
	if in.Pressed(frameloop.KeySpace) {
		b.voices["level"] = b.made["level"].Play()
	}
	for command, data := range in.Messages() {
		words := strings.Fields(data)
		name, mix := words[0], []float64{1, 0, 1, 0, 0}
		for i, word := range words[1:] {
			mix[i], _ = strconv.ParseFloat(word, 64)
		}
		sound := b.sound(name).Volume(mix[0]).Pan(mix[1]).Pitch(mix[2]).From(seconds(mix[3])).LoopFrom(seconds(mix[4]))
		switch command {
		case "play":
			b.voices[name] = sound.Play()
		case "sync":
			b.voices[name] = sound.Synced().Play()
		case "fade":
			b.voices[name].FadeTo(mix[0], seconds(mix[1]))
		case "master":
			b.env.SetVolume(mix[0])
		case "flood":
			for range 1000 {
				b.voices[name] = sound.Play()
			}
		case "loop":
			b.voices[name] = sound.Loop()
		case "volume":
			b.voices[name].SetVolume(mix[0])
		case "stop":
			b.voices[name].Stop()
		case "panic":
			panic("as the page asked")
		case "exit":
			go panic("as the page asked")
		}
		b.env.Emit(command, data)
	}
}

// Values gives the position of each voice, in seconds.
func (b *band) Values() map[string]float64 {
	positions := map[string]float64{}
	for name, voice := range b.voices {
		positions[name] = voice.Position().Seconds()
	}
	return positions
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }

// pageFiles are the byte arrays in the page's soundFiles.
type pageFiles struct{ fs.FS }

func (pageFiles) ReadFile(name string) ([]byte, error) {
	file := js.Global().Get("soundFiles").Get(name)
	if file.IsUndefined() {
		return nil, fs.ErrNotExist
	}
	data := make([]byte, file.Length())
	js.CopyBytesToGo(data, file)
	return data, nil
}

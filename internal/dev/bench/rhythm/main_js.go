// Command rhythm plays the click track, synced, from a press of Space. It tells the page of its position in each frame.
package main

import (
	"syscall/js"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/dev/bench/clicks"
)

type scene struct {
	track frameloop.Sound
	voice frameloop.Voice
}

func (s *scene) Update(t frameloop.Tick) {
	if t.Input.Pressed(frameloop.KeySpace) {
		s.voice = s.track.Synced().Play()
	}
}

func (s *scene) Draw(*frameloop.Canvas, frameloop.Frame) {
	if position := s.voice.Position(); position > 0 {
		js.Global().Call("drewPosition", 1000*position.Seconds())
	}
}

func main() {
	frameloop.Register("music", func(env *frameloop.Env) *scene { return &scene{track: env.Music("clicks.wav")} })
	frameloop.Register("effect", func(env *frameloop.Env) *scene {
		return &scene{track: env.SoundFromSamples(8000, clicks.Samples(8000))}
	})
	frameloop.Run()
}

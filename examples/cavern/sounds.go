package main

import (
	"math"

	"github.com/frameloop/frameloop"
)

const samplesPerSecond = 16000

// sounds are all made in code, so the game has no sound files.
type sounds struct {
	jump, stomp, hurt, gem, torch, win frameloop.Sound

	muted bool
}

func newSounds(env *frameloop.Env) sounds {
	return sounds{
		jump:  tune(env, 0.14, 1, 260).Volume(0.6),
		stomp: tune(env, 0.07, -0.4, 330, 494),
		hurt:  tune(env, 0.1, -0.5, 233, 165),
		gem:   tune(env, 0.08, 0, 988, 1319),
		torch: tune(env, 0.1, 0, 440, 554, 659),
		win:   tune(env, 0.16, 0, 440, 554, 659, 880, 659, 880, 1109),
	}
}

func (s *sounds) play(sound frameloop.Sound) {
	if !s.muted {
		sound.Play()
	}
}

// tune makes notes as triangle waves that fade. A bend of 1 slides each up an octave, and -0.5 down one.
func tune(env *frameloop.Env, noteSeconds, bend float64, notesHz ...float64) frameloop.Sound {
	var samples []float32
	length := int(noteSeconds * samplesPerSecond)
	for _, hz := range notesHz {
		cycles := 0.0
		for i := range length {
			done := float64(i) / float64(length)
			cycles += hz * (1 + bend*done) / samplesPerSecond
			wave := 4*math.Abs(cycles-math.Round(cycles)) - 1
			samples = append(samples, float32(0.3*wave*min(1, float64(i)/80)*(1-done))) // a sudden start would click
		}
	}
	return env.SoundFromSamples(samplesPerSecond, samples)
}

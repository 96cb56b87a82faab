package main

import (
	"io/fs"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/frameloop/frameloop"
)

// effects are seen and heard, and change no score. They have random numbers of their own, so a new one changes no round.
type effects struct {
	chance         *rand.Rand
	sounds         struct{ pop, hurt, pulse, upgrade frameloop.Sound }
	sparks, labels []particle
	shakeSeconds   float64
	muted          bool
}

type particle struct {
	body
	life    float64 // from 1 down to 0
	seconds float64
	color   frameloop.Color
	text    string
}

func (e *effects) loadSounds(env *frameloop.Env, files fs.FS) {
	e.sounds.pop, e.sounds.hurt = env.Sound(files, "pop.wav").Volume(0.4), env.Sound(files, "hurt.wav")
	e.sounds.pulse, e.sounds.upgrade = env.Sound(files, "pulse.wav"), env.Sound(files, "upgrade.wav")
}

func (e *effects) play(sound frameloop.Sound) {
	if !e.muted {
		sound.Play()
	}
}

func (e *effects) burst(at vec, k *kind) {
	const maxLabels = 30 // text is the slowest thing to draw
	e.play(e.sounds.pop.Pitch(8/k.radius + 0.2*e.chance.Float64()))
	e.spray(at, int(k.radius*k.radius/8), k.color)
	if k.points > 1 && len(e.labels) < maxLabels {
		e.labels = append(e.labels, particle{bodyAt(at, vec{0, -70}), 1, 0.9, k.color, strconv.Itoa(k.points)})
	}
}

func (e *effects) crash(at vec) {
	e.play(e.sounds.hurt)
	e.spray(at, 80, ice)
	e.shakeSeconds = 0.35
}

func (e *effects) spray(at vec, count int, color frameloop.Color) {
	const maxSparks = 1500
	for range min(count, maxSparks-len(e.sparks)) {
		velocity := polar(40+200*e.chance.Float64(), 2*math.Pi*e.chance.Float64())
		e.sparks = append(e.sparks, particle{body: bodyAt(at, velocity), life: 1, seconds: 0.3 + 0.5*e.chance.Float64(), color: color})
	}
}

func (e *effects) fade(t frameloop.Tick) {
	e.shakeSeconds = max(0, e.shakeSeconds-t.Seconds)
	e.sparks, e.labels = faded(t, e.sparks), faded(t, e.labels)
}

func faded(t frameloop.Tick, particles []particle) []particle {
	for i := range particles {
		p := &particles[i]
		p.steer(t, vec{}, 3)
		p.move(t)
		p.life -= t.Seconds / p.seconds
	}
	return slices.DeleteFunc(particles, func(p particle) bool { return p.life <= 0 })
}

package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/frameloop/frameloop"
)

const (
	fullHearts          = 3
	invulnerableSeconds = 1.4 // for which nothing hurts after a hit
	bounceSpeed         = 320 // off a slime, or off spikes
	slimeSpeed          = 20
	cameraCatchUp       = 6 // per second
)

// A world is one climb's rules, with no screens and no keys.
type world struct {
	rng    *rand.Rand
	sounds sounds
	level  level

	hero    hero
	camera  body
	things  []*thing
	sparks  []*spark
	seconds frameloop.Smooth

	checkpoint   vec
	hearts, gems int
	escaped      bool
}

// A thing is what the hero can touch. Its kind is its letter in the level.
type thing struct {
	body
	kind   rune
	facing float64
	gone   bool
}

type spark struct {
	body
	color       frameloop.Color
	leftSeconds float64
}

func newWorld(env *frameloop.Env, l level) *world {
	w := &world{rng: env.Rand(), sounds: newSounds(env), level: l, hearts: fullHearts}
	for y, row := range l {
		for x, letter := range row {
			feet := cell{x, y}.foot()
			switch letter {
			case start:
				w.checkpoint, w.camera, w.hero = feet, bodyAt(feet), heroAt(feet)
			case gem, spikes, exit, torch, slime:
				w.things = append(w.things, &thing{body: bodyAt(feet), kind: letter, facing: 1})
			}
		}
	}
	return w
}

func (w *world) update(t frameloop.Tick, want intent) {
	w.seconds.Add(t, t.Seconds)
	if w.hero.steer(t, want) {
		w.sounds.play(w.sounds.jump)
	}
	w.hero.move(t, w.level)
	share := 1 - math.Exp(-cameraCatchUp*t.Seconds)
	w.camera.x.Add(t, (w.hero.x.Value()-w.camera.x.Value())*share)
	w.camera.y.Add(t, (w.hero.y.Value()-w.camera.y.Value())*share/2) // more slowly, so that a jump keeps its floor in view

	for _, it := range w.things {
		if it.kind == slime {
			it.patrol(t, w.level)
		}
		if it.touches(w.hero.at()) && !w.escaped {
			w.meet(it)
		}
	}
	w.things = slices.DeleteFunc(w.things, func(it *thing) bool { return it.gone })

	for _, s := range w.sparks {
		s.x.Add(t, s.velocity.x*t.Seconds)
		s.y.Add(t, s.velocity.y*t.Seconds)
		s.leftSeconds -= t.Seconds
	}
	w.sparks = slices.DeleteFunc(w.sparks, func(s *spark) bool { return s.leftSeconds <= 0 })
}

// patrol walks, and turns at a wall, at spikes and at a ledge.
func (it *thing) patrol(t frameloop.Tick, l level) {
	ahead := cellAt(it.x.Value()+it.facing*tile/2, it.y.Value()-1)
	if l.at(ahead) == rock || l.at(ahead) == spikes || !l.isFloor(ahead.plus(0, 1)) {
		it.facing *= -1
	}
	it.x.Add(t, it.facing*slimeSpeed*t.Seconds)
}

// touches errs on the player's side: what hurts is smaller than it looks, and what helps is larger.
func (it *thing) touches(feet vec) bool {
	across, above := math.Abs(feet.x-it.x.Value()), it.y.Value()-feet.y
	switch it.kind {
	case spikes, slime:
		return across < 9 && above < 7 && above >= 0
	case torch, exit:
		return across < 10 && above < 4*tile && above >= 0 // too tall to jump over
	}
	return across < 12 && math.Abs(above) < 14
}

func (w *world) meet(it *thing) {
	h := &w.hero
	switch {
	case it.kind == gem:
		it.gone = true
		w.gems++
		w.burst(it.at(), 14, pink, w.sounds.gem)
	case it.kind == torch && w.checkpoint != it.at():
		w.checkpoint, w.hearts = it.at(), fullHearts
		w.burst(it.at(), 24, amber, w.sounds.torch)
	case it.kind == exit:
		w.escaped = true
		w.burst(it.at(), 80, amber, w.sounds.win)
	case it.kind == slime && h.velocity.y > 0: // landed on
		it.gone, h.velocity.y = true, -bounceSpeed
		w.burst(it.at(), 18, lime, w.sounds.stomp)
	case (it.kind == slime || it.kind == spikes) && h.safeSeconds <= 0:
		w.burst(h.at(), 16, red, w.sounds.hurt)
		h.velocity.y = -bounceSpeed
		w.hearts--
		if w.hearts == 0 {
			w.hero, w.hearts = heroAt(w.checkpoint), fullHearts
		}
		h.safeSeconds = invulnerableSeconds
	}
}

// burst plays a sound, and throws sparks from the middle of whatever has its feet at a place.
func (w *world) burst(feet vec, sparks int, color frameloop.Color, sound frameloop.Sound) {
	w.sounds.play(sound)
	spread := 6 + 7*math.Sqrt(float64(sparks))
	for range sparks {
		s := &spark{body: bodyAt(vec{feet.x, feet.y - 10}), color: color, leftSeconds: 0.3 + 0.5*w.rng.Float64()}
		s.velocity = vec{spread * w.rng.NormFloat64(), spread*w.rng.NormFloat64() - 20}
		w.sparks = append(w.sparks, s)
	}
}

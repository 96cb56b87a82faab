package main

import (
	"math/rand/v2"
	"slices"

	"github.com/frameloop/frameloop"
)

const (
	roundSeconds = 90
	arenaRadius  = 660

	maxHearts, heartPoints = 5, 500 // for each that is left at the end
	shipRadius, shipSpeed  = 7, 190
	shieldSeconds          = 1.5 // after a hit

	shotSpeed, shotSeconds, reloadSeconds = 620, 0.42, 0.085
	maxGuns                               = 9

	pulseRadius, pulseSpeed, pulseDamage, rechargeSeconds = 230, 640, 6, 6
)

// A world is one round. Only the seed and the player's intents decide its score.
type world struct {
	*effects
	swarm

	ship          body
	heading       float64
	hearts, score int
	guns          int
	shots         []shot
	pulse         pulse

	seconds float64
	owed    float64 // bugs that are due to begin hunting
	// Each of these counts down.
	shield, reload, recharge float64
}

type shot struct {
	body
	seconds float64
}

// A pulse is a ring that spreads from where the ship was. It is over at pulseRadius.
type pulse struct {
	from   vec
	radius frameloop.Smooth
}

// An intent is what the player asks of the ship in one tick, by whatever means.
type intent struct {
	move  vec // no longer than 1
	pulse bool
}

func newWorld(seed uint64, e *effects) *world {
	w := &world{effects: e, ship: bodyAt(vec{}, vec{}), hearts: maxHearts, guns: 1, pulse: pulse{radius: frameloop.SmoothAt(pulseRadius)}}
	w.rng = rand.New(rand.NewPCG(seed, 0))
	for i := range w.bugs {
		w.hatch(&w.bugs[i])
	}
	return w
}

func (w *world) over() bool { return w.hearts == 0 || w.seconds >= roundSeconds }

// idle keeps the picture alive before and after the round.
func (w *world) idle(t frameloop.Tick) {
	w.move(t, w.ship.at())
	w.fade(t)
	w.pulse.radius.Jump(pulseRadius)
	w.shots = nil
}

func (w *world) update(t frameloop.Tick, want intent) {
	w.seconds += t.Seconds
	w.shield, w.reload, w.recharge = w.shield-t.Seconds, w.reload-t.Seconds, w.recharge-t.Seconds
	w.fly(t, want.move)
	for w.owed += (14 + 1.1*w.seconds) * t.Seconds; w.owed >= 1; w.owed-- {
		w.bugs[w.rng.IntN(bugCount)].hunts = true
	}
	if nearest := w.move(t, w.ship.at()); nearest != nil && w.reload <= 0 {
		w.fireAt(nearest.at())
	}
	w.moveShots(t)
	if want.pulse && w.recharge <= 0 {
		w.recharge = rechargeSeconds
		w.beginPulse()
	}
	w.spreadPulse(t)
	if w.shield <= 0 && w.touching(w.ship.at(), shipRadius) != nil {
		w.hearts, w.shield = w.hearts-1, shieldSeconds
		w.crash(w.ship.at())
		w.beginPulse() // room to recover
	}
	w.fade(t)

	if w.guns < maxGuns && w.score >= 90*w.guns*w.guns {
		w.guns++
		w.play(w.sounds.upgrade)
	}
	if w.over() {
		w.score += heartPoints * w.hearts
		for i := range w.bugs {
			w.bugs[i].hunts = false
		}
	}
}

func (w *world) fly(t frameloop.Tick, move vec) {
	w.ship.steer(t, move.times(shipSpeed), 12)
	next := w.ship.at().plus(w.ship.velocity.times(t.Seconds)).atMost(arenaRadius - 2*shipRadius)
	w.ship.x.Set(t, next.x)
	w.ship.y.Set(t, next.y)
	if move != (vec{}) {
		w.heading = w.ship.velocity.radians()
	}
}

func (w *world) fireAt(target vec) {
	const fanRadians = 0.13
	way := target.minus(w.ship.at())
	if way.length() > shotSpeed*shotSeconds {
		return
	}
	w.reload = reloadSeconds
	for gun := range w.guns {
		radians := way.radians() + fanRadians*(float64(gun)-float64(w.guns-1)/2)
		w.shots = append(w.shots, shot{bodyAt(w.ship.at(), polar(shotSpeed, radians)), shotSeconds})
	}
}

func (w *world) moveShots(t frameloop.Tick) {
	const shotRadius = 4
	for i := range w.shots {
		s := &w.shots[i]
		s.move(t)
		s.seconds -= t.Seconds
		if b := w.touching(s.at(), shotRadius); b != nil {
			w.wound(b, 1)
			s.seconds = 0
		}
	}
	w.shots = slices.DeleteFunc(w.shots, func(s shot) bool { return s.seconds <= 0 })
}

func (w *world) beginPulse() {
	w.pulse = pulse{w.ship.at(), frameloop.SmoothAt(0)}
	w.play(w.sounds.pulse)
}

func (w *world) spreadPulse(t frameloop.Tick) {
	inner := w.pulse.radius.Value()
	if inner >= pulseRadius {
		return
	}
	w.pulse.radius.Add(t, pulseSpeed*t.Seconds)
	for i := range w.bugs {
		b := &w.bugs[i]
		away := b.at().minus(w.pulse.from)
		if distance := away.length(); b.harms() && inner-b.radius <= distance && distance < w.pulse.radius.Value() && b.flashSeconds <= 0 {
			b.velocity = away.times(260 / max(1, distance))
			w.wound(b, pulseDamage)
		}
	}
}

func (w *world) wound(b *bug, damage int) {
	b.wounds, b.flashSeconds = b.wounds+damage, 0.07
	if b.wounds >= b.health {
		w.score += b.points
		w.burst(b.at(), b.kind)
		w.hatch(b)
	}
}

package main

import (
	"math"
	"math/rand/v2"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/online"
)

const (
	seats, winsNeeded      = 4, 3
	floeRadius, bodySize   = 228, 22
	countSeconds           = 3  // before a round
	meltSeconds            = 30 // for all of the floe
	cheerSeconds           = 3
	dashSpeed, restSeconds = 360, 1.2
)

// An input is all that one player sends. A stick has few steps, so it changes seldom and is easy to predict.
type input struct {
	X, Y int8 // from -fullTilt to fullTilt
	Dash bool
}

const fullTilt = 4

func inputOf(tilt vec, dash bool) input {
	return input{int8(math.Round(tilt.x * fullTilt)), int8(math.Round(tilt.y * fullTilt)), dash}
}

type penguin struct {
	x, y          frameloop.Smooth
	speed, facing vec
	inRound, sunk bool
	rest          float64 // seconds until it can dash
	sunkSeconds   float64

	wins          int
	present, seen bool // its player: now, and ever. The computer plays for one who is not present
}

func (p *penguin) at() vec     { return vec{p.x.Value(), p.y.Value()} }
func (p *penguin) onIce() bool { return p.inRound && !p.sunk }

// A world has no Env, and depends only on its seed and its inputs.
type world struct {
	random   *rand.Rand
	penguins [seats]penguin
	players  int // who are present
	radius   frameloop.Smooth
	seconds  float64 // of the round, and negative during the count
	cheer    float64 // seconds until the next round, or 0 while this one goes on
	winner   int     // of the round, or -1

	bumpAt      vec
	bumpSeconds float64 // for which the latest bump still shows
}

func newWorld(seed uint64) *world {
	w := &world{random: rand.New(rand.NewPCG(seed, 0))}
	w.beginRound(true)
	return w
}

// beginRound puts each player on the ice. One who is alone gets a rival, and with nobody the computer plays all four.
func (w *world) beginRound(newMatch bool) {
	rivals := [seats + 1]int{0: seats, 1: 1}[w.players]
	count, turn := float64(w.players+rivals), 2*math.Pi*w.random.Float64()
	for seat := range w.penguins {
		p := &w.penguins[seat]
		*p = penguin{wins: p.wins, present: p.present, seen: p.seen, inRound: p.present || rivals > 0, facing: towards(turn + math.Pi)}
		if newMatch {
			p.wins = 0
		}
		if !p.present {
			rivals--
		}
		if p.inRound {
			p.x.Jump(-140 * p.facing.x)
			p.y.Jump(-140 * p.facing.y)
			turn += 2 * math.Pi / count
		}
	}
	w.radius.Jump(floeRadius)
	w.seconds, w.cheer, w.winner = -countSeconds, 0, -1
	if w.players == 0 {
		w.seconds = 0
	}
}

func (w *world) hasChampion() bool { return w.winner >= 0 && w.penguins[w.winner].wins == winsNeeded }

func (w *world) Update(t online.Tick[input]) {
	w.players = 0
	newcomer := false
	for seat, player := range t.Players {
		p := &w.penguins[seat]
		if p.present = player.Present; p.present {
			w.players++
			newcomer, p.seen = newcomer || !p.seen, true
		}
	}
	if newcomer {
		w.beginRound(true)
	}
	before := w.seconds
	w.seconds, w.bumpSeconds = w.seconds+t.Seconds, max(0, w.bumpSeconds-t.Seconds)
	if before < 0 {
		if math.Floor(w.seconds) > math.Floor(before) {
			t.Emit("count")
		}
		return
	}
	for seat, player := range t.Players {
		if !player.Present {
			player.Input = w.computerInput(seat)
		}
		w.slide(t, &w.penguins[seat], player)
		for other := range seat {
			w.bump(t, &w.penguins[seat], &w.penguins[other])
		}
	}
	if w.cheer == 0 {
		w.radius.Set(t.Tick, floeRadius*min(1, 1.15-w.seconds/meltSeconds))
		w.judge(t)
	} else if w.cheer -= t.Seconds; w.cheer <= 0 {
		w.beginRound(w.hasChampion())
	}
}

func (w *world) slide(t online.Tick[input], p *penguin, player online.Player[input]) {
	const push, iceDrag, waterDrag = 520, 1.7, 7
	drag := float64(waterDrag)
	if p.sunk {
		p.sunkSeconds += t.Seconds
	} else if p.inRound && w.cheer == 0 {
		// Another player's program may send any numbers, so the world sets the limit.
		tilt := vec{float64(player.Input.X), float64(player.Input.Y)}.times(1.0 / fullTilt).atMost(1)
		if tilt != (vec{}) {
			p.facing = tilt.unit()
		}
		drag, p.speed = iceDrag, p.speed.plus(tilt.times(push*t.Seconds))
		if player.Input.Dash && !player.Previous.Dash && p.rest == 0 {
			p.speed, p.rest = p.speed.plus(p.facing.times(dashSpeed)), restSeconds
			t.Emit("dash")
		}
		if p.sunk = p.at().length() > w.radius.Value()+bodySize/4; p.sunk {
			t.Emit("splash")
		}
	}
	p.speed, p.rest = p.speed.times(math.Exp(-drag*t.Seconds)), max(0, p.rest-t.Seconds)
	p.x.Add(t.Tick, p.speed.x*t.Seconds)
	p.y.Add(t.Tick, p.speed.y*t.Seconds)
}

// bump has two penguins that touch swap their speeds towards each other, and adds a little to push them apart.
func (w *world) bump(t online.Tick[input], a, b *penguin) {
	gap := b.at().minus(a.at())
	closing := a.speed.minus(b.speed).dot(gap.unit())
	if a.onIce() && b.onIce() && gap.length() < 2*bodySize && closing > 0 {
		kick := gap.unit().times(closing + 60)
		a.speed, b.speed = a.speed.minus(kick), b.speed.plus(kick)
		w.bumpAt, w.bumpSeconds = a.at().plus(gap.times(0.5)), 0.25
		t.Emit("bump")
	}
}

// judge ends the round once no more than one is left.
func (w *world) judge(t online.Tick[input]) {
	last := -1
	for seat, p := range w.penguins {
		if p.onIce() && last >= 0 {
			return
		} else if p.onIce() {
			last = seat
		}
	}
	if w.winner, w.cheer = last, cheerSeconds; last >= 0 {
		w.penguins[last].wins++
		t.Emit("win")
	}
}

// computerInput keeps away from the edge, and otherwise goes for the nearest penguin.
func (w *world) computerInput(seat int) input {
	p := &w.penguins[seat]
	if soon := p.at().plus(p.speed.times(0.4)); soon.length() > 0.7*w.radius.Value() {
		return inputOf(soon.unit().times(-1), false)
	}
	nearest := vec{2 * floeRadius, 0}
	for other, o := range w.penguins {
		if gap := o.at().minus(p.at()); other != seat && o.onIce() && gap.length() < nearest.length() {
			nearest = gap
		}
	}
	aim := nearest.unit().plus(towards(2 * math.Pi * w.random.Float64()).times(0.3))
	return inputOf(aim.unit().times(0.7), nearest.length() < 110 && w.random.IntN(40) == 0)
}

type vec struct{ x, y float64 }

func towards(radians float64) vec { return vec{math.Cos(radians), math.Sin(radians)} }

func (v vec) plus(o vec) vec      { return vec{v.x + o.x, v.y + o.y} }
func (v vec) minus(o vec) vec     { return vec{v.x - o.x, v.y - o.y} }
func (v vec) times(k float64) vec { return vec{v.x * k, v.y * k} }
func (v vec) dot(o vec) float64   { return v.x*o.x + v.y*o.y }
func (v vec) length() float64     { return math.Sqrt(v.dot(v)) }
func (v vec) unit() vec           { return v.times(1 / max(v.length(), 1e-9)) }

func (v vec) atMost(length float64) vec { return v.unit().times(min(length, v.length())) }

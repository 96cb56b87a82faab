package main

import (
	"math"

	"github.com/frameloop/frameloop"
)

type vec struct{ x, y float64 }

func polar(length, radians float64) vec {
	sin, cos := math.Sincos(radians)
	return vec{length * cos, length * sin}
}

func (a vec) plus(b vec) vec      { return vec{a.x + b.x, a.y + b.y} }
func (a vec) minus(b vec) vec     { return vec{a.x - b.x, a.y - b.y} }
func (a vec) times(n float64) vec { return vec{a.x * n, a.y * n} }
func (a vec) length() float64     { return math.Sqrt(a.x*a.x + a.y*a.y) }
func (a vec) radians() float64    { return math.Atan2(a.y, a.x) }

// atMost shortens a vector that is longer.
func (a vec) atMost(length float64) vec {
	if own := a.length(); own > length {
		return a.times(length / own)
	}
	return a
}

// A body moves in ticks, and is drawn between them.
type body struct {
	x, y     frameloop.Smooth
	velocity vec
}

func bodyAt(at, velocity vec) body {
	return body{frameloop.SmoothAt(at.x), frameloop.SmoothAt(at.y), velocity}
}

func (b *body) at() vec                     { return vec{b.x.Value(), b.y.Value()} }
func (b *body) shown(f frameloop.Frame) vec { return vec{b.x.At(f), b.y.At(f)} }

func (b *body) move(t frameloop.Tick) {
	b.x.Add(t, b.velocity.x*t.Seconds)
	b.y.Add(t, b.velocity.y*t.Seconds)
}

// steer brings the velocity nearer to the one that is wanted. A higher rate is quicker.
func (b *body) steer(t frameloop.Tick, want vec, perSecond float64) {
	b.velocity = b.velocity.plus(want.minus(b.velocity).times(min(1, perSecond*t.Seconds)))
}

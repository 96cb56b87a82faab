package main

import (
	"math"

	"github.com/frameloop/frameloop"
)

type vec struct{ x, y float64 }

func polar(radians, length float64) vec {
	return vec{math.Cos(radians), math.Sin(radians)}.times(length)
}

func (v vec) plus(u vec) vec      { return vec{v.x + u.x, v.y + u.y} }
func (v vec) minus(u vec) vec     { return vec{v.x - u.x, v.y - u.y} }
func (v vec) times(k float64) vec { return vec{v.x * k, v.y * k} }
func (v vec) length() float64     { return math.Hypot(v.x, v.y) }
func (v vec) angle() float64      { return math.Atan2(v.y, v.x) }

func (v vec) atMost(length float64) vec { return v.times(length / max(length, v.length())) }

// A body is anything that flies.
type body struct {
	x, y     frameloop.Smooth
	velocity vec
}

func bodyAt(p vec) body { return body{x: frameloop.SmoothAt(p.x), y: frameloop.SmoothAt(p.y)} }

func (b *body) at() vec                       { return vec{b.x.Value(), b.y.Value()} }
func (b *body) drawnAt(f frameloop.Frame) vec { return vec{b.x.At(f), b.y.At(f)} }

func (b *body) within(distance float64, p vec) bool { return b.at().minus(p).length() < distance }

func (b *body) glideTo(t frameloop.Tick, p vec) {
	b.x.Set(t, p.x)
	b.y.Set(t, p.y)
}

func (b *body) move(t frameloop.Tick) { b.glideTo(t, b.at().plus(b.velocity.times(t.Seconds))) }

// steer eases the velocity toward another, at a rate per second, and moves.
func (b *body) steer(t frameloop.Tick, wanted vec, rate float64) {
	b.velocity = wanted.plus(b.velocity.minus(wanted).times(math.Exp(-rate * t.Seconds)))
	b.move(t)
}

// bounce keeps the body in the sky.
func (b *body) bounce(t frameloop.Tick) {
	p := b.at()
	inside := vec{max(margin, min(p.x, width-margin)), max(skyTop, min(p.y, height-margin))}
	if inside.x != p.x {
		b.velocity.x *= -0.5
	}
	if inside.y != p.y {
		b.velocity.y *= -0.5
	}
	b.glideTo(t, inside)
}

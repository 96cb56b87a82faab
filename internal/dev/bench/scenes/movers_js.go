package main

import (
	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/game"
)

const spriteSize = 16

// A mover is the top left corner of a sprite that bounces off the edges.
type mover struct {
	x, y axis
	cell uint8
}

// An axis is a position that bounces between 0 and a limit. It loses no distance there, so steps of any length give one path.
type axis struct {
	frameloop.Smooth
	perSecond float64
}

func (a *axis) move(t frameloop.Tick, limit float64) {
	a.Add(t, a.perSecond*t.Seconds)
	if at := a.Value(); at < 0 || at > limit {
		a.Set(t, 2*max(0, min(at, limit))-at)
		a.perSecond = -a.perSecond
	}
}

// A crowd is movers that stay within the scene.
type crowd struct {
	movers      []mover
	right, down float64 // the limits of a mover
}

func scatter(env *frameloop.Env, rng *game.RNG, count int) crowd {
	speed := func() float64 {
		perSecond := 20 + rng.Float64()*100
		if rng.Float64() < 0.5 {
			return -perSecond
		}
		return perSecond
	}
	width, height := env.Size()
	c := crowd{movers: make([]mover, count), right: width - spriteSize, down: height - spriteSize}
	for i := range c.movers {
		x, y := rng.Float64()*c.right, rng.Float64()*c.down
		c.movers[i] = mover{axis{frameloop.SmoothAt(x), speed()}, axis{frameloop.SmoothAt(y), speed()}, cellOf(i)}
	}
	return c
}

func (c *crowd) Update(t frameloop.Tick) {
	for i := range c.movers {
		m := &c.movers[i]
		m.x.move(t, c.right)
		m.y.move(t, c.down)
	}
}

// countOf returns the page's data-count.
func countOf(env *frameloop.Env) int { return env.ParamInt("count", 0, 0, 1e6) }

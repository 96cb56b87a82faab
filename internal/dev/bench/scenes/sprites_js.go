package main

import (
	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/game"
)

const spriteSize = 16

// sprites is data-count sprites that bounce off the edges.
type sprites struct {
	image  frameloop.Image
	movers []mover
	tinted bool
}

type mover struct{ x, y axis }

// An axis is a position that bounces between 0 and a limit.
type axis struct {
	frameloop.Smooth
	perSecond float64
}

func (a *axis) move(t frameloop.Tick, limit float64) {
	a.Add(t, a.perSecond*t.Seconds)
	if at := a.Value(); at < 0 || at > limit {
		a.Set(t, max(0, min(at, limit)))
		a.perSecond = -a.perSecond
	}
}

func newSprites(env *frameloop.Env) *sprites {
	var rng game.RNG
	speed := func() float64 {
		perSecond := 20 + rng.Float64()*100
		if rng.Float64() < 0.5 {
			return -perSecond
		}
		return perSecond
	}
	s := &sprites{image: env.ImageFromBytes(spriteFile), movers: make([]mover, env.ParamInt("count", 0, 0, 1e6))}
	for i := range s.movers {
		x, y := rng.Float64()*(viewWidth-spriteSize), rng.Float64()*(viewHeight-spriteSize)
		s.movers[i] = mover{axis{frameloop.SmoothAt(x), speed()}, axis{frameloop.SmoothAt(y), speed()}}
	}
	return s
}

// newTinted gives the sprites 16 colours in turn.
func newTinted(env *frameloop.Env) *sprites {
	s := newSprites(env)
	s.tinted = true
	return s
}

func (s *sprites) Update(t frameloop.Tick) {
	for i := range s.movers {
		s.movers[i].x.move(t, viewWidth-spriteSize)
		s.movers[i].y.move(t, viewHeight-spriteSize)
	}
}

func (s *sprites) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	c.Clear(frameloop.White)
	for i := range s.movers {
		m := &s.movers[i]
		image := s.image
		if s.tinted {
			shade := uint8(i % 16 * 16)
			image = image.Tinted(frameloop.Color{R: 255 - shade, G: 15 + shade, B: 200, A: 255})
		}
		c.Image(image, m.x.At(f), m.y.At(f), spriteSize, spriteSize)
	}
}

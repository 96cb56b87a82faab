package main

import (
	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/game"
)

// turned is data-count sprites that bounce and turn, each with a tint of its own. It draws them with Sprite.
type turned struct {
	crowd
	cells *cells
	looks []look // one for each mover
}

type look struct {
	radians          frameloop.Smooth
	radiansPerSecond float64
	tint             frameloop.Color
}

func newTurned(env *frameloop.Env) *turned {
	var rng game.RNG
	count := countOf(env)
	s := &turned{scatter(env, &rng, count), loadCells(env), make([]look, count)}
	for i := range s.looks {
		s.looks[i] = look{radiansPerSecond: rng.Float64()*6 - 3, tint: nthColor(i)}
	}
	return s
}

func (s *turned) Update(t frameloop.Tick) {
	s.crowd.Update(t)
	for i := range s.looks {
		l := &s.looks[i]
		l.radians.Add(t, l.radiansPerSecond*t.Seconds)
	}
}

func (s *turned) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	c.Clear(frameloop.White)
	for i := range s.movers {
		m, l := &s.movers[i], &s.looks[i]
		c.Sprite(s.cells[m.cell].Tinted(l.tint), m.x.At(f)+spriteSize/2, m.y.At(f)+spriteSize/2, 1, 1, l.radians.At(f))
	}
}

// transformed draws the same picture with Save, Translate and Rotate.
type transformed struct{ turned }

func newTransformed(env *frameloop.Env) *transformed { return &transformed{*newTurned(env)} }

func (s *transformed) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	c.Clear(frameloop.White)
	for i := range s.movers {
		m, l := &s.movers[i], &s.looks[i]
		c.Save()
		c.Translate(m.x.At(f)+spriteSize/2, m.y.At(f)+spriteSize/2)
		c.Rotate(l.radians.At(f))
		c.Image(s.cells[m.cell].Tinted(l.tint), -spriteSize/2, -spriteSize/2, spriteSize, spriteSize)
		c.Restore()
	}
}

package main

import (
	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/game"
)

// sprites is data-count sprites that bounce off the edges.
type sprites struct {
	crowd
	cells *cells
}

func newSprites(env *frameloop.Env) *sprites {
	return &sprites{scatter(env, new(game.RNG), countOf(env)), loadCells(env)}
}

// newOneCell is newSprites with one picture for all.
func newOneCell(env *frameloop.Env) *sprites {
	s := newSprites(env)
	s.cells[0] = env.ImageFromBytes(spriteFile)
	for i := range s.movers {
		s.movers[i].cell = 0
	}
	return s
}

func (s *sprites) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	c.Clear(frameloop.White)
	for i := range s.movers {
		m := &s.movers[i]
		c.Image(s.cells[m.cell], m.x.At(f), m.y.At(f), spriteSize, spriteSize)
	}
}

// oneSprite moves all the sprites, and draws only the first. No way of drawing the rest can cost less than that.
type oneSprite struct{ sprites }

func newOneSprite(env *frameloop.Env) *oneSprite { return &oneSprite{*newSprites(env)} }

func (s *oneSprite) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	c.Clear(frameloop.White)
	c.Image(s.cells[0], s.movers[0].x.At(f), s.movers[0].y.At(f), spriteSize, spriteSize)
}

// tinted gives the sprites 16 colours in turn.
type tinted struct{ sprites }

func newTinted(env *frameloop.Env) *tinted { return &tinted{*newOneCell(env)} }

func (s *tinted) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	c.Clear(frameloop.White)
	for i := range s.movers {
		m := &s.movers[i]
		shade := uint8(i % 16 * 16)
		c.Image(s.cells[0].Tinted(frameloop.Color{R: 255 - shade, G: 15 + shade, B: 200, A: 255}), m.x.At(f), m.y.At(f), spriteSize, spriteSize)
	}
}

// retinted gives each sprite a new colour in each tick.
type retinted struct {
	sprites
	tick int
}

func newRetinted(env *frameloop.Env) *retinted { return &retinted{sprites: *newOneCell(env)} }

func (s *retinted) Update(t frameloop.Tick) {
	s.tick = t.Number
	s.sprites.Update(t)
}

func (s *retinted) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	c.Clear(frameloop.White)
	for i := range s.movers {
		m := &s.movers[i]
		c.Image(s.cells[0].Tinted(nthColor(s.tick*len(s.movers)+i)), m.x.At(f), m.y.At(f), spriteSize, spriteSize)
	}
}

// nthColor goes through every opaque colour before it repeats one, as its step is odd.
func nthColor(n int) frameloop.Color { return frameloop.RGB(uint32(n) * 0x9e3779 & 0xffffff) }

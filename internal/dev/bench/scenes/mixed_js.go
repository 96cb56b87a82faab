package main

import (
	_ "embed"
	"strconv"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/game"
)

//go:embed sprite.png
var spriteFile []byte

// A mixed scene has data-count sprites that turn. For every 25 it has five circles that change colour, and a text.
type mixed struct {
	cells            *cells
	sprites, circles []item
	texts            []item
	labels           []string
	palette          [256]frameloop.Color
	tick             int
}

type item struct {
	x, y, radiansPerSecond float64
	radians                frameloop.Smooth
}

func newMixed(env *frameloop.Env) *mixed {
	var rng game.RNG
	scatter := func(count int) []item {
		items := make([]item, count)
		for i := range items {
			items[i] = item{x: rng.Float64() * viewWidth, y: rng.Float64() * viewHeight, radiansPerSecond: rng.Float64()*6 - 3}
		}
		return items
	}
	count := countOf(env)
	m := &mixed{cells: loadCells(env), sprites: scatter(count), circles: scatter(count / 5), texts: scatter(count / 25)}
	for i := range m.texts {
		m.labels = append(m.labels, "label "+strconv.Itoa(i))
	}
	for i := range m.palette {
		m.palette[i] = frameloop.Color{R: uint8(i), G: uint8(255 - i), B: 200, A: 255}
	}
	return m
}

func (m *mixed) Update(t frameloop.Tick) {
	m.tick = t.Number
	for i := range m.sprites {
		s := &m.sprites[i]
		s.radians.Add(t, s.radiansPerSecond*t.Seconds)
	}
}

func (m *mixed) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	c.Clear(frameloop.White)
	for i := range m.sprites {
		s := &m.sprites[i]
		c.Save()
		c.Translate(s.x, s.y)
		c.Rotate(s.radians.At(f))
		c.Image(m.cells[cellOf(i)], -8, -8, 16, 16)
		c.Restore()
	}
	for i := range m.circles {
		c.FillCircle(m.circles[i].x, m.circles[i].y, 5, m.palette[(i+m.tick)%len(m.palette)])
	}
	for i := range m.texts {
		c.Text(m.labels[i], m.texts[i].x, m.texts[i].y, frameloop.TextStyle{Size: 12}, frameloop.Black)
	}
}

package main

import (
	"strconv"

	"github.com/frameloop/frameloop"
)

// outlines fills, strokes and clips to a path of each kind, in cells of 40 units.
// One number of each path is data-number, which may be NaN or infinite.
type outlines struct{ number float64 }

func newOutlines(env *frameloop.Env) *outlines {
	number, _ := strconv.ParseFloat(env.Param("number", ""), 64)
	return &outlines{number}
}

func (*outlines) Update(frameloop.Tick) {}

func (o *outlines) Draw(c *frameloop.Canvas, _ frameloop.Frame) {
	for _, extend := range []func(*frameloop.Path){
		func(p *frameloop.Path) { p.LineTo(o.number, 30) },
		func(p *frameloop.Path) { p.QuadTo(o.number, 30, 5, 30) },
		func(p *frameloop.Path) { p.Arc(15, 15, o.number, 1, 3) },
		func(p *frameloop.Path) { p.Arc(15, 15, 5, 1, o.number) },
	} {
		var p frameloop.Path
		p.MoveTo(5, 5)
		p.LineTo(30, 5)
		p.LineTo(30, 30)
		extend(&p)

		c.Save()
		c.FillPath(&p, frameloop.Black)
		c.Translate(0, 40)
		c.StrokePath(&p, 2, frameloop.Black)
		c.Translate(0, 40)
		c.ClipPath(&p)
		c.FillRect(0, 0, 40, 40, frameloop.Black)
		c.Restore()
		c.Translate(40, 0)
	}
}

package main

import (
	"embed"
	"math"

	"github.com/frameloop/frameloop"
)

//go:embed sheet.png
var files embed.FS

// A gallery draws every operation, and never moves.
type gallery struct {
	sheet, broken frameloop.Image
	width         float64
}

func newGallery(env *frameloop.Env) *gallery {
	g := &gallery{sheet: env.Image(files, "sheet.png")}
	if env.Param("broken", "") != "" {
		g.broken = env.ImageFromBytes([]byte("not an image"))
	}
	return g
}

func (g *gallery) Update(frameloop.Tick) {}

func (g *gallery) Draw(c *frameloop.Canvas, _ frameloop.Frame) {
	red, green, blue := frameloop.RGB(0xff0000), frameloop.RGB(0x00a000), frameloop.RGB(0x0000ff)
	c.FillRect(0, 0, 750, 400, red)
	c.Clear(frameloop.RGB(0xffffee).Fade(0.5))
	c.FillRect(10, 10, 80, 40, red)
	c.StrokeRect(110, 10, 80, 40, 6, green)
	c.FillCircle(240, 30, 20, blue.Fade(0.5))
	c.StrokeCircle(300, 30, 20, 4, red)
	c.Line(340, 10, 400, 50, 3, blue)

	var p frameloop.Path
	p.MoveTo(10, 100)
	p.LineTo(60, 70)
	p.QuadTo(110, 60, 120, 120)
	p.CubicTo(140, 80, 180, 160, 200, 100)
	p.Arc(220, 120, 20, -math.Pi/2, math.Pi/2)
	p.Arc(120, 150, 15, 0, -math.Pi)
	p.Close()
	c.FillPath(&p, green.Fade(0.4))
	c.StrokePath(&p, 2, frameloop.Black)

	style := frameloop.TextStyle{Family: "serif", Size: 30, Bold: true, Italic: true, Align: frameloop.AlignRight, Baseline: frameloop.BaselineMiddle}
	c.Text("Grüße <b> 𝄞", 700, 100, style, blue)
	c.Text("plain", 450, 10, frameloop.TextStyle{}, frameloop.Black)
	g.width = c.TextWidth("Grüße", style)

	c.StrokeText("MW", 420, 140, 6, frameloop.TextStyle{Size: 40}, green)
	p.Reset()
	p.RoundRect(10, 300, 200, 60, 20)
	c.FillGradient(&p, frameloop.LinearGradient(10.5, 0, 210.5, 0, red, blue, green))
	c.Save()
	c.Translate(220, 0)
	c.FillGradient(&p, frameloop.RadialGradient(110, 330, 50, blue, blue, red))
	c.Restore()

	// The sheet is two pixels: magenta, then cyan.
	c.Image(g.sheet, 10, 200, 100, 50)
	c.Image(g.sheet.Pixelated(), 120, 200, 100, 50)
	c.Image(g.sheet.Region(1, 0, 1, 1).Pixelated(), 230, 200, 50, 50)
	c.Image(g.broken, 300, 200, 50, 50)

	c.Save()
	c.Translate(500, 300)
	c.Rotate(math.Pi / 2)
	c.Scale(2, 1)
	c.Fade(0.5)
	c.FillRect(0, 0, 30, 20, frameloop.Black) // covers x 480 to 500, y 300 to 360
	c.Restore()
	c.FillRect(600, 300, 20, 20, green)

	c.FillCircle(0, 0, -5, red)
	c.Translate(math.NaN(), 0)
	c.FillRect(0, 0, 750, 400, red)
	c.Save()
}

func (g *gallery) Values() map[string]float64 { return map[string]float64{"width": g.width} }

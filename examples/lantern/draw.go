package main

import (
	"embed"
	"math"
	"strconv"

	"github.com/frameloop/frameloop"
)

//go:embed sprites.png
var files embed.FS

// The sheet is one row of square cells. All but the shrine have two, to flip between.
const cell = 18

const lanternCell, fireflyCell, batCell, shrineCell = 0, 2, 4, 6

var (
	night = frameloop.RGB(0x0d1226)
	hill  = frameloop.RGB(0x151d38)
	amber = frameloop.RGB(0xffb347)
	ember = frameloop.RGB(0xff6b57)
	lime  = frameloop.RGB(0xc8ff6e)
	ice   = frameloop.RGB(0x82ebff)
)

type art struct {
	sheet frameloop.Image
	hills frameloop.Path
}

func loadArt(env *frameloop.Env) art {
	a := art{sheet: env.Image(files, "sprites.png").Pixelated()}
	a.hills.MoveTo(0, height)
	a.hills.LineTo(0, 520)
	a.hills.CubicTo(120, 440, 200, 590, 320, 530)
	a.hills.QuadTo(410, 480, width, 510)
	a.hills.LineTo(width, height)
	return a
}

func (a *art) sprite(c *frameloop.Canvas, index int, at vec, size, radians float64) {
	c.Save()
	c.Translate(at.x, at.y)
	c.Rotate(radians)
	c.Image(a.sheet.Region(index*cell, 0, cell, cell), -size/2, -size/2, size, size)
	c.Restore()
}

func (g *game) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	c.Clear(night)
	g.drawWorld(c, f)
	w := g.world
	switch {
	case f.Paused:
		veil(c, "Paused")
		g.drawMenu(c)
	case g.phase == title:
		veil(c, "Lantern", "Gather fireflies and lead them", "to the shrine to feed your light.", "",
			"Three score 9. Ten score 100.", "Bats cut your tail.", "", "Arrow keys, or drag, to begin")
	case g.phase == over:
		again := ""
		if g.canRestart {
			again = "Space, or tap, to play again"
		}
		veil(c, "Your light went out", "Score "+strconv.Itoa(w.score), "Best "+strconv.Itoa(g.visit.best), "", again)
	default:
		g.drawScore(c)
	}
}

func (g *game) drawWorld(c *frameloop.Canvas, f frameloop.Frame) {
	w, seconds := g.world, g.world.seconds.At(f)
	for i := range 60 { // stars, strewn by two steps that never line up
		n := float64(i)
		c.FillRect(math.Mod(n*187.3, width), math.Mod(n*n*13.7, 500), 2, 2, frameloop.White.Fade(0.3+0.15*math.Sin(seconds+n)))
	}
	c.FillPath(&g.art.hills, hill)

	glow(c, w.shrine, shrineReach+4*math.Sin(3*seconds), ice)
	c.StrokeCircle(w.shrine.x, w.shrine.y, shrineReach, 1.5, ice.Fade(0.5))
	g.art.sprite(c, shrineCell, w.shrine, 54, 0)

	flap := int(seconds*8) % 2
	for _, flies := range [][]firefly{w.free, w.tail} {
		for i := range flies {
			glow(c, flies[i].drawnAt(f), 15, lime)
			g.art.sprite(c, fireflyCell+(flap+i)%2, flies[i].drawnAt(f), 30, 0)
		}
	}

	c.Save()
	if w.dazedSeconds > 0 {
		c.Fade(0.45)
	}
	glow(c, w.lantern.drawnAt(f), 24+110*w.lightSeconds/fullLight, amber)
	g.art.sprite(c, lanternCell+int(seconds*3)%2, w.lantern.drawnAt(f), 45, w.lantern.velocity.x/lanternSpeed/3)
	c.Restore()

	for i := range w.bats {
		g.art.sprite(c, batCell+flap, w.bats[i].drawnAt(f), 54, w.bats[i].velocity.x/900)
	}
	for i := range w.sparks {
		s := &w.sparks[i]
		at := s.drawnAt(f)
		c.FillCircle(at.x, at.y, 2.5, s.color.Fade(3*s.leftSeconds))
	}
	if since := seconds - w.prize.atSeconds; w.prize.points > 0 && since < 1.2 {
		style := frameloop.TextStyle{Size: 36, Bold: true, Align: frameloop.AlignCenter}
		c.Text("+"+strconv.Itoa(w.prize.points), w.prize.at.x, w.prize.at.y-40-40*since, style, ice.Fade(3*(1.2-since)))
	}
}

func (g *game) drawScore(c *frameloop.Canvas) {
	w := g.world
	score, style := strconv.Itoa(w.score), frameloop.TextStyle{Size: 30, Bold: true}
	c.Text(score, 16, 12, style, frameloop.White)
	if n := len(w.tail); n > 0 {
		c.Text("+"+strconv.Itoa(n*n), 26+c.TextWidth(score, style), 18, frameloop.TextStyle{Size: 22}, lime)
	}
	const barWidth = width - 96
	color := amber
	if w.lightSeconds < fullLight/4 {
		color = ember
	}
	c.FillRect(16, 48, barWidth*w.lightSeconds/fullLight, 10, color)
	c.StrokeRect(16, 48, barWidth, 10, 1, frameloop.White.Fade(0.5))
	for _, x := range []float64{22, 36} {
		c.FillRect(pauseButton.x+x, 20, 8, 26, frameloop.White.Fade(0.8))
	}
}

func (g *game) drawMenu(c *frameloop.Canvas) {
	style := frameloop.TextStyle{Size: 24, Bold: true, Align: frameloop.AlignCenter, Baseline: frameloop.BaselineMiddle}
	for i, item := range pauseMenu {
		ink := frameloop.White
		if i == g.choice {
			c.FillRect(item.x, item.y, item.width, item.height, amber)
			ink = night
		}
		c.StrokeRect(item.x, item.y, item.width, item.height, 2, amber)
		c.Text(item.label, item.x+item.width/2, item.y+item.height/2, style, ink)
	}
}

func glow(c *frameloop.Canvas, at vec, radius float64, color frameloop.Color) {
	for ring := 1.0; ring <= 4; ring++ {
		c.FillCircle(at.x, at.y, radius*ring/4, color.Fade(0.06))
	}
}

// veil dims the world, and writes a heading and some lines over it.
func veil(c *frameloop.Canvas, heading string, lines ...string) {
	c.FillRect(0, 0, width, height, night.Fade(0.68))
	c.Text(heading, width/2, 130, frameloop.TextStyle{Family: "Georgia, serif", Size: 44, Bold: true, Align: frameloop.AlignCenter}, amber)
	for i, line := range lines {
		c.Text(line, width/2, 204+float64(i)*29, frameloop.TextStyle{Size: 22, Align: frameloop.AlignCenter}, frameloop.White)
	}
}

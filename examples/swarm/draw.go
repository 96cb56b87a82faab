package main

import (
	"io/fs"
	"math"

	"github.com/frameloop/frameloop"
)

var (
	night = frameloop.RGB(0x0b0920)
	floor = frameloop.RGB(0x1d1949)
	grid  = frameloop.RGB(0x2b2566)
	ice   = frameloop.RGB(0x8fe3ff)
)

// sprites.png is a row of squares: the kinds of bug, the ship and a glow. All face right.
const spriteSize, shipSprite, glowSprite = 64, 3, 4

type art [5]frameloop.Image

func newArt(env *frameloop.Env, files fs.FS) (a art) {
	sheet := env.Image(files, "sprites.png")
	for i := range a {
		a[i] = sheet.Region(i*spriteSize, 0, spriteSize, spriteSize)
	}
	return a
}

func (g *game) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	c.Clear(night)
	if g.world != nil {
		c.Save()
		g.aimCamera(c, f)
		g.drawWorld(c, f)
		c.Restore()
	}
	g.drawScreen(c, f)
}

// aimCamera stands back on the title, and then closes in on the ship.
func (g *game) aimCamera(c *frameloop.Canvas, f frameloop.Frame) {
	width, height := g.env.Size()
	far := 0.0
	switch g.screen {
	case title, waiting:
		far = 1
	case playing:
		far = math.Pow(max(0, 1-g.seconds.At(f)), 3)
	case loading, ending:
	}
	zoom := 1 - 0.35*far
	shake := polar(30*g.world.shakeSeconds, 90*g.seconds.At(f))
	at := g.world.ship.shown(f).plus(shake)
	c.Translate(width/2, height/2)
	c.Scale(zoom, zoom)
	c.Translate(-at.x, -at.y)
}

// drawWorld draws no text until the end, so that the GPU can take all the rest in one batch.
func (g *game) drawWorld(c *frameloop.Canvas, f frameloop.Frame) {
	w := g.world
	for n := -arenaRadius + 60.0; n < arenaRadius; n += 60 {
		half := math.Sqrt(arenaRadius*arenaRadius - n*n)
		c.FillRect(n-1, -half, 2, 2*half, floor)
		c.FillRect(-half, n-1, 2*half, 2, floor)
	}
	c.StrokeCircle(0, 0, arenaRadius, 5, ice.Fade(0.5))

	for i := range w.bugs {
		b := &w.bugs[i]
		image := g.art[b.sprite].Tinted(frameloop.White.Fade(b.ageSeconds))
		if b.flashSeconds > 0 {
			image = image.Silhouette(frameloop.White)
		}
		at, scale := b.shown(f), 2.7*b.radius/spriteSize
		c.Sprite(image, at.x, at.y, scale, scale, b.velocity.radians())
	}

	c.Save()
	c.Blend(frameloop.BlendAdd)
	g.drawLight(c, f)
	c.Restore()

	blinks := w.shield > 0 && math.Mod(w.shield, 0.2) < 0.08
	if at := w.ship.shown(f); g.screen == playing && !blinks {
		c.Sprite(g.art[shipSprite], at.x, at.y, 0.5, 0.5, w.heading)
	}
	for i := range w.labels {
		p := &w.labels[i]
		outlined(c, p.text, p.shown(f), 12+4*float64(len(p.text)), p.color.Fade(3*p.life))
	}
}

func (g *game) drawLight(c *frameloop.Canvas, f frameloop.Frame) {
	w, glow := g.world, g.art[glowSprite]
	for i := range w.sparks {
		p := &w.sparks[i]
		at, scale := p.shown(f), 0.08+0.16*p.life
		c.Sprite(glow.Tinted(p.color.Fade(p.life)), at.x, at.y, scale, scale, 0)
	}
	for i := range w.shots {
		s := &w.shots[i]
		at := s.shown(f)
		c.Sprite(glow.Tinted(ice), at.x, at.y, 0.5, 0.14, s.velocity.radians())
	}
	if radius := w.pulse.radius.At(f); radius < pulseRadius {
		c.StrokeCircle(w.pulse.from.x, w.pulse.from.y, radius, 6+radius/10, ice.Fade(1-radius/pulseRadius))
	}
	if at := w.ship.shown(f); g.screen == playing {
		c.Sprite(glow.Tinted(ice.Fade(0.35)), at.x, at.y, 1.6, 1.6, 0)
	}
}

func font(size float64) frameloop.TextStyle {
	return frameloop.TextStyle{Family: "system-ui, sans-serif", Size: size, Bold: true, Align: frameloop.AlignCenter, Baseline: frameloop.BaselineMiddle}
}

// outlined draws a centred line of text that can be read over any crowd.
func outlined(c *frameloop.Canvas, text string, at vec, size float64, color frameloop.Color) {
	style := font(size)
	c.StrokeText(text, at.x, at.y, size/4, style, night.Fade(float64(color.A)/255))
	c.Text(text, at.x, at.y, style, color)
}

package main

import (
	"math"

	"github.com/frameloop/frameloop"
)

func (g *game) drawWorld(c *frameloop.Canvas, f frameloop.Frame, v view) {
	w, a := g.world, &g.art
	seconds, camera := w.seconds.At(f), w.camera.drawnAt(f)
	caveWidth, caveHeight := w.level.size()
	left := clamp(camera.x-v.width/2, -v.left, float64(caveWidth)-v.right)
	top := camera.y - v.floor() // beyond the cave is the colour of rock, so this needs no limit

	c.Save()
	c.Translate(-left, -top)
	c.ClipRect(0, 0, float64(caveWidth), float64(caveHeight))
	// The backdrop repeats, and scrolls more slowly than the cave, so that it looks far away.
	width, _ := a.backdrop.Size()
	for x := max(0, left/2); x < left+v.width; x += float64(width) {
		c.Image(a.backdrop, x, 0, float64(width), float64(caveHeight))
	}
	c.Image(a.cave, 0, 0, float64(caveWidth), float64(caveHeight))
	for _, it := range w.things {
		a.drawThing(c, it, it.drawnAt(f), seconds)
	}
	a.drawHero(c, &w.hero, w.hero.drawnAt(f), seconds)

	c.Blend(frameloop.BlendAdd)
	for _, s := range w.sparks {
		at := s.drawnAt(f)
		c.FillRect(at.x-2, at.y-2, 4, 4, s.color.Fade(0.4*s.leftSeconds))
		c.FillRect(at.x-1, at.y-1, 2, 2, s.color.Fade(3*s.leftSeconds))
	}
	c.Restore()
}

func (a *art) drawThing(c *frameloop.Canvas, it *thing, at vec, seconds float64) {
	switch it.kind {
	case gem:
		a.glow(c, at, 16, pink)
		a.sprite(c, gemSprite+int(8*seconds)%4, at, 1, frameloop.White)
	case slime:
		a.sprite(c, slimeSprite+int(4*seconds)%2, at, it.facing, frameloop.White)
	case torch:
		a.glow(c, at, 52+2*math.Sin(9*seconds), amber)
		a.sprite(c, torchSprite+int(8*seconds)%3, at, 1, frameloop.White)
	case exit:
		a.glow(c, at, 80, amber)
		c.Image(a.sheet.Region(0, 48, 32, 32), at.x-16, at.y-32, 32, 32)
	}
}

func (a *art) drawHero(c *frameloop.Canvas, h *hero, at vec, seconds float64) {
	sprite := idleSprite + int(2*seconds)%2
	switch {
	case h.velocity.y < 0:
		sprite = riseSprite
	case !h.grounded:
		sprite = fallSprite
	case h.velocity.x != 0:
		sprite = runSprite + int(12*seconds)%4
	}
	tint := frameloop.White
	if h.safeSeconds > 0 && int(5*(invulnerableSeconds-h.safeSeconds))%2 == 0 {
		tint = red
	}
	a.glow(c, vec{at.x + 6*h.facing, at.y}, 44, amber.Fade(0.6))
	a.sprite(c, sprite, at, h.facing, tint)
}

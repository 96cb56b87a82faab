package main

import (
	"strconv"

	"github.com/frameloop/frameloop"
)

func (g *game) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	c.Clear(dark)
	c.Snap(true) // or the backdrop would show seams as it scrolls
	g.drawWorld(c, f)

	w, a := g.world, &g.art
	gems := strconv.Itoa(w.gems) + " of " + strconv.Itoa(w.level.count(gem)) + " gems"
	switch {
	case !g.begun:
		a.card(c, "CAVERN", "Climb to the daylight. Move or tap to begin.", "Run: arrows, A, D, pad stick or left thumb", "Jump: Space, Up, W, pad A or right thumb")
	case w.escaped:
		a.card(c, "Daylight!", "You found "+gems+".", "To play again: Space, pad A or a tap")
	default:
		a.write(c, gems, viewWidth-36, 15, 1, frameloop.White)
		for i := range w.hearts {
			a.sprite(c, heartSprite, vec{11 + 10*float64(i), 20}, 1, frameloop.White)
		}
		if g.touchControls {
			a.button(c, leftSprite, leftButtonEnd-20)
			a.button(c, rightSprite, leftButtonEnd+20)
			a.button(c, upSprite, viewWidth-22)
		}
	}
}

// card draws a heading above the hero, and lines of text below.
func (a *art) card(c *frameloop.Canvas, heading string, lines ...string) {
	a.write(c, heading, viewWidth/2, 54, 3, amber)
	c.FillRect(0, viewFloor+8, viewWidth, viewHeight, dark.Fade(0.85))
	for i, line := range lines {
		a.write(c, line, viewWidth/2, viewFloor+21+12*float64(i), 1, frameloop.White)
	}
}

func (a *art) button(c *frameloop.Canvas, sprite int, x float64) {
	c.Image(a.sheet.Region(32, 48, 32, 32).Tinted(frameloop.White.Fade(0.6)), x-16, viewHeight-38, 32, 32)
	a.sprite(c, sprite, vec{x, viewHeight - 14}, 1, frameloop.White)
}

// write centres a line of text, with a shadow. The font is sharp at whole scales.
func (a *art) write(c *frameloop.Canvas, text string, x, baseline, scale float64, ink frameloop.Color) {
	style := frameloop.TextStyle{Family: a.font, Size: 8 * scale, Align: frameloop.AlignCenter, Baseline: frameloop.BaselineAlphabetic}
	c.Text(text, x, baseline+scale, style, frameloop.Black)
	c.Text(text, x, baseline, style, ink)
}

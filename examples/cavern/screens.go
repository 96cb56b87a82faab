package main

import (
	"strconv"

	"github.com/frameloop/frameloop"
)

func (g *game) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	w, a, v := g.world, &g.art, viewOf(g.env)
	c.Clear(dark)
	c.Snap(true) // or the backdrop would show seams as it scrolls
	g.drawWorld(c, f, v)

	gems := strconv.Itoa(w.gems) + " of " + strconv.Itoa(w.level.count(gem)) + " gems"
	switch {
	case f.Paused:
		a.card(c, v, "Paused", "To go on: P, pad Start or a tap")
	case !g.begun:
		a.card(c, v, "CAVERN", "Climb to the daylight. Move or tap to begin.", "Run: arrows, A, D, pad stick or left thumb",
			"Jump: Space, Up, W, pad A or right thumb", "P pauses, M mutes, F fills the screen")
	case w.escaped:
		a.card(c, v, "Daylight!", "You found "+gems+".", "To play again: Space, pad A or a tap")
	default:
		a.write(c, gems, v.left+76, v.top+15, 1, frameloop.White)
		for i := range w.hearts {
			a.sprite(c, heartSprite, vec{v.left + 11 + 10*float64(i), v.top + 20}, 1, frameloop.White)
		}
		if g.touchControls {
			a.button(c, leftSprite, v.leftButtonEnd()-20, v.bottom)
			a.button(c, rightSprite, v.leftButtonEnd()+20, v.bottom)
			a.button(c, upSprite, v.right-22, v.bottom)
		}
	}
	g.drawCornerButtons(c, v)
}

// card draws a heading above the hero, and lines of text below.
func (a *art) card(c *frameloop.Canvas, v view, heading string, lines ...string) {
	const lineHeight = 12
	a.write(c, heading, v.middle(), v.floor()-44, 3, amber)
	c.FillRect(0, v.floor()+8, v.width, lineHeight*float64(len(lines))+8, dark.Fade(0.85))
	for i, line := range lines {
		a.write(c, line, v.middle(), v.floor()+21+lineHeight*float64(i), 1, frameloop.White)
	}
}

func (a *art) button(c *frameloop.Canvas, sprite int, x, bottom float64) {
	c.Image(a.sheet.Region(32, 48, 32, 32).Tinted(frameloop.White.Fade(0.6)), x-16, bottom-38, 32, 32)
	a.sprite(c, sprite, vec{x, bottom - 14}, 1, frameloop.White)
}

// An icon is rows of pixels.
type icon []string

var (
	pauseIcon      = icon{" ##  ## ", " ##  ## ", " ##  ## ", " ##  ## ", " ##  ## ", " ##  ## ", " ##  ## ", " ##  ## "}
	fullscreenIcon = icon{"###  ###", "#      #", "#      #", "", "", "#      #", "#      #", "###  ###"}
	soundIcon      = icon{"   #   #", "  ##    #", "#### #  #", "####  # #", "####  # #", "#### #  #", "  ##    #", "   #   #"}
	mutedIcon      = icon{"   #", "  ##", "#### #  #", "####  ##", "####  ##", "#### #  #", "  ##", "   #"}
)

func (g *game) drawCornerButtons(c *frameloop.Canvas, v view) {
	pauseIcon.draw(c, pauseButton, v)
	fullscreenIcon.draw(c, fullscreenButton, v)
	if g.world.sounds.muted {
		mutedIcon.draw(c, muteButton, v)
	} else {
		soundIcon.draw(c, muteButton, v)
	}
}

func (i icon) draw(c *frameloop.Canvas, on cornerButton, v view) {
	for y, row := range i {
		for x, pixel := range row {
			if pixel == '#' {
				c.FillRect(on.left(v)+8+float64(x), v.top+8+float64(y), 1, 1, frameloop.White.Fade(0.8))
			}
		}
	}
}

// write centres a line of text, with a shadow. The font is sharp at whole scales.
func (a *art) write(c *frameloop.Canvas, text string, x, baseline, scale float64, ink frameloop.Color) {
	style := frameloop.TextStyle{Family: a.font, Size: 8 * scale, Align: frameloop.AlignCenter, Baseline: frameloop.BaselineAlphabetic}
	c.Text(text, x, baseline+scale, style, frameloop.Black)
	c.Text(text, x, baseline, style, ink)
}

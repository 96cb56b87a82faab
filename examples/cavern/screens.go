package main

import (
	"slices"
	"strconv"
	"strings"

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
		a.card(c, v, "CAVERN", "Move or tap to climb to the daylight", "Run: arrows, A, D, pad stick or left thumb",
			"Jump: Space, Up, W, pad A or right thumb", "P pauses, M mutes, F fills the screen")
	case w.escaped:
		a.card(c, v, "Daylight!", "You found "+gems+".", "To play again: Space, pad A or a tap")
	default:
		a.status(c, v, w.hearts, gems)
		if g.touchControls {
			a.button(c, v, leftSprite, v.leftButtonEnd()-20*v.zoom())
			a.button(c, v, rightSprite, v.leftButtonEnd()+20*v.zoom())
			a.button(c, v, upSprite, v.right-22*v.zoom())
		}
	}
	g.drawCornerButtons(c, v)
}

// zoomAt moves the origin to a point, and zooms in there until Restore.
func zoomAt(c *frameloop.Canvas, v view, x, y float64) {
	c.Save()
	c.Translate(x, y)
	c.Scale(v.zoom(), v.zoom())
}

func (a *art) status(c *frameloop.Canvas, v view, hearts int, gems string) {
	zoomAt(c, v, v.left, v.top)
	for i := range hearts {
		a.sprite(c, heartSprite, vec{11 + 10*float64(i), 20}, 1, frameloop.White)
	}
	at := vec{76, 15}
	if v.zoom() > 1 { // the corner buttons leave no room beside the hearts
		at = vec{38, 32}
	}
	a.write(c, gems, at.x, at.y, 1, frameloop.White)
	c.Restore()
}

// card draws a heading above the hero, and lines of text below.
func (a *art) card(c *frameloop.Canvas, v view, heading string, lines ...string) {
	const lineHeight = 12
	a.write(c, heading, v.middle(), v.floor()-44, 3, amber)
	width := (v.right - v.left) / v.zoom()
	lines = slices.Collect(c.WrapText(strings.Join(lines, "\n"), width-8, frameloop.TextStyle{Family: a.font, Size: 8}))
	height := lineHeight*float64(len(lines)) + 8
	zoomAt(c, v, v.middle(), min(v.floor()+8, v.bottom-height*v.zoom()))
	c.FillRect(-v.width, 0, 2*v.width, height, dark.Fade(0.85))
	for i, line := range lines {
		a.write(c, line, 0, 13+lineHeight*float64(i), 1, frameloop.White)
	}
	c.Restore()
}

func (a *art) button(c *frameloop.Canvas, v view, sprite int, x float64) {
	zoomAt(c, v, x, v.bottom)
	c.Image(a.sheet.Region(32, 48, 32, 32).Tinted(frameloop.White.Fade(0.6)), -16, -38, 32, 32)
	a.sprite(c, sprite, vec{0, -14}, 1, frameloop.White)
	c.Restore()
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
	zoomAt(c, v, on.left(v), v.top)
	defer c.Restore()
	for y, row := range i {
		for x, pixel := range row {
			if pixel == '#' {
				c.FillRect(8+float64(x), 8+float64(y), 1, 1, frameloop.White.Fade(0.8))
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

package main

import (
	"math"
	"strconv"

	"github.com/frameloop/frameloop"
)

func (g *game) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	c.Clear(night)
	g.drawWorld(c, f)
	switch {
	case f.Paused && g.menu.showRules:
		g.drawRules(c, "How to play", backPrompt)
	case f.Paused:
		dimWithHeading(c, "Paused", 150)
		g.drawMenu(c)
	case g.phase == title:
		g.drawRules(c, "Lantern", beginPrompt)
		if g.best > 0 {
			centred(c, "Best "+strconv.Itoa(g.best), 114, 20, frameloop.White.Fade(0.75))
		}
	case g.phase == over:
		dimWithHeading(c, overHeading, 150)
		centred(c, "Score "+strconv.Itoa(g.world.score), 236, 30, frameloop.White)
		centred(c, "Best "+strconv.Itoa(g.best), 280, 22, frameloop.White)
		if g.canRestart {
			centred(c, againPrompt, 350, 22, amber)
		}
	default:
		g.drawScore(c)
	}
	g.drawCornerButtons(c, f.Paused)
}

// These are both shown and spoken.
const (
	steeringHelp = "Steer with the arrows, a pad or a finger."
	keysHelp     = "P pauses, M mutes, F fills the screen."
	beginPrompt  = "Steer, or tap, to begin"
	backPrompt   = "Space, or tap, to go back"
	againPrompt  = "Space, or tap, to play again"
	overHeading  = "Your light went out"
)

var rules = []struct {
	cell  int
	lines []string
}{
	{fireflyCell, []string{"Touch fireflies, and they follow", "you in a line: your tail."}},
	{shrineCell, []string{"Lead them to the shrine to feed", "your light. Bring many at once:", "3 earn 3 × 3 = 9 points, 10 earn 100."}},
	{batCell, []string{"A bat scatters any tail that it", "crosses. Its bite costs light."}},
}

func (g *game) drawRules(c *frameloop.Canvas, heading, prompt string) {
	const lineHeight = 27
	dimWithHeading(c, heading, 64)
	y := 156.0
	for _, rule := range rules {
		g.art.sprite(c, rule.cell, vec{62, y + lineHeight*float64(len(rule.lines))/2}, 54, 0)
		for _, line := range rule.lines {
			c.Text(line, 106, y, frameloop.TextStyle{Size: 20}, frameloop.White)
			y += lineHeight
		}
		y += 22
	}
	centred(c, steeringHelp, 424, 20, frameloop.White.Fade(0.75))
	centred(c, keysHelp, 452, 20, frameloop.White.Fade(0.75))
	centred(c, prompt, 504, 22, amber) // index.html puts the element's own Play button below this
}

func (g *game) drawScore(c *frameloop.Canvas) {
	w := g.world
	score, style := strconv.Itoa(w.score), frameloop.TextStyle{Size: 30, Bold: true}
	c.Text(score, 16, 12, style, frameloop.White)
	if n := len(w.tail); n > 0 {
		c.Text("+"+strconv.Itoa(n*n), 26+c.TextWidth(score, style), 18, frameloop.TextStyle{Size: 22}, lime)
	}
	barWidth := muteButton.x - 28
	color := amber
	if w.lightSeconds < fullLight/4 {
		color = ember
	}
	c.FillRect(16, 48, barWidth*w.lightSeconds/fullLight, 10, color)
	c.StrokeRect(16, 48, barWidth, 10, 1, frameloop.White.Fade(0.5))
}

func (g *game) drawCornerButtons(c *frameloop.Canvas, paused bool) {
	switch {
	case paused:
		var play frameloop.Path
		play.MoveTo(pauseButton.x+16, 20)
		play.LineTo(pauseButton.x+38, 32)
		play.LineTo(pauseButton.x+16, 44)
		c.FillPath(&play, iconInk)
	case g.phase == playing:
		c.FillRect(pauseButton.x+15, 20, 8, 24, iconInk)
		c.FillRect(pauseButton.x+29, 20, 8, 24, iconInk)
	}

	c.Save()
	c.Translate(muteButton.x+24, 32)
	c.FillPath(&g.art.speaker, iconInk)
	if g.sounds.muted {
		c.Line(6, -5, 16, 5, 2.5, ember)
		c.Line(6, 5, 16, -5, 2.5, ember)
	} else {
		c.StrokePath(&g.art.waves, 2.5, iconInk)
	}
	c.Restore()

	c.Save()
	c.Translate(fullscreenButton.x+26, 32)
	for range 4 {
		c.FillRect(-12, -12, 9, 3, iconInk)
		c.FillRect(-12, -9, 3, 6, iconInk)
		c.Rotate(math.Pi / 2)
	}
	c.Restore()
}

func (g *game) drawMenu(c *frameloop.Canvas) {
	style := frameloop.TextStyle{Size: 24, Bold: true, Align: frameloop.AlignCenter, Baseline: frameloop.BaselineMiddle}
	for i, item := range menuItems {
		box, ink := menuButton(i), frameloop.White
		if i == g.menu.choice {
			c.FillRect(box.x, box.y, box.width, box.height, amber)
			ink = night
		}
		c.StrokeRect(box.x, box.y, box.width, box.height, 2, amber)
		c.Text(item.label, box.x+box.width/2, box.y+box.height/2, style, ink)
	}
	centred(c, "P resumes", 484, 20, frameloop.White.Fade(0.75))
}

func dimWithHeading(c *frameloop.Canvas, heading string, y float64) {
	c.FillRect(0, 0, width, height, night.Fade(0.8))
	c.Text(heading, width/2, y, frameloop.TextStyle{Family: "Georgia, serif", Size: 42, Bold: true, Align: frameloop.AlignCenter}, amber)
}

func centred(c *frameloop.Canvas, text string, y, size float64, color frameloop.Color) {
	c.Text(text, width/2, y, frameloop.TextStyle{Size: size, Align: frameloop.AlignCenter}, color)
}

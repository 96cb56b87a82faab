package main

import (
	"math"
	"strconv"

	"github.com/frameloop/frameloop"
)

// help names the controls of each device.
var help = [...]struct{ steer, pulse, others, confirm, yes, no string }{
	frameloop.DeviceKeyboard: {"Arrows or WASD steer", "Space sends a pulse", "P pauses, M mutes, F fills the screen", "Press Space", " (Enter)", " (Esc)"},
	frameloop.DeviceTouch:    {"Drag anywhere to steer", "A second finger sends a pulse", "", "Tap", "", ""},
	frameloop.DevicePad:      {"The left stick steers", "A sends a pulse", "Start pauses, Select mutes", "Press A", " (A)", " (B)"},
}

// A card is lines of text down the middle of the view.
type card struct {
	*frameloop.Canvas
	middle vec
}

func (c card) line(y, size float64, color frameloop.Color, text string) {
	outlined(c.Canvas, text, c.middle.plus(vec{0, y}), size, color)
}

func (c card) paragraph(y float64, text string) {
	for line := range c.WrapText(text, minSide-80, font(20)) {
		c.line(y, 20, frameloop.White, line)
		y += 28
	}
}

func (c card) box(b button, color frameloop.Color) {
	var path frameloop.Path
	path.RoundRect(b.at.x-b.half.x, b.at.y-b.half.y, 2*b.half.x, 2*b.half.y, 14)
	c.FillPath(&path, color)
}

func (c card) panel() { c.box(button{c.middle, vec{240, 190}}, night.Fade(0.85)) }

func (g *game) drawScreen(canvas *frameloop.Canvas, f frameloop.Frame) {
	v := viewOf(g.env)
	c := card{canvas, v.middle()}
	switch {
	case g.screen == loading && g.board.ticket != "": // for a frame or two, as the title has loaded the files
	case g.screen == waiting && g.takesChoices():
		c.panel()
		c.paragraph(-60, g.board.ticketNews())
		g.drawChoices(c, v, "Try again", "Play anyway")
	case g.screen == playing:
		g.drawStatus(canvas, v)
		if f.Paused && g.paused {
			c.line(-90, 48, frameloop.White, "Paused")
			c.line(70, 24, ice, help[g.device].confirm+" to go on")
		}
	case g.screen == ending:
		g.drawEnding(c, v)
	default:
		g.drawTitle(c)
	}
	g.drawSwitches(canvas, v)
}

// drawTitle asks the files, and not the screen. Under reduced motion, no tick runs before the player's first tap.
func (g *game) drawTitle(c card) {
	words := help[g.device]
	c.line(-110, 84, mite.color, "SWARM")
	if g.files.Err() != nil { // the console has the cause
		c.paragraph(-10, "Part of the game did not arrive. Check your connection, or reload the page.")
		c.line(130, 26, ice, words.confirm+" to try again")
		return
	}
	c.line(-40, 22, frameloop.White, "Hold out for "+strconv.Itoa(roundSeconds)+" seconds")
	for i, text := range [...]string{words.steer, words.pulse, words.others} {
		c.line(30*float64(i), 20, frameloop.White.Fade(0.75), text)
	}
	switch {
	case !g.files.Ready():
		c.line(120, 24, ice, "Loading")
		c.FillRect(c.middle.x-150, c.middle.y+145, 300, 10, grid)
		c.FillRect(c.middle.x-150, c.middle.y+145, 300*g.files.Progress(), 10, ice)
	case g.screen != waiting:
		c.line(120, 26, ice, words.confirm+" to begin")
	}
}

func (g *game) drawSwitches(c *frameloop.Canvas, v view) {
	at := v.fullscreenButton().at
	var icons frameloop.Path
	for _, corner := range [...]vec{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
		icons.MoveTo(at.x+4*corner.x, at.y+11*corner.y)
		icons.LineTo(at.x+11*corner.x, at.y+11*corner.y)
		icons.LineTo(at.x+11*corner.x, at.y+4*corner.y)
	}
	at = v.muteButton().at
	icons.MoveTo(at.x-13, at.y-4)
	for _, to := range [...]vec{{-8, -4}, {0, -10}, {0, 10}, {-8, 4}, {-13, 4}} {
		icons.LineTo(at.x+to.x, at.y+to.y)
	}
	icons.Close()
	if g.effects.muted {
		for _, y := range [...]float64{-5, 5} {
			icons.MoveTo(at.x+6, at.y+y)
			icons.LineTo(at.x+16, at.y-y)
		}
	} else {
		icons.MoveTo(at.x+7, at.y-8)
		icons.QuadTo(at.x+15, at.y, at.x+7, at.y+8)
	}
	c.StrokePath(&icons, 3, frameloop.White)
}

func (g *game) drawChoices(c card, v view, yes, no string) {
	c.box(v.yesButton(), grid)
	c.box(v.noButton(), grid)
	outlined(c.Canvas, yes+help[g.device].yes, v.yesButton().at, 20, ice)
	outlined(c.Canvas, no+help[g.device].no, v.noButton().at, 20, ice)
}

func (g *game) drawStatus(c *frameloop.Canvas, v view) {
	w := g.world
	for i := range w.hearts {
		c.Sprite(g.art[shipSprite], v.left+28+30*float64(i), v.top+32, 0.45, 0.45, -math.Pi/2)
	}
	c.FillRect(v.left, v.top, (v.right-v.left)*(1-w.seconds/roundSeconds), 5, ice)
	pause := v.pauseButton().at
	c.FillRect(pause.x-10, pause.y-11, 7, 22, frameloop.White)
	c.FillRect(pause.x+3, pause.y-11, 7, 22, frameloop.White)
	if s := g.stick; s.held {
		c.StrokeCircle(s.base.x, s.base.y, stickRadius, 3, frameloop.White.Fade(0.4))
		c.FillCircle(s.base.x+s.tilt.x, s.base.y+s.tilt.y, 26, frameloop.White.Fade(0.5))
	}

	pulse, charge := v.pulseButton().at, min(1, 1-w.recharge/rechargeSeconds)
	var arc frameloop.Path
	arc.Arc(pulse.x, pulse.y, 44, -math.Pi/2, (2*charge-0.5)*math.Pi)
	c.FillCircle(pulse.x, pulse.y, 44, night.Fade(0.6))
	c.StrokePath(&arc, 6, ice)
	outlined(c, "Pulse", pulse, 20, ice.Fade(0.3+0.7*math.Floor(charge)))
	outlined(c, strconv.Itoa(w.score), vec{v.middle().x - 10, v.top + 36}, 36, frameloop.White)
}

func (g *game) drawEnding(c card, v view) {
	c.panel()
	if g.world.hearts > 0 {
		c.line(-140, 40, beetle.color, "You held out")
	} else {
		c.line(-140, 40, mite.color, "Overrun")
	}
	c.line(-80, 56, frameloop.White, strconv.Itoa(g.world.score))
	if !g.takesChoices() { // so a replay of the round ends on its score alone
		return
	}
	c.line(-34, 20, ice, "Your best is "+strconv.Itoa(g.best))
	b := &g.board
	if b.wantsName() {
		c.drawName(b.name)
		g.drawChoices(c, v, "Post", "Skip")
		return
	}
	c.paragraph(20, b.news())
	switch {
	case b.ticket == "" || b.hasVerdict():
		c.line(140, 24, ice, help[g.device].confirm+" to play again")
	case !b.posting():
		g.drawChoices(c, v, "Try again", "Play again")
	}
}

func (c card) drawName(name string) {
	const size, width = 22, 400
	c.box(button{c.middle.plus(vec{0, 40}), vec{width/2 + 10, 26}}, floor)
	if name == "" {
		c.line(40, size, frameloop.White.Fade(0.5), "Type your name")
		return
	}
	name += "|"
	c.line(40, size*min(1, width/c.TextWidth(name, font(size))), frameloop.White, name)
}

package main

import (
	"math"
	"strconv"

	"github.com/frameloop/frameloop"
)

// help says how to steer, to pulse and to go on, for each device.
var help = [...]struct{ steer, pulse, confirm string }{
	frameloop.DeviceKeyboard: {"Arrows or WASD steer", "Space sends a pulse", "Press Space"},
	frameloop.DeviceTouch:    {"Drag anywhere to steer", "A second finger sends a pulse", "Tap"},
	frameloop.DevicePad:      {"The left stick steers", "A sends a pulse", "Press A"},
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
	for line := range c.WrapText(text, minSide-80, frameloop.TextStyle{Family: "system-ui, sans-serif", Size: 20, Bold: true}) {
		c.line(y, 20, frameloop.White, line)
		y += 28
	}
}

func (c card) box(b button, color frameloop.Color) {
	var path frameloop.Path
	path.RoundRect(b.at.x-b.half.x, b.at.y-b.half.y, 2*b.half.x, 2*b.half.y, 14)
	c.FillPath(&path, color)
}

func (g *game) drawScreen(canvas *frameloop.Canvas, f frameloop.Frame) {
	v, words := viewOf(g.env), help[g.device]
	c := card{canvas, v.middle()}
	switch {
	case g.screen == loading && g.files.Err() != nil:
		c.paragraph(-80, g.files.Err().Error())
		c.line(130, 24, ice, words.confirm+" to try again")
	case g.screen == loading:
		c.line(-30, 24, ice, "Loading")
		c.FillRect(c.middle.x-150, c.middle.y, 300, 10, grid)
		c.FillRect(c.middle.x-150, c.middle.y, 300*g.files.Progress(), 10, ice)
	case g.screen == title:
		c.line(-90, 84, mite.color, "SWARM")
		c.line(-20, 22, frameloop.White, "Hold out for "+strconv.Itoa(roundSeconds)+" seconds")
		c.line(20, 20, frameloop.White.Fade(0.75), words.steer)
		c.line(50, 20, frameloop.White.Fade(0.75), words.pulse)
		c.line(110, 26, ice, words.confirm+" to begin")
	case g.screen == ending:
		g.drawEnding(c, v)
	default:
		g.drawStatus(canvas, v)
		if f.Paused {
			c.line(-90, 48, frameloop.White, "Paused")
			c.line(70, 24, ice, words.confirm+" to go on")
		}
	}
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
	outlined(c, strconv.Itoa(w.score), vec{v.middle().x, v.top + 36}, 36, frameloop.White)
}

func (g *game) drawEnding(c card, v view) {
	c.box(button{c.middle, vec{240, 190}}, night.Fade(0.85))
	if g.world.hearts > 0 {
		c.line(-140, 40, beetle.color, "You held out")
	} else {
		c.line(-140, 40, mite.color, "Overrun")
	}
	c.line(-80, 56, frameloop.White, strconv.Itoa(g.world.score))
	c.line(-34, 20, ice, "Your best is "+strconv.Itoa(g.best))
	if !g.board.wantsName() {
		c.paragraph(30, g.board.news())
		if !g.board.posting() {
			c.line(140, 24, ice, help[g.device].confirm+" to play again")
		}
		return
	}
	c.box(button{c.middle.plus(vec{0, 50}), vec{210, 26}}, floor)
	if name := string(g.board.name); name == "" {
		c.line(50, 22, frameloop.White.Fade(0.5), "Type your name")
	} else {
		c.line(50, 22, frameloop.White, name+"|")
	}
	keys := [...][2]string{frameloop.DeviceKeyboard: {" (Enter)", " (Esc)"}, frameloop.DevicePad: {" (A)", " (B)"}}[g.device]
	for i, b := range []button{v.postButton(), v.againButton()} {
		c.box(b, grid)
		outlined(c.Canvas, []string{"Post", "Skip"}[i]+keys[i], b.at, 22, ice)
	}
}

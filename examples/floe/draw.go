package main

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/frameloop/frameloop"
)

var (
	white, sea, deep = frameloop.White, frameloop.RGB(0x1673a8), frameloop.RGB(0x0a2547)
	ice, iceSide     = frameloop.RGB(0xcdeefb), frameloop.RGB(0x6fb7dc)
	amber            = frameloop.RGB(0xffb238)
)

var teams = [seats]struct {
	name  string
	color frameloop.Color
}{{"Red", frameloop.RGB(0xe8434f)}, {"Blue", frameloop.RGB(0x3563e9)}, {"Green", frameloop.RGB(0x11996b)}, {"Violet", frameloop.RGB(0xa24bd8)}}

// The outlines of a floe whose radius is 1, and of the mute button's speaker.
var floe, speaker = func() (floe, speaker frameloop.Path) {
	for i := range 26 {
		at := towards(2 * math.Pi * float64(i) / 26).times(1.01 + 0.02*math.Sin(float64(i*i)))
		floe.LineTo(at.x, at.y)
	}
	for _, at := range []vec{{-15, -5}, {-9, -5}, {0, -13}, {0, 13}, {-9, 5}, {-15, 5}} {
		speaker.LineTo(at.x, at.y)
	}
	return floe, speaker
}()

func (g *game) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	l := g.layout()
	g.drawSea(c, l.middle, g.seconds.At(f))
	if w, begun := g.match.World(); begun {
		c.Save()
		c.Translate(l.middle.x, l.middle.y)
		g.drawWorld(c, g.match.Frame(f), w) // the world's Smooth values count the match's ticks
		c.Restore()
		drawScores(c, l.scores, w)
	}
	heading, note := g.words()
	label(c, heading, l.middle.plus(vec{0, 28 - floeRadius}), min(96, 800/float64(len(heading)+1)))
	at := l.middle.plus(vec{0, floeRadius + 36})
	for line := range c.WrapText(note, 524, font(18)) {
		label(c, line, at, 18)
		at.y += 24
	}
	g.drawButtons(c, l)
}

func (g *game) drawSea(c *frameloop.Canvas, middle vec, seconds float64) {
	width, height := g.env.Size()
	var all frameloop.Path
	all.RoundRect(0, 0, width, height, 0)
	c.FillGradient(&all, frameloop.RadialGradient(middle.x, middle.y, 0.7*max(width, height), sea, deep))
	for i := range 60 {
		n := float64(i)
		x, y := math.Mod(n*math.Phi*(width+60)+9*seconds, width+60)-40, n/60*height
		c.FillRect(x, y, 16+math.Mod(n*7, 22), 3, white.Fade(0.09+0.08*math.Sin(n+1.3*seconds)))
	}
}

func (g *game) drawWorld(c *frameloop.Canvas, f frameloop.Frame, w *world) {
	radius := max(0, w.radius.At(f))
	layer := func(y, radius float64, colors ...frameloop.Color) {
		c.Save()
		c.Translate(0, y)
		c.Scale(radius, radius)
		c.FillGradient(&floe, frameloop.LinearGradient(-0.5, -1, 0.5, 1, colors...))
		c.Restore()
	}
	layer(12, radius+12+3*math.Sin(2*w.seconds), white.Fade(0.08), white.Fade(0.2))
	layer(14, radius, iceSide, iceSide)
	layer(0, radius, white, ice)
	for i := range 18 {
		if at := towards(2.4 * float64(i)).times(50 * math.Sqrt(float64(i+1))); at.length() < radius-24 {
			c.Line(at.x-9, at.y+4, at.x+9, at.y-4, 2, iceSide.Fade(0.35))
		}
	}
	order := []int{0, 1, 2, 3}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(w.penguins[a].y.Value(), w.penguins[b].y.Value()) })
	for _, seat := range order {
		if p := &w.penguins[seat]; p.inRound {
			c.Save()
			c.Translate(p.x.At(f), p.y.At(f))
			if p.present && !p.sunk && (g.room == "" || seat == g.match.Seat()) {
				label(c, "P"+strconv.Itoa(seat+1), vec{0, -56}, 18)
			}
			drawPenguin(c, p, teams[seat].color, w.seconds, seat == w.winner)
			c.Restore()
		}
	}
	c.StrokeCircle(w.bumpAt.x, w.bumpAt.y-8, 50-160*w.bumpSeconds, 32*w.bumpSeconds, amber)
}

func drawPenguin(c *frameloop.Canvas, p *penguin, color frameloop.Color, seconds float64, cheers bool) {
	look := p.facing.times(5)
	if p.sunk {
		c.StrokeCircle(0, 0, 20+50*p.sunkSeconds, 8*(1-p.sunkSeconds), white.Fade(0.7))
		c.StrokeCircle(0, 0, 30*p.sunkSeconds, 5*(1.4-p.sunkSeconds), white.Fade(0.7))
		scale := max(0, 1-2*p.sunkSeconds)
		c.Scale(scale, scale)
	} else {
		c.FillCircle(0, 5, bodySize, deep.Fade(0.14))
		c.StrokeCircle(0, 5, bodySize+4, 3, color.Fade(0.6*(1-math.Ceil(p.rest/restSeconds)))) // it can dash
	}
	if cheers {
		c.Translate(0, -16*math.Abs(math.Sin(8*seconds)))
	}
	c.Rotate(p.speed.x/1200 + math.Sin(16*seconds)*min(0.1, p.speed.length()/1500))
	for _, side := range []float64{-1, 1} {
		c.FillCircle(9*side, 15, 6, amber)
		c.Line(17*side, -10, 29*side, 4-p.speed.length()/25, 7, color)
	}
	c.FillCircle(0, -4, bodySize, color)
	c.FillCircle(0, -23, 16, color)
	c.FillCircle(look.x, 0, 14, white)
	for _, side := range []float64{-1, 1} {
		c.FillCircle(look.x+6*side, -25, 6.5, white)
		c.FillCircle(1.4*look.x+6*side, -25+0.5*look.y, 3, deep)
	}
	c.FillCircle(1.5*look.x, -17, 4.5, amber)
}

func drawScores(c *frameloop.Canvas, corner vec, w *world) {
	for seat, p := range w.penguins {
		if x, y := corner.x+12+96*float64(seat), corner.y-28; p.inRound || p.present {
			pill(c, button{vec{x + 44, y}, vec{44, 18}}, teams[seat].color)
			label(c, strconv.Itoa(seat+1), vec{x + 17, y + 1}, 16)
			for win := range winsNeeded {
				c.StrokeCircle(x+38+17*float64(win), y, 5, 2, white)
			}
			for win := range p.wins {
				c.FillCircle(x+38+17*float64(win), y, 6, white)
			}
		}
	}
}

func (g *game) drawButtons(c *frameloop.Canvas, l layout) {
	draw := func(b button, text, key, padButton string) {
		pill(c, button{b.at, b.half.minus(vec{6, 12})}, deep.Fade(0.7))
		hint := map[frameloop.Device]string{frameloop.DeviceKeyboard: " (" + key + ")", frameloop.DevicePad: " (" + padButton + ")"}[g.device]
		c.Text(text+hint, b.at.x, b.at.y+1, font(18), white)
	}
	if g.match.Err() != nil {
		draw(l.invite, "Try again", "I", "Y")
	} else {
		draw(l.invite, "Invite online", "I", "Y")
	}
	if !g.onTitle() {
		draw(l.leave, "Leave", "L", "Start")
	}
	if g.device == frameloop.DeviceTouch {
		c.FillCircle(l.dash.at.x, l.dash.at.y, 56, white.Fade(0.25))
		label(c, "Dash", l.dash.at, 22)
	}
	if s := g.stick; s.held {
		c.StrokeCircle(s.base.x, s.base.y, stickRadius, 3, iceSide)
		c.FillCircle(s.base.x+s.tilt.x, s.base.y+s.tilt.y, 24, iceSide.Fade(0.7))
	}

	c.Translate(l.mute.at.x, l.mute.at.y)
	c.FillPath(&speaker, white)
	if g.muted {
		c.Line(-16, 14, 14, -14, 4, amber)
	} else {
		c.FillRect(5, -5, 3, 10, white)
		c.FillRect(12, -10, 3, 20, white)
	}
	c.Translate(l.fullscreen.at.x-l.mute.at.x, 0)
	for range 4 {
		c.FillRect(-13, -13, 10, 3, white)
		c.FillRect(-13, -10, 3, 7, white)
		c.Rotate(math.Pi / 2)
	}
}

func pill(c *frameloop.Canvas, b button, color frameloop.Color) {
	var outline frameloop.Path
	outline.RoundRect(b.at.x-b.half.x, b.at.y-b.half.y, 2*b.half.x, 2*b.half.y, b.half.y)
	c.FillPath(&outline, color)
}

func font(size float64) frameloop.TextStyle {
	return frameloop.TextStyle{Family: "ui-rounded, Arial, sans-serif", Size: size, Bold: true, Align: frameloop.AlignCenter, Baseline: frameloop.BaselineMiddle}
}

// label has an outline, so that it shows on both ice and sea.
func label(c *frameloop.Canvas, text string, at vec, size float64) {
	c.StrokeText(text, at.x, at.y, 3+size/8, font(size), deep)
	c.Text(text, at.x, at.y, font(size), white)
}

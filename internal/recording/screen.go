package recording

import (
	"github.com/frameloop/frameloop/internal/options"
	"github.com/frameloop/frameloop/internal/world"
)

// This file writes and reads the lines that say how a scene is shown.

func (r *Recorder) addScreen(c *world.Change) {
	switch c.Kind {
	case world.Shown:
		r.line("screen").numbers(c.Width, c.Height)
	case world.Covered:
		r.line("safe").numbers(c.Insets.Left, c.Insets.Top, c.Insets.Right, c.Insets.Bottom)
	case world.Fullscreen:
		r.line("fullscreen").flag(c.On)
	case world.Locked:
		r.line("locked").flag(c.On)
	}
}

func (r *Recorder) flag(on bool) {
	if on {
		r.numbers(1)
	} else {
		r.numbers(0)
	}
}

func (p *Replayer) playScreen(w World) bool {
	side := func() float64 { return float64(p.whole(1, options.MaxPixelsASide)) }
	inset := func() float64 { return p.between(0, options.MaxPixelsASide) }
	switch p.lines.verb {
	case "screen":
		give(w, world.Change{Kind: world.Shown, Width: side(), Height: side()})
	case "safe":
		give(w, world.Change{Kind: world.Covered, Insets: world.Insets{Left: inset(), Top: inset(), Right: inset(), Bottom: inset()}})
	case "fullscreen":
		give(w, world.Change{Kind: world.Fullscreen, On: p.whole(0, 1) == 1})
	case "locked":
		give(w, world.Change{Kind: world.Locked, On: p.whole(0, 1) == 1})
	default:
		return false
	}
	return true
}

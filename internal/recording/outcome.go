package recording

import (
	"math"

	"github.com/frameloop/frameloop/internal/world"
)

// This file writes and reads the lines that say how a load, a request or a task has ended.

func (r *Recorder) addOutcome(c *world.Change) {
	switch {
	case c.Kind == world.Loaded:
		r.line("loaded").word(c.Name)
	case c.Kind == world.Returned:
		r.line("returned").numbers(float64(c.Number))
	case c.Text == nil:
		r.line("answer").numbers(float64(c.Number), float64(c.Status)).word(c.Body)
	default:
		r.line("unanswered").numbers(float64(c.Number))
	}
	if c.Text != nil {
		r.word(*c.Text)
	}
}

func (p *Replayer) playOutcome(w World) bool {
	const highestStatus = 999
	number := func() int { return int(p.whole(1, math.MaxInt32)) }
	switch p.lines.verb {
	case "loaded":
		c := world.Change{Kind: world.Loaded, Name: p.word()}
		if p.lines.more() {
			c.Text = new(p.word())
		}
		p.tooEarly = give(w, c) == world.TooEarly
	case "answer":
		give(w, world.Change{Kind: world.Answered, Number: number(), Status: int(p.whole(1, highestStatus)), Body: p.word()})
	case "unanswered":
		give(w, world.Change{Kind: world.Answered, Number: number(), Text: new(p.word())})
	case "returned":
		give(w, world.Change{Kind: world.Returned, Number: number()})
	default:
		return false
	}
	return true
}

// PlayLoads gives the world all up to the last load that ended before the next tick. It reports false if the
// world still lacks the files of one; call it again when they have come. Only then may BeforeTick follow.
func (p *Replayer) PlayLoads(w World) (arrived bool) {
	for last := p.lastLoad(); !p.ended && p.lines.number <= last; {
		line := p.lines
		p.playLine(w)
		if p.tooEarly {
			p.lines, p.tooEarly = line, false
			return false
		}
	}
	return true
}

// lastLoad returns the number of the last line before the next tick that ends a load, or 0.
func (p *Replayer) lastLoad() (number int) {
	if p.version < versionOf("loaded") {
		return 0
	}
	ahead := p.lines
	for more := !p.ended; more && ahead.tick == int64(p.Tick); more = ahead.next() {
		if ahead.verb == "loaded" {
			number = ahead.number
		}
	}
	return number
}

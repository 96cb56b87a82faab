package recording

import (
	"math"
	"strconv"
	"time"

	"github.com/frameloop/frameloop/internal/options"
	"github.com/frameloop/frameloop/internal/text/percent"
	"github.com/frameloop/frameloop/internal/text/suggest"
	"github.com/frameloop/frameloop/internal/world"
	"github.com/frameloop/frameloop/internal/world/params"
)

// playLine does what the current line says, and goes on to the next. With no world, it only checks it.
func (p *Replayer) playLine(w World) {
	var known bool
	switch {
	case versionOf(p.lines.verb) > p.version:
	case p.lines.tick == beforeBuild:
		known = p.playOrigin() || p.playSaves(w) || p.playScreen(w)
	default:
		known = p.playChange(w) || p.playInput() || p.playPace() || p.playSaves(w) || p.playScreen(w) || p.playOutcome(w) || p.playCheck(w)
	}
	if !known {
		p.fail(suggest.Quote(p.lines.verb) + " is not valid there" + damaged)
	}
	p.nextLine()
}

// Each of the methods that follow reports false if the line is not one of its own.

func (p *Replayer) playOrigin() bool {
	switch o := &p.Origin; p.lines.verb {
	case "scene":
		p.Scene, p.SceneLine = p.word(), p.lines.number
	case "seed":
		o.Seed = p.seed()
	case "size":
		o.Width, o.Height = p.side(), p.side()
	case "param":
		name, value := p.word(), params.Value{Text: p.word()}
		if p.lines.more() {
			value.LastGood = p.word()
		}
		o.Params[name] = value
	default:
		return false
	}
	return true
}

func (p *Replayer) playChange(w World) bool {
	var c world.Change
	switch p.lines.verb {
	case "menu":
		c.Kind, c.Input = world.Menu, p.input
		defer carryOver(&p.input)
	case "pause":
		c.Kind = world.Pause
	case "resume":
		c.Kind = world.Resume
	case "seed":
		c.Kind, c.Seed = world.Reseed, p.seed()
	case "size":
		c.Kind, c.Width, c.Height = world.Resize, p.side(), p.side()
	case "param":
		c.Kind, c.Name = world.Param, p.word()
		if p.lines.more() {
			c.Text = new(p.word())
		}
	default:
		return false
	}
	give(w, c)
	return true
}

// give applies a change, unless the line is only being checked.
func give(w World, c world.Change) world.Impact {
	if w == nil {
		return world.NoImpact
	}
	return w.Apply(new(c))
}

func (p *Replayer) playPace() bool {
	switch p.lines.verb {
	case "rate":
		p.tickRate, p.length = p.between(1, options.MaxTickRate), 0
	case "step":
		p.tickRate, p.length = 0, time.Duration(p.whole(1, int64(maxLength)))
	default:
		return false
	}
	return true
}

func (p *Replayer) playSaves(w World) bool {
	switch p.lines.verb {
	case "saved":
		c := world.Change{Kind: world.Stored, Name: p.word()}
		if p.lines.more() {
			c.Saved = world.Saved{Text: p.word(), Found: true}
		}
		give(w, c)
	case "refused":
		give(w, world.Change{Kind: world.Refused, Number: int(p.whole(1, math.MaxInt32)), Text: new(p.word())})
	default:
		return false
	}
	return true
}

func (p *Replayer) playCheck(w World) bool {
	switch p.lines.verb {
	case "values":
		for p.lines.more() && p.fault == "" {
			p.readValue()
		}
		if w != nil {
			p.compare(w.Values())
		}
	case "end":
		p.ended = true
	default:
		return false
	}
	return true
}

func (p *Replayer) readValue() {
	name := p.name()
	if ahead := p.lines.line; ahead.take() == goneWord {
		p.lines.line = ahead
		delete(p.values, name)
		return
	}
	p.values[name] = p.number()
	if len(p.values) > maxValues {
		p.fail("there are over " + strconv.Itoa(maxValues) + " values" + damaged)
	}
}

// The methods that take a word give a harmless one after a fault, and only the first fault is kept.

func (p *Replayer) fail(fault string) {
	if p.fault == "" {
		p.fault = fault
	}
}

func (p *Replayer) take() string {
	word := p.lines.take()
	if word == "" {
		p.fail("something is missing from it" + damaged)
	}
	return word
}

func (p *Replayer) word() string {
	word := p.take()
	if word == emptyWord {
		return ""
	}
	return percent.Unescape(word)
}

func (p *Replayer) name() string {
	name := p.word()
	if len(name) > maxName {
		p.fail("a name has over " + strconv.Itoa(maxName) + " bytes" + damaged)
	}
	return name
}

func (p *Replayer) number() float64 {
	word := p.take()
	n, ok := parseNumber(word)
	if !ok {
		p.fail(suggest.Quote(word) + " is not a number" + damaged)
	}
	return n
}

func (p *Replayer) between(lowest, highest float64) float64 {
	n := p.number()
	if !(lowest <= n && n <= highest) {
		p.fail("its number" + string(appendNumber(nil, n)) + " is out of range" + damaged)
		return lowest
	}
	return n
}

func (p *Replayer) whole(lowest, highest int64) int64 {
	n := p.between(float64(lowest), float64(highest))
	if n != math.Trunc(n) {
		p.fail("its number" + string(appendNumber(nil, n)) + " has a fraction" + damaged)
	}
	return int64(n)
}

func (p *Replayer) seed() uint32 { return uint32(p.whole(0, math.MaxUint32)) }

// side is a width or a height, or 0 for the scene's own.
func (p *Replayer) side() float64 {
	n := p.between(0, options.MaxSize)
	if 0 < n && n < 1 {
		p.fail("a size is below 1" + damaged)
	}
	return n
}

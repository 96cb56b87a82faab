package recording

import (
	"strconv"
	"time"

	"github.com/frameloop/frameloop/internal/options"
	"github.com/frameloop/frameloop/internal/text/suggest"
	"github.com/frameloop/frameloop/internal/world"
	"github.com/frameloop/frameloop/internal/world/params"
)

// playLine does what the current line says, and goes on to the next. With no world, it only checks it.
func (p *Replayer) playLine(w World) {
	var known bool
	if p.lines.tick == beforeBuild {
		known = p.playOrigin() || p.playKind(w)
	} else {
		known = p.playKind(w) || p.playPace() || p.playCheck(w)
	}
	if !known {
		p.fail(suggest.Quote(p.lines.verb) + " is not valid there" + damaged)
	}
	p.nextLine()
}

// Each of the methods that follow reports false if the line is not one of its own.

func (p *Replayer) playKind(w World) bool {
	k := kindByVerb[p.lines.verb]
	if k == nil || k.since > p.Version || p.lines.tick == beforeBuild && !k.atTop {
		return false
	}
	c, isInput := &p.next, k.catchUp != nil
	if !isInput {
		c = &world.Change{Kind: k.change, Input: p.next.Input}
	}
	k.words(words{from: &p.reader}, c)
	if p.Judge != nil {
		p.Judge(k.verb, k.rule, c)
	}
	if !isInput && w != nil {
		p.tooEarly = w.Apply(c) == world.TooEarly
	}
	if k.change == world.Menu {
		carryOver(&p.next.Input)
	}
	return true
}

func (p *Replayer) playOrigin() bool {
	switch o := &p.Origin; p.lines.verb {
	case "scene":
		p.Scene, p.SceneLine = p.word(), p.lines.number
	case "seed":
		o.Seed = p.seed()
	case "size":
		o.Width, o.Height = p.side(), p.side()
	case paramVerb:
		name, value := p.name(), params.Value{Text: p.text()}
		if p.lines.more() {
			value.LastGood = p.text()
		}
		o.Params[name] = value
	default:
		return false
	}
	return true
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
	name := p.short(p.name())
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

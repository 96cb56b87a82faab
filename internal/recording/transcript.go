package recording

import (
	"time"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/world"
)

// A transcript turns changes into lines.
type transcript struct {
	out writer

	// A Replayer has these from the lines so far, so only what differs needs a line.
	known    world.Change // has the input
	tickRate float64
	length   time.Duration
}

// add writes a change, with as much of its input as the scene has asked about.
func (t *transcript) add(c *world.Change, in *input.Reader) {
	switch c.Kind {
	case world.Tick:
		t.addPace(c)
		t.addInput(in)
		t.out.tick++
	case world.Menu:
		t.addInput(in)
		fallthrough
	default:
		t.out.change(*c)
	}
}

func (t *transcript) addPace(c *world.Change) {
	switch {
	case c.TickRate > 0 && c.TickRate != t.tickRate:
		t.tickRate, t.length = c.TickRate, 0
		t.out.line("rate").numbers(c.TickRate)
	case c.TickRate == 0 && c.Tick.Length != t.length:
		t.tickRate, t.length = 0, c.Tick.Length
		t.out.line("step").numbers(float64(c.Tick.Length))
	}
}

func (t *transcript) addInput(in *input.Reader) {
	for i := range kinds {
		k := &kinds[i]
		for k.catchUp != nil && k.catchUp(in, &t.known) {
			k.words(words{to: t.out.line(k.verb)}, &t.known)
		}
	}
	carryOver(&t.known.Input)
}

// copyKnown lets t go on from where another transcript is, and leaves that one as it is.
func (t *transcript) copyKnown(from *transcript) {
	in := &t.known.Input
	buttons, fingers := in.Buttons[:0], in.Fingers[:0]
	t.known, t.tickRate, t.length = from.known, from.tickRate, from.length
	in.Buttons, in.Fingers = append(buttons, in.Buttons...), append(fingers, in.Fingers...)
}

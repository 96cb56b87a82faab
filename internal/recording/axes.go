package recording

import (
	"slices"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/text/suggest"
	"github.com/frameloop/frameloop/internal/world"
)

// A stick that is in use changes in every tick, so its line is as short as it can be: "~AXES [PAD]".
// Each axis is two digits, which count from its lowest end. A right stick at rest is left out.

func padAxes(w words, c *world.Change) {
	var axes input.Axes
	if w.reading() {
		axes = w.from.axes()
	} else {
		w.to.axes(c.Input.Axes[c.Number])
	}
	w.optionalWhole(&c.Number, 0, input.MaxPads-1)
	if w.reading() {
		c.Input.Axes[c.Number], c.Input.Sticks[c.Number] = axes, axes.PastDeadZone()
	}
}

func followAxes(in *input.Reader, known *world.Change) bool {
	if !in.Claims.Pads || !followPad(known, &known.Input.Axes, &in.Now.Axes) {
		return false
	}
	known.Input.Sticks[known.Number] = known.Input.Axes[known.Number].PastDeadZone()
	return true
}

func (w *writer) axes(a input.Axes) {
	for i, axis := range a {
		if i == input.Right && axis == 0 && a[i+1] == 0 {
			break
		}
		w.twoDigits(int(axis) + input.FullTilt)
	}
}

func (r *reader) axes() (a input.Axes) {
	word := r.take()
	steps := [len(a)]int{input.Right: input.FullTilt, input.FullTilt}
	hasSticks := len(word) == 2*input.Right || len(word) == 2*len(a)
	if !hasSticks || !parseTwoDigits(steps[:], word) || slices.Max(steps[:]) > 2*input.FullTilt {
		r.fail(suggest.Quote(word) + " is not the position of a stick" + damaged)
	}
	for i := range a {
		a[i] = int16(steps[i] - input.FullTilt)
	}
	return a
}

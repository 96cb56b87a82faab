package recording

import (
	"math"
	"slices"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/text/suggest"
	"github.com/frameloop/frameloop/internal/world"
)

// A mouse or a finger that is in use moves in every tick, so its line is as short as it can be: "*STEPS [FINGER]".
// It has two digits for each axis, in steps of [input.PointerStep]. Any other move takes a "pointer" or a "touches" line.
//
// A motion's change has the distance as its Width and Height. Its Number is the finger's, from 1, or 0 for the pointer.

// noSteps is the number that stands for no distance.
const noSteps = twoDigitNumbers / 2

func motion(w words, c *world.Change) {
	if w.reading() {
		c.Width, c.Height = w.from.distances()
	} else {
		w.to.twoDigits(noSteps + int(c.Width/input.PointerStep))
		w.to.twoDigits(noSteps + int(c.Height/input.PointerStep))
	}
	w.optionalWhole(&c.Number, 0, int64(len(c.Input.Fingers)))
	if w.reading() {
		move(c)
	}
}

// move moves one finger, or the pointer with any finger that is at it.
func move(c *world.Change) {
	in := &c.Input
	for i := range in.Fingers {
		if f := &in.Fingers[i]; c.Number == i+1 || c.Number == 0 && f.X == in.X && f.Y == in.Y {
			f.X, f.Y = f.X+c.Width, f.Y+c.Height
		}
	}
	if c.Number == 0 {
		in.X, in.Y = in.X+c.Width, in.Y+c.Height
	}
}

func followMotion(in *input.Reader, known *world.Change) bool {
	was, now := &known.Input, &in.Now
	sameFinger := func(a, b input.Contact) bool { return a.ID == b.ID }
	if !in.Claims.Pointer || !slices.EqualFunc(was.Fingers, now.Fingers, sameFinger) {
		return false
	}
	if followSteps(known, 0, was.X, was.Y, now.X, now.Y) {
		return true
	}
	for i, f := range was.Fingers {
		if followSteps(known, i+1, f.X, f.Y, now.Fingers[i].X, now.Fingers[i].Y) {
			return true
		}
	}
	return false
}

// followSteps makes a move, if there is one and a line can give it exactly.
func followSteps(known *world.Change, number int, fromX, fromY, toX, toY float64) bool {
	if fromX == toX && fromY == toY || !isInSteps(fromX, toX) || !isInSteps(fromY, toY) {
		return false
	}
	known.Number, known.Width, known.Height = number, toX-fromX, toY-fromY
	move(known)
	return true
}

func isInSteps(from, to float64) bool {
	steps := (to - from) / input.PointerStep
	return math.Abs(steps) < noSteps && steps == math.Trunc(steps) && from+(to-from) == to
}

func (r *reader) distances() (x, y float64) {
	word := r.take()
	var steps [2]int
	if len(word) != 2*len(steps) || !parseTwoDigits(steps[:], word) {
		r.fail(suggest.Quote(word) + " is not a move of the pointer" + damaged)
	}
	return float64(steps[0]-noSteps) * input.PointerStep, float64(steps[1]-noSteps) * input.PointerStep
}

package recording

import (
	"math"
	"slices"
	"strconv"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/world"
)

// This file has what the kinds that hold a tick's input share.

// carryOver turns one tick's input into the next one's, for as long as no line says otherwise.
func carryOver(s *input.Snapshot) {
	held := s.Buttons[:0]
	for _, b := range s.Buttons {
		if b.Held && !b.Released {
			held = append(held, input.Button{Pad: b.Pad, Name: b.Name, Held: true})
		}
	}
	s.Buttons, s.Typed, s.WheelX, s.WheelY, s.Messages = held, "", 0, 0, nil
	s.Lifted, s.Timings, s.MovedX, s.MovedY = nil, nil, 0, 0
}

// follow sets what is known to what is so now, and reports whether that changed it. Neither may hold a NaN.
func follow[T comparable](known *T, now T) (changed bool) {
	changed = *known != now
	*known = now
	return changed
}

func followPoint(knownX, knownY *float64, x, y float64) (changed bool) {
	changed = !sameNumber(*knownX, x, 0) || !sameNumber(*knownY, y, 0)
	*knownX, *knownY = x, y
	return changed
}

func followFingers(known *[]input.Contact, now []input.Contact) (changed bool) {
	changed = !slices.EqualFunc(*known, now, func(a, b input.Contact) bool {
		return a.ID == b.ID && sameNumber(a.X, b.X, 0) && sameNumber(a.Y, b.Y, 0)
	})
	*known = append((*known)[:0], now...)
	return changed
}

// buttonKind returns the kind that puts a button in a state. Its change's Number is the button's index.
func buttonKind(verb string, state input.Button) kind {
	return kind{
		verb: verb, rule: ByPlayer,
		words: func(w words, c *world.Change) {
			if w.reading() {
				w.from.readButton(&c.Input, state)
			} else {
				w.to.button(c.Input.Buttons[c.Number])
			}
		},
		catchUp: func(in *input.Reader, known *world.Change) bool {
			known.Number = followButton(&known.Input, in, state)
			return known.Number >= 0
		},
	}
}

// followButton updates one button that has come into a state, and returns its index, or -1 if there is none.
func followButton(known *input.Snapshot, in *input.Reader, state input.Button) int {
	for i, b := range known.Buttons {
		now := input.Button{Pad: b.Pad, Name: b.Name}
		if at := indexOf(in.Now.Buttons, b); at >= 0 {
			now = in.Now.Buttons[at]
		}
		if hasState(now, state) && follow(&known.Buttons[i], now) {
			return i
		}
	}
	for i, b := range in.Now.Buttons {
		isNew := hasState(b, state) && (b.Held || b.Released) && indexOf(known.Buttons, b) < 0
		if isNew && (in.Read.Button(i) || b.Pressed && keepsPress(in, b.Name)) {
			known.Buttons = append(known.Buttons, b)
			return len(known.Buttons) - 1
		}
	}
	return -1
}

// keepsPress reports whether to record a press that the scene has not looked at by its name in this tick. Edited
// code may, if it is one of the scene's keys. But while the scene takes text, such presses would spell out a password.
func keepsPress(in *input.Reader, name string) bool {
	return in.Read.AnyKey || in.Claims.Asked(name) && !in.Read.Text
}

// followTiming adds one that the scene could have read, and reports false if there is no more.
func followTiming(known *input.Snapshot, in *input.Reader) bool {
	for _, t := range in.Now.Timings {
		isRecorded := indexOf(known.Buttons, input.Button{Pad: t.Pad, Name: t.Name}) >= 0
		if in.Read.Timings && in.Claims.Asked(t.Name) && isRecorded && !slices.Contains(known.Timings, t) {
			known.Timings = append(known.Timings, t)
			return true
		}
	}
	return false
}

// followPad updates one pad that has changed, and gives known its number. It reports false if none has.
func followPad[T comparable](known *world.Change, was, now *[input.MaxPads]T) bool {
	for pad := range was {
		if follow(&was[pad], now[pad]) {
			known.Number = pad
			return true
		}
	}
	return false
}

func hasState(b, state input.Button) bool {
	return b.Held == state.Held && b.Pressed == state.Pressed && b.Released == state.Released
}

func indexOf(buttons []input.Button, b input.Button) int {
	return slices.IndexFunc(buttons, func(other input.Button) bool { return other.Pad == b.Pad && other.Name == b.Name })
}

func (w *writer) button(b input.Button) {
	w.word(b.Name)
	if b.Pad > 0 {
		w.numbers(float64(b.Pad - 1))
	}
}

func (r *reader) buttonName() (name string, pad input.Pad) {
	name = r.short(r.word())
	if r.lines.more() {
		pad = input.Pad(r.whole(0, input.MaxPads-1) + 1)
	}
	return name, pad
}

// lastTiming writes the last of a tick's timings, or reads one more.
func lastTiming(w words, c *world.Change) {
	timings := &c.Input.Timings
	if !w.reading() {
		t := (*timings)[len(*timings)-1]
		w.to.numbers(float64(t.Micros))
		w.to.button(input.Button{Pad: t.Pad, Name: t.Name})
		return
	}
	if len(*timings) == maxButtons {
		w.from.fail("over " + strconv.Itoa(maxButtons) + " presses are timed at once" + damaged)
		return
	}
	t := input.Timing{Micros: int(w.from.whole(math.MinInt32, math.MaxInt32))}
	t.Name, t.Pad = w.from.buttonName()
	*timings = append(*timings, t)
}

func (r *reader) readButton(into *input.Snapshot, b input.Button) {
	b.Name, b.Pad = r.buttonName()
	switch i := indexOf(into.Buttons, b); {
	case i >= 0:
		into.Buttons[i] = b
	case len(into.Buttons) == maxButtons:
		r.fail("over " + strconv.Itoa(maxButtons) + " keys are down at once" + damaged)
	default:
		into.Buttons = append(into.Buttons, b)
	}
}

package recording

import (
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
	s.Lifted, s.MovedX, s.MovedY = nil, 0, 0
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
				w.to.button(c.Input.Buttons[c.Number], isSign(verb))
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
	for _, b := range in.Now.Buttons {
		isNew := hasState(b, state) && (b.Held || b.Released) && indexOf(known.Buttons, b) < 0
		if isNew && (in.Claims.Asked(b.Name) || in.Read.AnyKey && b.Pressed) {
			known.Buttons = append(known.Buttons, b)
			return len(known.Buttons) - 1
		}
	}
	return -1
}

func hasState(b, state input.Button) bool {
	return b.Held == state.Held && b.Pressed == state.Pressed && b.Released == state.Released
}

func indexOf(buttons []input.Button, b input.Button) int {
	return slices.IndexFunc(buttons, func(other input.Button) bool { return other.Pad == b.Pad && other.Name == b.Name })
}

func (w *writer) button(b input.Button, afterSign bool) {
	if afterSign {
		w.text = appendWord(w.text, b.Name)
	} else {
		w.word(b.Name)
	}
	if b.Pad > 0 {
		w.numbers(float64(b.Pad - 1))
	}
}

func (r *reader) readButton(into *input.Snapshot, b input.Button) {
	b.Name = r.short(r.word())
	if r.lines.more() {
		b.Pad = input.Pad(r.whole(0, input.MaxPads-1) + 1)
	}
	switch i := indexOf(into.Buttons, b); {
	case i >= 0:
		into.Buttons[i] = b
	case len(into.Buttons) == maxButtons:
		r.fail("over " + strconv.Itoa(maxButtons) + " keys are down at once" + damaged)
	default:
		into.Buttons = append(into.Buttons, b)
	}
}

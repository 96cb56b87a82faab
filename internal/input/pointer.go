package input

import "slices"

// The names of the pointer's buttons. A finger presses the primary one.
const (
	Primary   = "PointerPrimary"
	Secondary = "PointerSecondary"
	Middle    = "PointerMiddle"
)

// pointerButtons is in the order of the bits of PointerEvent.buttons.
var pointerButtons = [...]string{Primary, Secondary, Middle}

func isPointerButton(name string) bool { return slices.Contains(pointerButtons[:], name) }

// A Contact is a finger, a pen or a mouse with a button down, in scene coordinates.
type Contact struct {
	ID      int
	X, Y    float64
	Buttons int // as in PointerEvent.buttons; 0 once it has lifted
	Finger  bool
}

type pointers struct {
	latest   Contact
	contacts []Contact
	taps     []Contact // where each primary press that no tick has seen came down

	position Contact   // as the current tick sees it
	fingers  []Contact // likewise
}

// Pointer takes a pointer event; began is true for a pointerdown. Buttons count
// only if the first of them came down on the canvas.
func (s *State) Pointer(c Contact, began bool) {
	s.latest = c
	i := slices.IndexFunc(s.contacts, func(known Contact) bool { return known.ID == c.ID })
	if i < 0 {
		if !began {
			return
		}
		i, s.contacts = len(s.contacts), append(s.contacts, Contact{})
	}
	pressed := c.Buttons &^ s.contacts[i].Buttons
	if s.contacts[i] = c; c.Buttons == 0 {
		s.contacts = slices.Delete(s.contacts, i, i+1)
	}
	if pressed&1 != 0 && s.listening {
		s.taps = append(s.taps, c)
	}
	down := 0
	for _, contact := range s.contacts {
		down |= contact.Buttons
	}
	for bit, name := range pointerButtons {
		if pressed>>bit&1 != 0 {
			s.press(s.button(name))
		} else if down>>bit&1 == 0 {
			s.release(s.button(name))
		}
	}
}

// Position returns where the pointer is for the current tick, and claims it.
// In a tick that sees a primary press, that is where the press was.
func (s *State) Position() (x, y float64) {
	s.Claims.Pointer = true
	return s.position.X, s.position.Y
}

// Fingers returns the current tick's fingers, oldest first, and claims the pointer.
func (s *State) Fingers() []Contact {
	s.Claims.Pointer = true
	return s.fingers
}

func (p *pointers) latchPointers() {
	p.position, p.fingers = p.latest, p.fingers[:0]
	for _, c := range p.contacts {
		if c.Finger {
			p.fingers = append(p.fingers, c)
		}
	}
	if len(p.taps) == 0 {
		return
	}
	tap := p.taps[0]
	p.position, p.taps = tap, slices.Delete(p.taps, 0, 1)
	if tap.Finger && !slices.ContainsFunc(p.fingers, func(c Contact) bool { return c.ID == tap.ID }) {
		p.fingers = append(p.fingers, tap) // it came and went between two ticks
	}
}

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
}

// A Phase is what a pointer event says of its contact.
type Phase uint8

// The phases.
const (
	Changed   Phase = iota // it has moved, or a button has changed
	Began                  // its first button has come down
	Cancelled              // the browser has taken it away
)

// Pointer takes a pointer event. Buttons count only if the first of them came down on the canvas.
func (q *Queue) Pointer(c Contact, phase Phase) {
	if phase == Cancelled {
		// Firefox still reports the buttons as down, and Chrome reports no position.
		c.Buttons, c.X, c.Y = 0, q.latest.X, q.latest.Y
	}
	q.latest, q.changed = c, true
	i := slices.IndexFunc(q.contacts, func(known Contact) bool { return known.ID == c.ID })
	if i < 0 {
		if phase != Began {
			return
		}
		i = len(q.contacts)
		q.contacts = append(q.contacts, Contact{})
	}
	pressed := c.Buttons &^ q.contacts[i].Buttons
	q.contacts[i] = c
	if c.Buttons == 0 {
		q.contacts = slices.Delete(q.contacts, i, i+1)
		if n := len(q.contacts); n > 0 {
			q.latest = q.contacts[n-1] // the button is still held, and by this one
		}
	}
	if pressed&1 != 0 {
		q.taps = append(q.taps[:min(len(q.taps), MaxBacklog-1)], c)
	}
	down := 0
	for _, contact := range q.contacts {
		down |= contact.Buttons
	}
	for bit, name := range pointerButtons {
		if pressed>>bit&1 != 0 {
			q.button(name).press()
		} else if down>>bit&1 == 0 {
			q.button(name).release()
		}
	}
}

func (p *pointers) nextPointers(s *Snapshot) {
	s.X, s.Y, s.Fingers = p.latest.X, p.latest.Y, s.Fingers[:0]
	for _, c := range p.contacts {
		if c.Finger {
			s.Fingers = append(s.Fingers, c)
		}
	}
	if len(p.taps) == 0 {
		return
	}
	tap := p.taps[0]
	p.taps = slices.Delete(p.taps, 0, 1)
	s.X, s.Y = tap.X, tap.Y
	if tap.Finger && !slices.ContainsFunc(s.Fingers, func(c Contact) bool { return c.ID == tap.ID }) {
		s.Fingers = append(s.Fingers, tap) // it came and went between two ticks
	}
}

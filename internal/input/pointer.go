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

// PointerStep is what a browser's positions are rounded down to, in the scene's units. That keeps a recording small.
const PointerStep = 1.0 / 16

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
	lifts    []lift    // that no tick has seen

	movedX, movedY float64
}

// A lift is where a finger came up.
type lift struct {
	Contact
	waitTicks int // so that no tick sees it before the finger's press
}

// maxLifts is how many wait for a tick. Any more are dropped.
const maxLifts = 64

// A Phase is what a pointer event says of its contact.
type Phase uint8

// The phases.
const (
	Changed   Phase = iota // it has moved, or a button has changed
	Began                  // its first button has come down
	Cancelled              // the browser has taken it away
)

// IsClick reports whether a pointer event lifts a primary button that came down on the canvas.
func (q *Queue) IsClick(c Contact, phase Phase) bool {
	i := q.indexOf(c)
	return i >= 0 && q.contacts[i].Buttons == 1 && c.Buttons == 0 && phase != Cancelled
}

func (p *pointers) indexOf(c Contact) int {
	return slices.IndexFunc(p.contacts, func(known Contact) bool { return known.ID == c.ID })
}

// MoveMouse takes how far a mouse or a pen has moved, which a position does not show under pointer lock.
func (q *Queue) MoveMouse(dx, dy float64) {
	if dx != 0 || dy != 0 { // browsers also report a mouse at rest, when the page changes under it
		q.movedX += dx
		q.movedY += dy
		q.changed, q.Device = true, Keyboard
	}
}

// Pointer takes a pointer event. Buttons count only if the first of them came down on the canvas.
func (q *Queue) Pointer(c Contact, phase Phase) {
	if phase == Cancelled {
		// Firefox still reports the buttons as down, and Chrome reports no position.
		c.Buttons, c.X, c.Y = 0, q.latest.X, q.latest.Y
	}
	q.latest, q.changed = c, true
	i := q.indexOf(c)
	switch {
	case i < 0 && phase != Began:
		return
	case i < 0:
		i = len(q.contacts)
		q.contacts = append(q.contacts, Contact{})
	case c.Finger && phase != Cancelled:
		q.followFinger(i, c)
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
	switch {
	case pressed != 0 && c.Finger:
		q.Device = Touch
	case pressed != 0:
		q.Device = Keyboard
	}
	q.setPointerButtons(pressed)
}

// followFinger notes how the finger at an index has moved, and whether it has lifted.
func (p *pointers) followFinger(i int, now Contact) {
	if i == len(p.contacts)-1 { // the newest, so that a thumb on a stick does not count
		p.movedX += now.X - p.contacts[i].X
		p.movedY += now.Y - p.contacts[i].Y
	}
	if now.Buttons != 0 || len(p.lifts) == maxLifts {
		return
	}
	lifted := lift{Contact: now}
	for ticks, tap := range p.taps {
		if tap.ID == now.ID {
			lifted.waitTicks = ticks
		}
	}
	p.lifts = append(p.lifts, lifted)
}

func (q *Queue) setPointerButtons(pressed int) {
	down := 0
	for _, contact := range q.contacts {
		down |= contact.Buttons
	}
	for bit, name := range pointerButtons {
		if pressed>>bit&1 != 0 {
			q.button(name).press(q.eventAt)
		} else if down>>bit&1 == 0 {
			q.button(name).release()
		}
	}
}

func (p *pointers) flushPointers() {
	p.taps, p.lifts, p.movedX, p.movedY = p.taps[:0], p.lifts[:0], 0, 0
}

func (p *pointers) nextLifts(s *Snapshot) {
	waiting := p.lifts[:0]
	s.Lifted = s.Lifted[:0]
	for _, l := range p.lifts {
		// A finger that has lifted twice shows in two ticks, so that no tick has two with one ID.
		if l.waitTicks == 0 && !slices.ContainsFunc(s.Lifted, func(c Contact) bool { return c.ID == l.ID }) {
			s.Lifted = append(s.Lifted, l.Contact)
		} else {
			waiting = append(waiting, lift{l.Contact, max(0, l.waitTicks-1)})
		}
	}
	p.lifts = waiting
}

func (p *pointers) nextPointers(s *Snapshot) {
	p.nextLifts(s)
	s.MovedX, s.MovedY, p.movedX, p.movedY = p.movedX, p.movedY, 0, 0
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

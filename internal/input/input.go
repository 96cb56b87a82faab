// Package input gathers a page's key and pointer events, and deals them out to
// ticks so that exactly one tick sees each press.
package input

import "slices"

// A Button is a key or a pointer button, as the current tick sees it.
type Button struct {
	Held, Pressed, Released bool

	down              bool // as of the latest event
	presses, releases int  // that no tick has seen
	claimed           bool // the scene has asked about it
}

// Claims are the kinds of input that a scene has asked about. The page keeps the rest.
type Claims struct {
	Keys, Pointer bool
}

// State is one loop's input. The zero value is ready, and takes no presses until Listen.
type State struct {
	Claims Claims

	listening bool
	byName    map[string]*Button
	buttons   []*Button // the same, in a form that is quick to go through
	pointers
}

// Listen sets whether presses are kept for a tick. A press that no tick is
// waiting for is not saved up, though its key still counts as held.
func (s *State) Listen(on bool) { s.listening = on }

// Latch deals the events so far to the next tick. A second press of one button waits for the tick after.
func (s *State) Latch() {
	for _, b := range s.buttons {
		owedRelease := b.Held && !b.Released // it may have come up while nothing listened
		if b.Pressed = b.presses > 0; b.Pressed {
			b.presses--
		}
		b.Held = b.down || b.Pressed // so that the shortest tap still moves something
		b.Released = b.releases > 0 || owedRelease && !b.Held
		b.releases = max(0, b.releases-1)
	}
	s.latchPointers()
}

// Waiting reports whether a further Latch would bring a press or a release.
func (s *State) Waiting() bool {
	return slices.ContainsFunc(s.buttons, func(b *Button) bool { return b.presses+b.releases > 0 })
}

// Ask returns a button by its KeyboardEvent.code or its name among the pointer buttons, and claims it.
func (s *State) Ask(name string) *Button {
	b := s.button(name)
	if !b.claimed {
		b.claimed = true
		if isPointerButton(name) {
			s.Claims.Pointer = true
		} else {
			s.Claims.Keys = true
		}
	}
	return b
}

// Takes reports whether the scene is listening for a button, so that the browser should leave it alone.
func (s *State) Takes(name string) bool {
	b := s.byName[name]
	return s.listening && b != nil && b.claimed && name != "Tab"
}

// A KeyEvent is a keydown or a keyup.
type KeyEvent struct {
	Code            string
	Down, Repeat    bool
	Ctrl, Alt, Meta bool
}

// Key takes a key event and reports whether the browser's own action should be prevented.
func (s *State) Key(e KeyEvent) (taken bool) {
	b := s.button(e.Code)
	switch {
	case !e.Down && (e.Code == "MetaLeft" || e.Code == "MetaRight"):
		s.ReleaseAll() // macOS sends no keyup for keys that came up while Cmd was down
	case !e.Down:
		s.release(b)
	case (e.Ctrl || e.Alt || e.Meta) && !isModifier(e.Code):
		return false // a shortcut
	case e.Repeat:
		b.down = true // it may have been held since before the game had focus
	default:
		s.release(b) // in case its keyup went missing
		s.press(b)
	}
	return e.Down && s.Takes(e.Code)
}

// ReleaseAll lets go of every key and finger, for when their own events will not come.
func (s *State) ReleaseAll() {
	for _, b := range s.buttons {
		s.release(b)
	}
	s.contacts = s.contacts[:0]
}

// Reset forgets all that is waiting and all that was claimed, for a fresh scene. What is down stays down.
func (s *State) Reset() {
	for _, b := range s.buttons {
		*b = Button{down: b.down}
	}
	s.Claims, s.taps = Claims{}, s.taps[:0]
}

func (s *State) press(b *Button) {
	b.down = true
	if s.listening {
		b.presses++
	}
}

func (s *State) release(b *Button) {
	if b.down && s.listening {
		b.releases++
	}
	b.down = false
}

func (s *State) button(name string) *Button {
	b := s.byName[name]
	if b == nil {
		if s.byName == nil {
			s.byName = map[string]*Button{}
		}
		b = new(Button)
		s.byName[name], s.buttons = b, append(s.buttons, b)
	}
	return b
}

func isModifier(code string) bool {
	switch code {
	case "ControlLeft", "ControlRight", "AltLeft", "AltRight", "MetaLeft", "MetaRight", "ShiftLeft", "ShiftRight":
		return true
	}
	return false
}

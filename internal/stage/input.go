package stage

import (
	"errors"
	"time"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
	"github.com/frameloop/frameloop/internal/text/suggest"
)

// controls is what a Stage keeps of the input that no tick has taken yet.
type controls struct {
	input  input.Queue
	inbox  input.Inbox
	claims input.Claims // they outlast a restart, so that the page gets no key in between

	pressesStart bool // see LetPressesStart

	padReading input.Pads // here, as it would escape to the heap in each frame
	noPads     bool       // the last reading found none
	menuHasRun bool       // and so has made its claims
}

// LetPressesStart has a click, a tap, Space or Enter start a loop that reduced motion has kept from starting.
// The scene gets that press too, so a game's "tap to begin" holds.
func (s *Stage) LetPressesStart() { s.pressesStart = true }

func (s *Stage) waitsForPress() bool {
	return s.pressesStart && s.cycle.Reason() == lifecycle.ReducedMotion
}

// GuessDevice says which device is the likeliest, before any has been used.
func (s *Stage) GuessDevice(d input.Device) { s.input.Device = d }

// Key takes a key event and reports whether the scene took it from the page.
func (s *Stage) Key(e input.KeyEvent) (taken bool) {
	e = s.claims.Unmodified(e)
	starts := s.waitsForPress() && e.Down && !e.Shortcut() && (e.Code == "Space" || e.Code == "Enter")
	if starts {
		s.Start()
	}
	s.input.SetTime(s.loop.TimeAt(e.Timestamp))
	s.input.Key(e)
	s.wakeMenu()
	// Firefox opens its menu bar as Alt comes up.
	return starts || (e.Down || e.Code == "AltLeft" || e.Code == "AltRight") && !e.Shortcut() && s.Takes(e.Code)
}

// TypeKey takes the text of a keydown, given its KeyboardEvent.key, and reports whether the scene took it from the page.
func (s *Stage) TypeKey(e input.KeyEvent, key string) (taken bool) {
	text := e.Text(key)
	s.Type(text)
	return text != "" && !e.Shortcut() && s.listening() && s.claims.Text
}

// Type takes text that is complete.
func (s *Stage) Type(text string) {
	s.input.Type(text)
	s.wakeMenu()
}

// Wheel takes a wheel event and reports whether the scene took it from the page.
func (s *Stage) Wheel(e input.WheelEvent) (taken bool) {
	if e.Shortcut() {
		return false
	}
	l := s.layout()
	s.Scroll(e.InScene(l.shown.Width, l.shown.Height, l.width, l.height))
	return s.listening() && s.claims.Wheel
}

// Scroll takes a turn of the wheel in the scene's units.
func (s *Stage) Scroll(x, y float64) {
	s.input.Scroll(x, y)
	s.wakeMenu()
}

// Pointer takes a pointer event whose position is in CSS pixels from the canvas's top left.
func (s *Stage) Pointer(c input.Contact, phase input.Phase, timestamp time.Duration) {
	s.input.SetTime(s.loop.TimeAt(timestamp))
	c.X, c.Y = s.pointAt(c.X, c.Y)
	if s.waitsForPress() && s.input.IsClick(c, phase) { // not at the press, which may begin a scroll
		s.input.Pointer(c, input.Cancelled)
		s.Start()
		press := c
		press.Buttons = 1
		s.input.Pointer(press, input.Began)
	}
	s.input.Pointer(c, phase)
	s.wakeMenu()
}

// MoveMouse takes how far the mouse has moved, in CSS pixels.
func (s *Stage) MoveMouse(dx, dy float64) {
	l := s.layout()
	s.input.MoveMouse(l.inUnits(dx, dy))
}

// SetFocused records whether keys come to the canvas.
func (s *Stage) SetFocused(focused bool) {
	s.turns.do(func() {
		s.cycle.SetFocused(focused)
		if !focused {
			s.input.ReleaseAll()
		}
	})
}

// ReleaseInput lets go of every key, finger and pad, for when their own events will not come.
func (s *Stage) ReleaseInput() {
	s.input.ReleaseAll()
	s.wakeMenu()
}

// Send takes a message for the scene, unless too many are waiting.
func (s *Stage) Send(name, data string) error {
	if !s.inbox.Add(input.Message{Name: name, Data: data}) {
		return errors.New(suggest.Quote(name) + input.InboxFull())
	}
	s.noteMessage()
	return nil
}

func (s *Stage) noteMessage() {
	if s.loop.InBackground() { // the next wake may be a minute away
		s.hasMessage = true
		s.turns.poke()
	}
	s.wakeMenu()
}

// deal returns the input for a tick or the pause menu.
func (s *Stage) deal() input.Snapshot {
	snapshot := s.input.Next()
	snapshot.Messages = s.inbox.Offer()
	return snapshot
}

// Takes reports whether the scene is listening for a key or a pointer button.
func (s *Stage) Takes(button string) bool { return s.listening() && s.claims.Takes(button) }

// listening reports whether input goes to the scene, or will once a restart has its images.
func (s *Stage) listening() bool {
	playing := s.state == lifecycle.Running && !s.cycle.OutOfSight() || s.state == lifecycle.Loading && s.cycle.Playing()
	return playing && s.live() || s.inMenu()
}

func (s *Stage) inMenu() bool {
	return s.state == lifecycle.Paused && s.world.HasMenu() && s.live() && !s.cycle.Held()
}

func (s *Stage) menuHasInput() bool { return s.inMenu() && (s.input.Waiting() || s.inbox.News()) }

// wakeMenu lets a pause menu ask for the frame in which it takes the input.
func (s *Stage) wakeMenu() {
	if s.inMenu() {
		s.turns.poke()
	}
}

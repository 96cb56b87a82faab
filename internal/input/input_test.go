package input_test

import (
	"testing"

	"github.com/frameloop/frameloop/internal/input"
)

func TestThePageKeepsItsOwnKeys(t *testing.T) {
	var s input.State
	s.Listen(true)
	for _, code := range []string{"Space", "KeyS", "Tab"} {
		s.Ask(code)
	}
	for _, c := range []struct {
		event          input.KeyEvent
		taken, pressed bool
	}{
		{input.KeyEvent{Code: "Space"}, true, true},
		{input.KeyEvent{Code: "Space", Repeat: true}, true, false},
		{input.KeyEvent{Code: "PageDown"}, false, true},
		{input.KeyEvent{Code: "Tab"}, false, true},
		{input.KeyEvent{Code: "KeyS", Ctrl: true}, false, false},
		{input.KeyEvent{Code: "KeyS", Meta: true}, false, false},
		{input.KeyEvent{Code: "ControlLeft", Ctrl: true}, false, true},
	} {
		c.event.Down = true
		taken := s.Key(c.event)
		if s.Latch(); taken != c.taken || s.Ask(c.event.Code).Pressed != c.pressed {
			t.Errorf("%+v: taken %v, seen as %+v", c.event, taken, s.Ask(c.event.Code))
		}
	}
	if s.Listen(false); s.Key(input.KeyEvent{Code: "Space", Down: true}) {
		t.Error("a key was taken while nothing listened")
	}
}

func TestAKeyThatComesUpUnderCmdIsReleased(t *testing.T) {
	var s input.State
	s.Listen(true)
	s.Key(input.KeyEvent{Code: "KeyA", Down: true})
	s.Latch()
	s.Key(input.KeyEvent{Code: "MetaLeft", Down: true, Meta: true})
	s.Key(input.KeyEvent{Code: "MetaLeft"})
	if s.Latch(); s.Ask("KeyA").Held || !s.Ask("KeyA").Released {
		t.Errorf("%+v", s.Ask("KeyA"))
	}
}

func TestADragFromElsewhereIsNoPress(t *testing.T) {
	var s input.State
	s.Listen(true)
	s.Pointer(input.Contact{X: 5, Buttons: 1}, false)
	s.Latch()
	if x, _ := s.Position(); x != 5 || s.Ask(input.Primary).Held {
		t.Errorf("at %v, %+v", x, s.Ask(input.Primary))
	}
}

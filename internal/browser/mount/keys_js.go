package mount

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/input"
)

// keys is what a site knows of its keyboard.
type keys struct {
	ownsTabIndex bool
	watchesText  bool
	passingFocus bool   // from the canvas to its text field, so the game keeps the keys
	closeField   func() // of the latest text field
}

// watchKeys listens on the canvas alone, so the page keeps whatever happens elsewhere.
func (s *site) watchKeys() {
	s.ownsTabIndex = !s.canvas.Call("hasAttribute", "tabindex").Bool()
	s.scope.KeepAttribute(s.canvas, "tabindex")

	s.scope.Listen(s.canvas, "keydown", func(e js.Value) { s.key(e, true) })
	s.scope.Listen(s.canvas, "keyup", func(e js.Value) { s.key(e, false) })
	s.scope.Listen(s.canvas, "focus", func(js.Value) { s.stage.SetFocused(true) })
	s.scope.Listen(s.canvas, "blur", func(js.Value) { s.stage.SetFocused(s.passingFocus) })

	// A click on the margin would give the focus to the page's body.
	s.scope.Listen(s.surface, "mousedown", func(e js.Value) {
		if target := e.Get("target"); target.Equal(s.surface) && !target.Equal(s.canvas) {
			e.Call("preventDefault")
			s.focus()
		}
	})
}

// syncKeys makes the canvas a tab stop only for a scene that needs it.
func (s *site) syncKeys() {
	tabIndex := -1
	if s.needs.Keys {
		tabIndex = 0
	}
	if s.ownsTabIndex {
		s.canvas.Set("tabIndex", tabIndex)
	}
}

// focus is for the mouse and the fingers, which get no focus ring. Inlined in each caller, it would add to every download.
//
//go:noinline
func (s *site) focus() {
	s.canvas.Call("focus", record("preventScroll", true, "focusVisible", false))
}

func (s *site) focusIsOn(element js.Value) bool {
	return s.document.Call("hasFocus").Bool() && element.Call("getRootNode").Get("activeElement").Equal(element)
}

func (s *site) key(e js.Value, down bool) {
	if s.stage.Key(keyEvent(e, down)) {
		e.Call("preventDefault")
	}
}

func keyEvent(e js.Value, down bool) input.KeyEvent {
	return input.KeyEvent{
		Code: e.Get("code").String(), Down: down, Repeat: e.Get("repeat").Truthy(),
		Ctrl: e.Get("ctrlKey").Truthy(), Alt: e.Get("altKey").Truthy(), Meta: e.Get("metaKey").Truthy(),
	}
}

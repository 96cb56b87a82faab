package mount

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
	"github.com/frameloop/frameloop/internal/input"
)

// keys is what a host knows of its keyboard.
type keys struct {
	ownsTabIndex bool
	watchesText  bool
	passingFocus bool   // from the canvas to its text field, so the game keeps the keys
	closeField   func() // of the latest text field

	role      string // that the scene needs, or ""
	roleScope dom.Scope
	region    *liveRegion // nil until the scene announces something
}

// watchKeys listens on the canvas alone, so the page keeps whatever happens elsewhere.
func (h *host) watchKeys() {
	h.ownsTabIndex = !h.canvas.Call("hasAttribute", "tabindex").Bool()
	h.scope.KeepAttribute(h.canvas, "tabindex")
	h.scope.Defer(h.roleScope.Close)

	h.scope.Listen(h.canvas, "keydown", func(e js.Value) { h.key(e, true) })
	h.scope.Listen(h.canvas, "keyup", func(e js.Value) { h.key(e, false) })
	h.scope.Listen(h.canvas, "focus", func(js.Value) { h.stage.SetFocused(true) })
	h.scope.Listen(h.canvas, "blur", func(js.Value) { h.stage.SetFocused(h.passingFocus) })

	// A click on the margin would give the focus to the page's body.
	h.scope.Listen(h.inputArea, "mousedown", func(e js.Value) {
		if target := e.Get("target"); target.Equal(h.inputArea) && !target.Equal(h.canvas) {
			e.Call("preventDefault")
			h.focus()
		}
	})
}

// syncKeys makes the canvas a tab stop only for a scene that needs it.
func (h *host) syncKeys() {
	tabIndex := -1
	if h.needs.Keys {
		tabIndex = 0
	}
	if h.ownsTabIndex {
		h.canvas.Set("tabIndex", tabIndex)
	}
	h.syncRole()
}

// focus is for the mouse and the fingers, which get no focus ring.
func (h *host) focus() {
	h.canvas.Call("focus", record("preventScroll", true, "focusVisible", false))
}

func (h *host) focusIsOn(element js.Value) bool {
	return h.document.Call("hasFocus").Bool() && element.Call("getRootNode").Get("activeElement").Equal(element)
}

func (h *host) key(e js.Value, down bool) {
	if h.stage.Key(h.keyEvent(e, down)) {
		e.Call("preventDefault")
	}
}

func (h *host) keyEvent(e js.Value, down bool) input.KeyEvent {
	return input.KeyEvent{
		Code: e.Get("code").String(), Down: down, Repeat: e.Get("repeat").Truthy(),
		Ctrl: e.Get("ctrlKey").Truthy(), Alt: e.Get("altKey").Truthy(), Meta: e.Get("metaKey").Truthy(),
		Timestamp: h.timestampOf(e),
	}
}

package mount

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/dom"
	"github.com/frameloop/frameloop/internal/input"
)

// watchInput listens on the canvas alone, so the page keeps whatever happens elsewhere.
func (s *site) watchInput() {
	el := s.element
	s.ownsTabIndex, s.touchAction = !el.Call("hasAttribute", "tabindex").Bool(), el.Get("style").Get("touchAction")
	s.scope.KeepAttribute(el, "tabindex")
	s.scope.KeepStyle(el, "touchAction")

	s.scope.Listen(el, "keydown", func(e js.Value) { s.key(e, true) })
	s.scope.Listen(el, "keyup", func(e js.Value) { s.key(e, false) })
	s.scope.Listen(el, "blur", func(js.Value) { s.stage.Blur() })
	s.scope.Listen(dom.Window, "blur", func(js.Value) { s.stage.Blur() })

	s.scope.Listen(el, "pointerdown", func(e js.Value) {
		if e.Get("isTrusted").Bool() { // a made-up pointer cannot be captured
			el.Call("setPointerCapture", e.Get("pointerId"))
		}
		if s.needs.Pointer {
			el.Call("focus", map[string]any{"preventScroll": true}) // now, as a drag by finger never would
		}
		s.pointer(e, true)
	})
	for _, event := range []string{"pointermove", "pointerup", "pointercancel"} {
		s.scope.Listen(el, event, func(e js.Value) { s.pointer(e, false) })
	}
	s.scope.Listen(el, "contextmenu", func(e js.Value) {
		if s.stage.Takes(input.Secondary) || s.needs.Pointer && e.Get("pointerType").String() == "touch" {
			e.Call("preventDefault")
		} else {
			s.stage.Blur() // the menu swallows the keyups
		}
	})
}

// syncInput makes the canvas a tab stop, and keeps a finger from scrolling, only for a scene that needs it.
func (s *site) syncInput() {
	tabIndex, touchAction := -1, s.touchAction
	if s.needs.Keys {
		tabIndex = 0
	}
	if s.needs.Pointer {
		touchAction = js.ValueOf("none")
	}
	if s.ownsTabIndex {
		s.element.Set("tabIndex", tabIndex)
	}
	s.element.Get("style").Set("touchAction", touchAction)
}

func (s *site) key(e js.Value, down bool) {
	taken := s.stage.Key(input.KeyEvent{
		Code: e.Get("code").String(), Down: down, Repeat: e.Get("repeat").Truthy(),
		Ctrl: e.Get("ctrlKey").Truthy(), Alt: e.Get("altKey").Truthy(), Meta: e.Get("metaKey").Truthy(),
	})
	if taken {
		e.Call("preventDefault")
	}
}

func (s *site) pointer(e js.Value, began bool) {
	if !e.InstanceOf(dom.Window.Get("PointerEvent")) {
		return
	}
	// The offsets have CSS transforms undone, and count from outside the padding.
	style := dom.Window.Call("getComputedStyle", s.element)
	s.stage.Pointer(input.Contact{
		ID: e.Get("pointerId").Int(), Buttons: e.Get("buttons").Int(), Finger: e.Get("pointerType").String() == "touch",
		X: e.Get("offsetX").Float() - pixels(style, "paddingLeft"), Y: e.Get("offsetY").Float() - pixels(style, "paddingTop"),
	}, began)
}

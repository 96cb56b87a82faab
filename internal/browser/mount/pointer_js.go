package mount

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
	"github.com/frameloop/frameloop/internal/input"
)

// gestureStyles are set to "none" while a scene reads the pointer.
// A finger then neither scrolls the page nor, on iOS, selects the canvas with a long press.
var gestureStyles = [...]string{"touch-action", "user-select", "-webkit-user-select", "-webkit-touch-callout"}

// watchPointer listens on the whole surface, so that the margin beside the picture belongs to the game too.
func (s *site) watchPointer() {
	s.scope.Defer(s.gestureScope.Close)
	s.listenOnGame("pointerdown", func(e js.Value) {
		s.refresh() // some changes, such as that of zoom in WebKit, reach no observer
		// The browser refuses under pointer lock and for a made-up pointer, and neither needs it.
		_ = dom.Try(func() { s.canvas.Call("setPointerCapture", e.Get("pointerId")) })
		if s.needs.Pointer {
			s.focus() // now, as a drag by finger never would
		}
		s.pointer(e, input.Began)
	})
	s.listenOnGame("pointermove", func(e js.Value) { s.pointer(e, input.Changed) })
	s.listenOnGame("pointerup", func(e js.Value) { s.pointer(e, input.Changed) })
	s.listenOnGame("pointercancel", func(e js.Value) { s.pointer(e, input.Cancelled) })
	s.listenOnGame("contextmenu", func(e js.Value) {
		if s.stage.Takes(input.Secondary) || s.needs.Pointer && e.Get("pointerType").String() == "touch" {
			e.Call("preventDefault")
		} else {
			s.stage.ReleaseInput() // the menu swallows the keyups
		}
	})
}

// listenOnGame leaves out the events of the buttons that lie on the surface.
func (s *site) listenOnGame(event string, handle func(js.Value)) {
	s.scope.Listen(s.surface, event, func(e js.Value) {
		if s.isOnGame(e) {
			handle(e)
		}
	})
}

func (s *site) isOnGame(e js.Value) bool {
	target := e.Get("target")
	return target.Equal(s.canvas) || target.Equal(s.surface)
}

func (s *site) syncPointer() {
	s.gestureScope.Close()
	if !s.needs.Pointer {
		return
	}
	for _, element := range []js.Value{s.canvas, s.surface} {
		for _, property := range gestureStyles {
			s.gestureScope.SetStyle(element, property, "none")
		}
	}
}

func (s *site) pointer(e js.Value, phase input.Phase) {
	if e.Get("pointerId").Type() != js.TypeNumber {
		return // a script sent a plain Event
	}
	// The offsets have CSS transforms undone, but not zoom. They count from outside the target's padding.
	x, y := e.Get("offsetX").Float()/s.zoom, e.Get("offsetY").Float()/s.zoom
	if !e.Get("target").Equal(s.canvas) {
		x -= s.canvas.Get("offsetLeft").Float() + s.canvas.Get("clientLeft").Float()
		y -= s.canvas.Get("offsetTop").Float() + s.canvas.Get("clientTop").Float()
	}
	style := styleOf(s.canvas)
	s.stage.Pointer(input.Contact{
		ID: e.Get("pointerId").Int(), Buttons: e.Get("buttons").Int(), Finger: e.Get("pointerType").String() == "touch",
		X: x - pixels(style, "paddingLeft"), Y: y - pixels(style, "paddingTop"),
	}, phase)
}

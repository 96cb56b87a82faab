package mount

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
	"github.com/frameloop/frameloop/internal/input"
)

// gestureStyles are set to "none" while a scene reads the pointer.
// A finger then neither scrolls the page nor, on iOS, selects the canvas with a long press.
var gestureStyles = [...]string{"touch-action", "user-select", "-webkit-user-select", "-webkit-touch-callout"}

// middleButton is a value of MouseEvent.button.
const middleButton = 1

// watchPointer listens on the whole input area, so that the margin beside the picture belongs to the game too.
func (h *host) watchPointer() {
	h.scope.Defer(h.gestureScope.Close)
	if mediaMatches("(pointer: coarse)") {
		h.stage.GuessDevice(input.Touch)
	}
	h.listenOnGame("pointerdown", func(e js.Value) {
		h.refresh() // some changes, such as that of zoom in WebKit, reach no observer
		// The browser refuses under pointer lock and for a synthetic pointer, and neither needs it.
		_ = dom.Try(func() { h.canvas.Call("setPointerCapture", e.Get("pointerId")) })
		if h.needs.Pointer {
			h.focus() // a drag by finger would not move the focus by itself
		}
		h.pointer(e, input.Began)
	})
	h.listenOnGame("pointermove", func(e js.Value) {
		if dx := e.Get("movementX"); dx.Type() == js.TypeNumber && !isFinger(e) {
			h.stage.MoveMouse(dx.Float()/h.zoom, e.Get("movementY").Float()/h.zoom)
		}
		h.pointer(e, input.Changed)
	})
	h.listenOnGame("pointerup", func(e js.Value) { h.pointer(e, input.Changed) })
	h.listenOnGame("pointercancel", func(e js.Value) { h.pointer(e, input.Cancelled) })
	// The middle button scrolls the page as it goes down, and may paste as it comes up.
	for _, event := range []string{"mousedown", "mouseup", "auxclick"} {
		h.listenOnGame(event, func(e js.Value) {
			if e.Get("button").Equal(js.ValueOf(middleButton)) && h.stage.Takes(input.Middle) {
				e.Call("preventDefault")
			}
		})
	}
	h.listenOnGame("contextmenu", func(e js.Value) {
		if h.stage.Takes(input.Secondary) || h.needs.Pointer && isFinger(e) {
			e.Call("preventDefault")
		} else {
			h.stage.ReleaseInput() // no keyup comes while the menu is open
		}
	})
}

// listenOnGame leaves out the events of the buttons that lie on the input area.
func (h *host) listenOnGame(event string, handle func(js.Value)) {
	h.scope.Listen(h.inputArea, event, func(e js.Value) {
		if h.isOnGame(e) {
			handle(e)
		}
	})
}

func (h *host) isOnGame(e js.Value) bool {
	target := e.Get("target")
	return target.Equal(h.canvas) || target.Equal(h.inputArea)
}

func (h *host) syncPointer() {
	h.gestureScope.Close()
	if !h.needs.Pointer {
		return
	}
	for _, element := range []js.Value{h.canvas, h.inputArea} {
		for _, property := range gestureStyles {
			h.gestureScope.SetStyle(element, property, "none")
		}
	}
}

func (h *host) pointer(e js.Value, phase input.Phase) {
	if e.Get("pointerId").Type() != js.TypeNumber {
		return // a script sent a plain Event
	}
	// The offsets have CSS transforms undone, but not zoom. They count from outside the target's padding.
	x, y := e.Get("offsetX").Float()/h.zoom, e.Get("offsetY").Float()/h.zoom
	if !e.Get("target").Equal(h.canvas) {
		x -= h.canvas.Get("offsetLeft").Float() + h.canvas.Get("clientLeft").Float()
		y -= h.canvas.Get("offsetTop").Float() + h.canvas.Get("clientTop").Float()
	}
	style := styleOf(h.canvas)
	h.stage.Pointer(input.Contact{
		ID: e.Get("pointerId").Int(), Buttons: e.Get("buttons").Int(), Finger: isFinger(e),
		X: x - pixels(style, "paddingLeft"), Y: y - pixels(style, "paddingTop"),
	}, phase, h.timestampOf(e))
}

func isFinger(e js.Value) bool { return e.Get("pointerType").String() == "touch" }

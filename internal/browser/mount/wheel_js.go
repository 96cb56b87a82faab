package mount

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/input"
)

// WatchWheel implements input.Source. Until then the page scrolls without waiting for any listener.
func (h *host) WatchWheel() {
	if h.watchesWheel {
		return
	}
	h.watchesWheel = true
	h.listenOnGame("wheel", func(e js.Value) {
		if e.Get("deltaY").Type() != js.TypeNumber {
			return // a script sent a plain Event
		}
		// Firefox gives pixels, and not lines, to a listener that reads a delta before the mode.
		taken := h.stage.Wheel(input.WheelEvent{
			X: e.Get("deltaX").Float(), Y: e.Get("deltaY").Float(), Unit: input.WheelUnit(e.Get("deltaMode").Int()),
			Zoom: h.zoom, Ctrl: e.Get("ctrlKey").Truthy(), Meta: e.Get("metaKey").Truthy(),
		})
		if taken {
			e.Call("preventDefault")
		}
	})
}

package mount

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
)

// EnterFullscreen implements fullscreen.Host.
func (h *host) EnterFullscreen(refused func()) {
	dom.Guard(func() {
		switch activation := h.window.Get("navigator").Get("userActivation"); {
		case !h.document.Get("fullscreenEnabled").Truthy() || isFullscreen(h.outermost()):
		case activation.Truthy() && !activation.Get("isActive").Bool():
			refused() // a request would log a warning
		default:
			dom.Then(h.outermost().Call("requestFullscreen"), func(js.Value) {}, func(js.Value) { refused() })
		}
	})
}

// LeaveFullscreen implements fullscreen.Host.
func (h *host) LeaveFullscreen() {
	dom.Guard(func() {
		if isFullscreen(h.outermost()) {
			dom.Then(h.document.Call("exitFullscreen"), func(js.Value) {}, func(js.Value) {})
		}
	})
}

// OnGesture implements fullscreen.Host. A finger counts as it lifts, and Escape does not count.
func (h *host) OnGesture(f func()) {
	for _, event := range []string{"keydown", "pointerup"} {
		h.scope.Listen(h.inputArea, event, func(e js.Value) {
			if e.Get("isTrusted").Bool() && e.Get("key").String() != "Escape" {
				f()
			}
		})
	}
}

// outermost returns the <frame-loop>, or else the page's own canvas.
func (h *host) outermost() js.Value {
	if h.inputArea.Equal(h.canvas) {
		return h.canvas
	}
	return h.inputArea.Call("getRootNode").Get("host")
}

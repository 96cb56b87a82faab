package mount

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
)

// EnterFullscreen implements fullscreen.Host.
func (s *site) EnterFullscreen(refused func()) {
	dom.Guard(func() {
		switch activation := s.window.Get("navigator").Get("userActivation"); {
		case !s.document.Get("fullscreenEnabled").Truthy() || isFullscreen(s.outermost()):
		case activation.Truthy() && !activation.Get("isActive").Bool():
			refused() // to ask would log a warning
		default:
			dom.Then(s.outermost().Call("requestFullscreen"), func(js.Value) {}, func(js.Value) { refused() })
		}
	})
}

// LeaveFullscreen implements fullscreen.Host.
func (s *site) LeaveFullscreen() {
	dom.Guard(func() {
		if isFullscreen(s.outermost()) {
			dom.Then(s.document.Call("exitFullscreen"), func(js.Value) {}, func(js.Value) {})
		}
	})
}

// OnGesture implements fullscreen.Host. A finger counts as it lifts, and Escape does not count.
func (s *site) OnGesture(f func()) {
	for _, event := range []string{"keydown", "pointerup"} {
		s.scope.Listen(s.surface, event, func(e js.Value) {
			if e.Get("isTrusted").Bool() && e.Get("key").String() != "Escape" {
				f()
			}
		})
	}
}

// outermost returns the <frame-loop>, or else the page's own canvas.
func (s *site) outermost() js.Value {
	if s.surface.Equal(s.canvas) {
		return s.canvas
	}
	return s.surface.Call("getRootNode").Get("host")
}

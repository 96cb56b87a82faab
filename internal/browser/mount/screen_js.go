package mount

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
	"github.com/frameloop/frameloop/internal/service/screen"
	"github.com/frameloop/frameloop/internal/world"
)

// EnterFullscreen implements stage.Devices.
func (h *host) EnterFullscreen(refused func()) {
	dom.Guard(func() {
		switch {
		case !h.document.Get("fullscreenEnabled").Truthy() || isFullscreen(h.outermost()):
		case h.lacksGesture():
			refused() // a request would log a warning
		default:
			dom.Then(h.outermost().Call("requestFullscreen"), func(js.Value) {}, func(js.Value) { refused() })
		}
	})
}

// LeaveFullscreen implements stage.Devices.
func (h *host) LeaveFullscreen() {
	dom.Guard(func() {
		if isFullscreen(h.outermost()) {
			dom.Then(h.document.Call("exitFullscreen"), func(js.Value) {}, func(js.Value) {})
		}
	})
}

// LockPointer implements stage.Devices.
func (h *host) LockPointer(refused func()) {
	dom.Guard(func() {
		switch {
		case !h.canvas.Get("requestPointerLock").Truthy() || h.hasLock():
		case h.lacksGesture() && !isFullscreen(h.outermost()):
			refused()
		default:
			// Older browsers return no promise.
			dom.Then(dom.Window.Get("Promise").Call("resolve", h.canvas.Call("requestPointerLock")), func(js.Value) {}, func(js.Value) { refused() })
		}
	})
}

// UnlockPointer implements stage.Devices.
func (h *host) UnlockPointer() {
	dom.Guard(func() {
		if h.hasLock() {
			h.document.Call("exitPointerLock")
		}
	})
}

func (h *host) hasLock() bool {
	return h.canvas.Call("getRootNode").Get("pointerLockElement").Equal(h.canvas)
}

// ShowCursor implements stage.Devices.
func (h *host) ShowCursor(name string) {
	h.cursorScope.Close()
	if name != "" {
		dom.Guard(func() { h.cursorScope.SetStyle(h.canvas, "cursor", name) })
	}
}

// WatchCovered implements stage.Devices. Only CSS can read the window's insets, so it puts them in a property that changes no layout.
func (h *host) WatchCovered() {
	if h.covered != nil {
		return
	}
	h.covered = h.measureCovered
	dom.Guard(func() {
		h.scope.SetStyle(h.canvas, "scroll-margin", "env(safe-area-inset-top) env(safe-area-inset-right) env(safe-area-inset-bottom) env(safe-area-inset-left)")
		for _, event := range []string{"scroll", "resize", "orientationchange"} {
			h.scope.Listen(h.window, event, func(js.Value) { h.measure() })
		}
		h.measure()
	})
}

func (h *host) measureCovered(width, height float64) world.Insets {
	style, box := styleOf(h.canvas), h.canvas.Call("getBoundingClientRect")
	edge := func(name string) float64 { return box.Get(name).Float() }
	return screen.CoveredBy(
		world.Insets{
			Left: pixels(style, "scrollMarginLeft"), Top: pixels(style, "scrollMarginTop"),
			Right: pixels(style, "scrollMarginRight"), Bottom: pixels(style, "scrollMarginBottom"),
		},
		h.window.Get("innerWidth").Float(), h.window.Get("innerHeight").Float(),
		world.Box{X: edge("x"), Y: edge("y"), Width: edge("width"), Height: edge("height")}, width, height)
}

func (h *host) lacksGesture() bool {
	activation := h.window.Get("navigator").Get("userActivation")
	return activation.Truthy() && !activation.Get("isActive").Bool()
}

// OnGesture implements stage.Devices. A finger counts as it lifts, and keys such as Escape and Shift do not count.
func (h *host) OnGesture(f func()) {
	for _, event := range []string{"keydown", "pointerup"} {
		h.scope.Listen(h.inputArea, event, func(e js.Value) {
			if e.Get("isTrusted").Bool() && e.Get("key").String() != "Escape" && !h.lacksGesture() {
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

package mount

import (
	"syscall/js"
	"time"

	"github.com/frameloop/frameloop/internal/browser/dom"
	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/text/decimal"
)

// An ownerDocument is the document that a canvas is in. That need not be the program's own, and it can change.
type ownerDocument struct {
	document, window js.Value
	clockOffset      time.Duration // from the clock of that window to the clock of frames
	documentScope    dom.Scope
	ratioScope       dom.Scope
	moveOwnFonts     func() // nil until a scene loads a font
}

// followDocument watches the canvas's document, unless it does already.
func (h *host) followDocument() {
	document := h.canvas.Get("ownerDocument")
	if document.Equal(h.document) {
		return
	}
	h.documentScope.Close()
	h.pads = pads{}
	h.document, h.window = document, document.Get("defaultView")
	if h.window.IsNull() { // a template's content, for one
		h.window = dom.Window
	}
	h.clockOffset = clockOrigin(h.window) - clockOrigin(dom.Window)

	h.documentScope.Defer(h.ratioScope.Close)
	h.documentScope.Listen(h.window, "blur", func(js.Value) { h.stage.ReleaseInput() })
	h.documentScope.Listen(document.Get("fonts"), "loadingdone", func(js.Value) { h.checkFonts() })
	h.documentScope.Listen(document, "fullscreenchange", func(js.Value) { h.measure() })
	h.documentScope.Listen(document, "pointerlockchange", func(js.Value) { h.measure() })
	h.documentScope.Listen(h.window, "pagehide", func(js.Value) { h.stage.SetLeaving(true) })
	h.documentScope.Listen(h.window, "pageshow", func(js.Value) { h.stage.SetLeaving(false) })
	dom.Guard(h.watchSize)
	dom.Guard(h.watchPixelRatio)
	dom.Guard(h.watchViewport)
	if h.moveOwnFonts != nil {
		dom.Guard(h.moveOwnFonts)
	}
	h.stage.SetLeaving(false)
	h.stage.SetFocused(h.focusIsOn(h.canvas))
	h.stage.LookForPads()
}

func clockOrigin(window js.Value) time.Duration {
	return loop.FromMs(window.Get("performance").Get("timeOrigin").Float())
}

// timestampOf returns when an event happened, by the clock of frames.
func (h *host) timestampOf(e js.Value) time.Duration {
	return loop.FromMs(e.Get("timeStamp").Float()) + h.clockOffset
}

// refresh follows the canvas to its current document and size.
func (h *host) refresh() {
	h.followDocument()
	h.measure()
}

func (h *host) watchSize() {
	changed := func(entry js.Value) {
		if exact := entry.Get("devicePixelContentBoxSize"); exact.Truthy() {
			h.exactWidth, h.exactHeight = exact.Index(0).Get("inlineSize").Int(), exact.Index(0).Get("blockSize").Int()
		}
		h.refresh()
	}
	h.documentScope.Observe(h.window.Get("ResizeObserver"), changed, h.canvas)
	// Only this box changes with CSS zoom. WebKit does not have it.
	_ = dom.Try(func() {
		h.documentScope.Observe(h.window.Get("ResizeObserver"), changed, h.canvas, record("box", "device-pixel-content-box"))
	})
}

// watchPixelRatio needs a new query each time, as a query can only name the ratio of the moment.
func (h *host) watchPixelRatio() {
	query := "(resolution: " + decimal.Format(h.window.Get("devicePixelRatio").Float()) + "dppx)"
	h.ratioScope.Listen(h.window.Call("matchMedia", query), "change", func(js.Value) {
		h.ratioScope.Close()
		h.watchPixelRatio()
		h.measure()
	})
}

func (h *host) watchViewport() {
	// A canvas that was never in the document is drawn for some other use, such as a texture.
	h.wasConnected = h.wasConnected || h.canvas.Get("isConnected").Bool()
	h.documentScope.Observe(h.window.Get("IntersectionObserver"), func(entry js.Value) {
		h.observed = true
		h.wasConnected = h.wasConnected || h.canvas.Get("isConnected").Bool()
		h.stage.SetOffscreen(h.wasConnected && !entry.Get("isIntersecting").Bool())
		h.followDocument()
	}, h.canvas)
}

package mount

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
	"github.com/frameloop/frameloop/internal/text/decimal"
)

// home is the document that a canvas is in. That need not be the program's own, and it can change.
type home struct {
	document, window js.Value
	homeScope        dom.Scope
	ratioScope       dom.Scope
	placeOwnFonts    func() // nil until a scene loads a font
}

// followDocument watches the canvas's document, unless it does already.
func (s *site) followDocument() {
	document := s.canvas.Get("ownerDocument")
	if document.Equal(s.document) {
		return
	}
	s.homeScope.Close()
	s.pads = pads{}
	s.document, s.window = document, document.Get("defaultView")
	if s.window.IsNull() { // a template's content, for one
		s.window = dom.Window
	}

	s.homeScope.Defer(s.ratioScope.Close)
	s.homeScope.Listen(s.window, "blur", func(js.Value) { s.stage.ReleaseInput() })
	s.homeScope.Listen(document.Get("fonts"), "loadingdone", func(js.Value) { s.checkFonts() })
	s.homeScope.Listen(document, "fullscreenchange", func(js.Value) { s.measure() })
	dom.Guard(s.watchSize)
	dom.Guard(s.watchPixelRatio)
	dom.Guard(s.watchViewport)
	if s.placeOwnFonts != nil {
		dom.Guard(s.placeOwnFonts)
	}
	s.stage.SetFocused(s.focusIsOn(s.canvas))
	s.stage.LookForPads()
}

// refresh catches up with wherever the canvas now is.
func (s *site) refresh() {
	s.followDocument()
	s.measure()
}

func (s *site) watchSize() {
	changed := func(js.Value) { s.refresh() }
	s.homeScope.Observe(s.window.Get("ResizeObserver"), changed, s.canvas)
	// Only this box changes with CSS zoom. WebKit does not have it.
	_ = dom.Try(func() {
		s.homeScope.Observe(s.window.Get("ResizeObserver"), changed, s.canvas, record("box", "device-pixel-content-box"))
	})
}

// watchPixelRatio needs a new query each time, as a query can only name the ratio of the moment.
func (s *site) watchPixelRatio() {
	query := "(resolution: " + decimal.Format(s.window.Get("devicePixelRatio").Float()) + "dppx)"
	s.ratioScope.Listen(s.window.Call("matchMedia", query), "change", func(js.Value) {
		s.ratioScope.Close()
		s.watchPixelRatio()
		s.measure()
	})
}

func (s *site) watchViewport() {
	// A canvas that was never in the document is drawn for some other use, such as a texture.
	s.placed = s.placed || s.canvas.Get("isConnected").Bool()
	s.homeScope.Observe(s.window.Get("IntersectionObserver"), func(entry js.Value) {
		s.observed = true
		s.placed = s.placed || s.canvas.Get("isConnected").Bool()
		s.stage.SetOffscreen(s.placed && !entry.Get("isIntersecting").Bool())
		s.followDocument()
	}, s.canvas)
}

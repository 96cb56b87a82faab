package mount

import (
	"strconv"
	"strings"
	"syscall/js"

	"github.com/frameloop/frameloop/internal/dom"
	"github.com/frameloop/frameloop/internal/stage"
)

// layout is what a site knows of its canvas's place on the page.
type layout struct {
	pageWidth, pageHeight  float64 // the size that the page's attributes gave the canvas, or 0
	ownsRatio              bool    // the page's CSS sets no aspect ratio
	pixelsWide, pixelsHigh int
	observed               bool // the IntersectionObserver has reported
	ratioScope             dom.Scope
}

func (s *site) watchLayout() {
	el := s.element
	if el.Call("hasAttribute", "width").Bool() || el.Call("hasAttribute", "height").Bool() {
		s.pageWidth, s.pageHeight = el.Get("width").Float(), el.Get("height").Float()
	}
	ratio := dom.Window.Call("getComputedStyle", el).Get("aspectRatio").String()
	s.ownsRatio = ratio == "" || strings.HasPrefix(ratio, "auto")
	s.scope.KeepAttribute(el, "width")
	s.scope.KeepAttribute(el, "height")
	for _, property := range []string{"contain", "containIntrinsicSize", "aspectRatio"} {
		s.scope.KeepStyle(el, property)
	}

	s.scope.Observe("ResizeObserver", el, func(js.Value) { s.measure() })
	s.watchPixelRatio()
	s.scope.Defer(s.ratioScope.Close)

	// A canvas that was never in the document is drawn for some other use, such as a texture.
	placed := el.Get("isConnected").Bool()
	s.scope.Observe("IntersectionObserver", el, func(entry js.Value) {
		s.observed = true
		placed = placed || el.Get("isConnected").Bool()
		s.stage.SetOffscreen(placed && !entry.Get("isIntersecting").Bool())
	})
}

// watchPixelRatio needs a new query each time, as a query can only name the ratio of the moment.
func (s *site) watchPixelRatio() {
	query := "(resolution: " + decimal(dom.Window.Get("devicePixelRatio").Float()) + "dppx)"
	s.ratioScope.Listen(dom.Window.Call("matchMedia", query), "change", func(js.Value) {
		s.ratioScope.Close()
		s.watchPixelRatio()
		s.measure()
	})
}

// syncLayout gives the canvas a natural size that its pixels do not affect.
// Otherwise a canvas with no CSS size would grow each time that it was made sharp.
func (s *site) syncLayout() {
	width, height := decimal(s.needs.Width), decimal(s.needs.Height)
	if s.pageWidth > 0 && s.pageHeight > 0 {
		width, height = decimal(s.pageWidth), decimal(s.pageHeight)
	}
	style := s.element.Get("style")
	style.Set("contain", "size")
	style.Set("containIntrinsicSize", width+"px "+height+"px")
	if s.ownsRatio {
		style.Set("aspectRatio", width+" / "+height)
	}
	s.measure()
	if !s.observed {
		s.stage.SetOffscreen(s.outOfView())
	}
}

func (s *site) measure() {
	width, height := s.contentSize()
	s.stage.SetView(stage.View{Width: width, Height: height, PixelRatio: dom.Window.Get("devicePixelRatio").Float()})
}

// contentSize is the picture's size in CSS pixels, with fractions and before transforms; 0 if it has no box.
func (s *site) contentSize() (width, height float64) {
	if s.element.Get("offsetWidth").Int() == 0 {
		return 0, 0
	}
	style := dom.Window.Call("getComputedStyle", s.element)
	width, height = pixels(style, "width"), pixels(style, "height")
	if style.Get("boxSizing").String() == "border-box" {
		width -= pixels(style, "paddingLeft", "paddingRight", "borderLeftWidth", "borderRightWidth")
		height -= pixels(style, "paddingTop", "paddingBottom", "borderTopWidth", "borderBottomWidth")
	}
	return width, height
}

// outOfView answers at once what the IntersectionObserver will answer a frame later.
func (s *site) outOfView() bool {
	box := s.element.Call("getBoundingClientRect")
	return s.element.Get("isConnected").Bool() && (box.Get("width").Float() == 0 ||
		box.Get("bottom").Float() < 0 || box.Get("top").Float() > dom.Window.Get("innerHeight").Float() ||
		box.Get("right").Float() < 0 || box.Get("left").Float() > dom.Window.Get("innerWidth").Float())
}

func (s *site) Resize(width, height int) {
	if width != s.pixelsWide || height != s.pixelsHigh {
		s.pixelsWide, s.pixelsHigh = width, height
		s.element.Set("width", width)
		s.element.Set("height", height)
	}
}

// pixels adds up computed lengths.
func pixels(style js.Value, properties ...string) (sum float64) {
	for _, property := range properties {
		length, _ := strconv.ParseFloat(strings.TrimSuffix(style.Get(property).String(), "px"), 64)
		sum += length
	}
	return sum
}

func decimal(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

package mount

import (
	"strings"
	"sync"
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/text/decimal"
)

// layout is what a site knows of its canvas's place on the page.
type layout struct {
	pageWidth, pageHeight  float64 // the size that the page's attributes gave the canvas, or 0
	ownsRatio              bool    // the page's CSS sets no aspect ratio
	pixelsWide, pixelsHigh int
	zoom                   float64 // the CSS zoom of the canvas and all around it
	placed                 bool    // the canvas has been in a document
	observed               bool    // the IntersectionObserver has reported
	sizeScope              dom.Scope
}

// keepLayout notes what the page has given the canvas, before any of that is changed.
func (s *site) keepLayout() {
	s.scope.KeepAttribute(s.canvas, "width")
	s.scope.KeepAttribute(s.canvas, "height")
	s.scope.Defer(s.sizeScope.Close)
	if s.canvas.Call("hasAttribute", "width").Bool() || s.canvas.Call("hasAttribute", "height").Bool() {
		s.pageWidth, s.pageHeight = s.canvas.Get("width").Float(), s.canvas.Get("height").Float()
	}
	ratio := styleOf(s.canvas).Get("aspectRatio").String()
	s.ownsRatio = ratio == "" || strings.HasPrefix(ratio, "auto")
}

// syncLayout follows a change of the scene's size.
func (s *site) syncLayout() {
	if !s.surface.Equal(s.canvas) {
		s.surface.Call("dispatchEvent", dom.Window.Get("Event").New("scenesize")) // see web/src/loader/protocol.ts
	}
	s.zoom = zoomOf(s.canvas)
	s.setNaturalSize()
	s.measure()
	if !s.observed {
		s.stage.SetOffscreen(s.outOfView())
	}
}

// setNaturalSize gives the canvas a natural size that its pixels do not affect.
// Otherwise a canvas with no CSS size would grow each time that it was made sharp.
func (s *site) setNaturalSize() {
	width, height := s.needs.Width, s.needs.Height
	if s.pageWidth > 0 && s.pageHeight > 0 {
		width, height = s.pageWidth, s.pageHeight
	}
	extra := 1.0
	if s.zoom != 1 && zoomsNaturalSizeTwice() {
		extra = s.zoom
	}
	s.sizeScope.Close()
	s.sizeScope.SetStyle(s.canvas, "contain", "size")
	s.sizeScope.SetStyle(s.canvas, "contain-intrinsic-size", decimal.Format(width/extra)+"px "+decimal.Format(height/extra)+"px")
	if s.ownsRatio {
		// With auto, padding stays outside the ratio.
		s.sizeScope.SetStyle(s.canvas, "aspect-ratio", "auto "+decimal.Format(width)+" / "+decimal.Format(height))
	}
}

// zoomsNaturalSizeTwice tries a canvas out, for a fault that Firefox has.
var zoomsNaturalSizeTwice = sync.OnceValue(func() bool {
	trial := dom.Document.Call("createElement", "canvas")
	trial.Get("style").Set("cssText", "all: initial; position: fixed; zoom: 2; contain: size; contain-intrinsic-size: 10px")
	dom.Document.Get("documentElement").Call("append", trial)
	defer trial.Call("remove")
	return trial.Get("offsetWidth").Int() > 10
})

func (s *site) measure() {
	if zoom := zoomOf(s.canvas); zoom != s.zoom {
		s.zoom = zoom
		s.setNaturalSize()
	}
	width, height := s.contentSize()
	s.stage.SetView(stage.View{
		Width: width, Height: height, PixelRatio: s.zoom * s.window.Get("devicePixelRatio").Float(),
		KeepShape: isFullscreen(s.canvas),
	})
}

// contentSize is the canvas's size in CSS pixels, with fractions and before transforms and zoom; 0 if it has no box.
func (s *site) contentSize() (width, height float64) {
	if s.canvas.Get("offsetWidth").Int() == 0 {
		return 0, 0
	}
	style := styleOf(s.canvas)
	width, height = pixels(style, "width"), pixels(style, "height")
	if style.Get("boxSizing").String() == "border-box" {
		width -= pixels(style, "paddingLeft", "paddingRight", "borderLeftWidth", "borderRightWidth")
		height -= pixels(style, "paddingTop", "paddingBottom", "borderTopWidth", "borderBottomWidth")
	}
	return width, height
}

func isFullscreen(element js.Value) bool {
	return element.Call("getRootNode").Get("fullscreenElement").Equal(element)
}

func zoomOf(element js.Value) float64 {
	if known := element.Get("currentCSSZoom"); known.Truthy() {
		return known.Float()
	}
	zoom := 1.0
	for element.Truthy() {
		if own := pixels(styleOf(element), "zoom"); own > 0 {
			zoom *= own
		}
		element = parentOf(element)
	}
	return zoom
}

// parentOf returns the element that another is laid out in, also across a shadow root.
func parentOf(element js.Value) js.Value {
	for _, property := range []string{"assignedSlot", "parentElement"} {
		if parent := element.Get(property); parent.Truthy() {
			return parent
		}
	}
	if root := element.Get("parentNode"); root.Truthy() && root.Get("mode").Truthy() {
		return root.Get("host")
	}
	return js.Null()
}

// outOfView answers at once what the IntersectionObserver will answer a frame later.
func (s *site) outOfView() bool {
	box := s.canvas.Call("getBoundingClientRect")
	return s.canvas.Get("isConnected").Bool() && (box.Get("width").Float() == 0 ||
		box.Get("bottom").Float() < 0 || box.Get("top").Float() > s.window.Get("innerHeight").Float() ||
		box.Get("right").Float() < 0 || box.Get("left").Float() > s.window.Get("innerWidth").Float())
}

func (s *site) Resize(width, height int) {
	if width != s.pixelsWide || height != s.pixelsHigh {
		s.pixelsWide, s.pixelsHigh = width, height
		s.canvas.Set("width", width)
		s.canvas.Set("height", height)
	}
}

// styleOf asks the program's own window, which answers for any document and cannot have gone away.
func styleOf(element js.Value) js.Value { return dom.Window.Call("getComputedStyle", element) }

// pixels adds up computed lengths.
func pixels(style js.Value, properties ...string) (sum float64) {
	for _, property := range properties {
		length, _ := decimal.Parse(strings.TrimSuffix(style.Get(property).String(), "px"))
		sum += length
	}
	return sum
}

package mount

import (
	"strings"
	"sync"
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/text/decimal"
	"github.com/frameloop/frameloop/internal/world"
)

// layout is what a host knows of its canvas's place on the page.
type layout struct {
	pageWidth, pageHeight   float64 // the size that the page's attributes gave the canvas, or 0
	ownsRatio               bool    // the page's CSS sets no aspect ratio
	pixelsWide, pixelsHigh  int
	zoom                    float64 // the CSS zoom of the canvas and all around it
	wasConnected            bool    // the canvas has been in a document
	observed                bool    // the IntersectionObserver has reported
	sizeScope               dom.Scope
	exactWidth, exactHeight int // in device pixels, as last observed

	covered func(width, height float64) world.Insets // nil until a scene asks
}

// keepLayout notes what the page has given the canvas, before any of that is changed.
func (h *host) keepLayout() {
	h.scope.KeepAttribute(h.canvas, "width")
	h.scope.KeepAttribute(h.canvas, "height")
	h.scope.Defer(h.sizeScope.Close)
	if h.canvas.Call("hasAttribute", "width").Bool() || h.canvas.Call("hasAttribute", "height").Bool() {
		h.pageWidth, h.pageHeight = h.canvas.Get("width").Float(), h.canvas.Get("height").Float()
	}
	ratio := styleOf(h.canvas).Get("aspectRatio").String()
	h.ownsRatio = ratio == "" || strings.HasPrefix(ratio, "auto")
}

// syncLayout follows a change of the scene's size.
func (h *host) syncLayout() {
	if !h.inputArea.Equal(h.canvas) {
		h.inputArea.Call("dispatchEvent", dom.Window.Get("Event").New("scenesize")) // see web/src/loader/protocol.ts
	}
	h.zoom = zoomOf(h.canvas)
	h.setNaturalSize()
	h.measure()
	if !h.observed {
		h.stage.SetOffscreen(h.outOfView())
	}
}

// setNaturalSize gives the canvas a natural size that its pixels do not affect.
// Otherwise a canvas with no CSS size would grow each time that it was made sharp.
func (h *host) setNaturalSize() {
	width, height := h.needs.Width, h.needs.Height
	if h.pageWidth > 0 && h.pageHeight > 0 {
		width, height = h.pageWidth, h.pageHeight
	}
	extra := 1.0
	if h.zoom != 1 && zoomsNaturalSizeTwice() {
		extra = h.zoom
	}
	h.sizeScope.Close()
	h.sizeScope.SetStyle(h.canvas, "contain", "size")
	h.sizeScope.SetStyle(h.canvas, "contain-intrinsic-size", decimal.Format(width/extra)+"px "+decimal.Format(height/extra)+"px")
	if h.needs.Fill && !h.inputArea.Equal(h.canvas) {
		h.sizeScope.SetStyle(h.canvas, "width", "100%")
		h.sizeScope.SetStyle(h.canvas, "height", "100%")
	}
	if h.ownsRatio {
		// With auto, padding stays outside the ratio.
		h.sizeScope.SetStyle(h.canvas, "aspect-ratio", "auto "+decimal.Format(width)+" / "+decimal.Format(height))
	}
}

// zoomsNaturalSizeTwice tests for a bug that Firefox has.
var zoomsNaturalSizeTwice = sync.OnceValue(func() bool {
	trial := dom.Document.Call("createElement", "canvas")
	trial.Get("style").Set("cssText", "all: initial; position: fixed; zoom: 2; contain: size; contain-intrinsic-size: 10px")
	dom.Document.Get("documentElement").Call("append", trial)
	defer trial.Call("remove")
	return trial.Get("offsetWidth").Int() > 10
})

func (h *host) measure() {
	if zoom := zoomOf(h.canvas); zoom != h.zoom {
		h.zoom = zoom
		h.setNaturalSize()
	}
	width, height := h.contentSize()
	view := stage.View{
		Width: width, Height: height, PixelRatio: h.zoom * h.window.Get("devicePixelRatio").Float(),
		KeepShape: isFullscreen(h.canvas), Fullscreen: isFullscreen(h.outermost()), Locked: h.hasLock(),
	}
	if h.needs.Fill {
		view.ExactWidth, view.ExactHeight = h.exactWidth, h.exactHeight
	}
	if h.covered != nil {
		view.Covered = h.covered(width, height)
	}
	h.stage.SetView(view)
}

// contentSize is the canvas's size in CSS pixels, with fractions and before transforms and zoom; 0 if it has no box.
func (h *host) contentSize() (width, height float64) {
	if h.canvas.Get("offsetWidth").Int() == 0 {
		return 0, 0
	}
	style := styleOf(h.canvas)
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
func (h *host) outOfView() bool {
	box := h.canvas.Call("getBoundingClientRect")
	return h.canvas.Get("isConnected").Bool() && (box.Get("width").Float() == 0 ||
		box.Get("bottom").Float() < 0 || box.Get("top").Float() > h.window.Get("innerHeight").Float() ||
		box.Get("right").Float() < 0 || box.Get("left").Float() > h.window.Get("innerWidth").Float())
}

func (h *host) Resize(width, height int) {
	if width != h.pixelsWide || height != h.pixelsHigh {
		h.pixelsWide, h.pixelsHigh = width, height
		h.canvas.Set("width", width)
		h.canvas.Set("height", height)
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

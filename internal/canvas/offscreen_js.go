package canvas

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
)

// Copy implements [Renderer].
func (s *surface) Copy(image, source int, region Region, tint Color) (Region, bool) {
	original := s.images.Call("get", source)
	if !original.Truthy() {
		return region, false
	}
	part, ok := region.Within(original.Get("width").Int(), original.Get("height").Int())
	if !ok {
		return region, false
	}
	canvas := dom.Window.Get("OffscreenCanvas").New(part.W, part.H)
	context := canvas.Call("getContext", "2d", map[string]any{"willReadFrequently": tint != white})
	context.Call("drawImage", original, -part.X, -part.Y)
	if tint != white {
		// The context's own "multiply" would give half-transparent pixels some of the tint's colour.
		data := context.Call("getImageData", 0, 0, part.W, part.H)
		pixels := make([]byte, 4*int(part.W)*int(part.H))
		js.CopyBytesToGo(pixels, data.Get("data"))
		TintPixels(pixels, tint)
		js.CopyBytesToJS(data.Get("data"), pixels)
		context.Call("putImageData", data, 0, 0)
	}
	bitmap := canvas.Call("transferToImageBitmap")
	s.hold(image, bitmap).DeferCall(bitmap, "close")
	return part, true
}

// NewOffscreen implements [Renderer]. The canvas is of the same document as the renderer's, so that it has the same fonts.
func (s *surface) NewOffscreen(image, width, height int) Offscreen {
	own := s.context.Get("canvas")
	canvas := own.Get("ownerDocument").Call("createElement", "canvas")
	canvas.Set("width", width)
	canvas.Set("height", height)
	context := canvas.Call("getContext", "2d")
	if context.IsNull() {
		panic("frameloop: the browser has no memory for another layer; use fewer or smaller ones")
	}
	scope := s.hold(image, canvas)
	scope.DeferCall(canvas, "setAttribute", "width", 0) // Safari would keep its memory long after
	scope.Listen(canvas, "contextrestored", func(js.Value) { s.restored() })
	return &offscreen{surface: s, play: s.carrier.newPlay(context, s.images), put: s.carrier.newPut(context, width, height)}
}

type offscreen struct {
	*surface
	play func(words []float64)
	put  func(pixels []byte)
}

func (s *offscreen) Play(words []float64) { s.play(words) }
func (s *offscreen) Put(pixels []byte)    { s.put(pixels) }

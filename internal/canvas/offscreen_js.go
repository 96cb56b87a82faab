package canvas

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
	"github.com/frameloop/frameloop/internal/canvas/images"
)

// Copy implements [Renderer].
func (r *contextRenderer) Copy(id, source images.ImageID, region Region, tint Color) (Region, bool) {
	original := r.images.Call("get", int(source))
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
	r.hold(id, bitmap).DeferCall(bitmap, "close")
	return part, true
}

// NewOffscreen implements [Renderer]. The canvas is of the same document as the renderer's, so that it has the same fonts.
func (r *contextRenderer) NewOffscreen(id images.ImageID, width, height int) Offscreen {
	own := r.context.Get("canvas")
	canvas := own.Get("ownerDocument").Call("createElement", "canvas")
	canvas.Set("width", width)
	canvas.Set("height", height)
	context := canvas.Call("getContext", "2d")
	if context.IsNull() {
		panic("frameloop: the browser has no memory for another layer; use fewer or smaller ones")
	}
	scope := r.hold(id, canvas)
	scope.DeferCall(canvas, "setAttribute", "width", 0) // Safari would keep its memory long after
	scope.Listen(canvas, "contextrestored", func(js.Value) { r.restored() })
	return &offscreen{contextRenderer: r, play: r.transport.newPlay(context, r.images), put: r.transport.newPut(context, width, height)}
}

type offscreen struct {
	*contextRenderer
	play func(words []float64)
	put  func(pixels []byte)
}

func (o *offscreen) Play(words []float64) { o.play(words) }
func (o *offscreen) Put(pixels []byte)    { o.put(pixels) }

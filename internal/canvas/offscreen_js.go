package canvas

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/canvas/images"
)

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
	return &offscreen{contextRenderer: r, play: r.newOffscreenPlay(context), put: r.newPut(context, width, height)}
}

type offscreen struct {
	*contextRenderer
	play func(words []float64)
	put  func(pixels []byte)
}

func (o *offscreen) Play(words []float64) { o.play(words) }
func (o *offscreen) Put(pixels []byte)    { o.put(pixels) }

package canvas

import (
	"syscall/js"
	"unsafe"

	"github.com/frameloop/frameloop/internal/browser/dom"
)

// NewBatched returns a renderer for a CanvasRenderingContext2D that hands each draw list to the loader,
// which reads it in place: one call a frame, and no copy. See web/src/render for the loader's side.
// It lasts as long as the scope. Restored is called when an offscreen canvas has lost its picture.
func NewBatched(scope *dom.Scope, context, loader js.Value, restored func()) BrowserRenderer {
	images := dom.Window.Get("Map").New()
	renderer := loader.Call("newRenderer", context, images)
	scope.DeferCall(renderer, "close")
	return newContextRenderer(context, images, batchedTransport{loader, renderer, renderer.Get("play")}, restored)
}

// A batchedTransport calls the Loader and the Renderer of web/src/loader/protocol.ts.
type batchedTransport struct{ loader, renderer, play js.Value }

func (b batchedTransport) Play(words []float64)   { b.play.Invoke(address(words), len(words)) }
func (b batchedTransport) Choose(renderer string) { b.renderer.Set("choice", renderer) }
func (b batchedTransport) GPUShapes() int         { return b.renderer.Get("gpuShapes").Int() }

func (b batchedTransport) releaseWith(scope *dom.Scope, image js.Value) {
	scope.DeferCall(b.loader, "release", image)
}

func (b batchedTransport) newOffscreenPlay(context js.Value) func(words []float64) {
	play := b.renderer.Call("newPlayer", context)
	return func(words []float64) { play.Invoke(address(words), len(words)) }
}

func (b batchedTransport) newPut(context js.Value, width, height int) func(pixels []byte) {
	put := b.loader.Call("newPutter", context, width, height)
	return func(pixels []byte) { put.Invoke(address(pixels)) }
}

// address returns where a slice's data is. That must not be a stack, which Go may move; passing through an interface ensures it.
func address[T any](s []T) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(s))) }

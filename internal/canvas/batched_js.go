package canvas

import (
	"syscall/js"
	"unsafe"
)

// NewBatched returns a renderer for a CanvasRenderingContext2D that hands each draw list to the loader,
// which reads it in place: one call a frame, and no copy. See web/src/render/context2d.ts for the loader's side.
// Restored is called when an offscreen canvas has lost its picture.
func NewBatched(context, loader js.Value, restored func()) Renderer {
	return newContextRenderer(context, batchedTransport{loader}, restored)
}

type batchedTransport struct{ loader js.Value }

func (b batchedTransport) newPlay(context, images js.Value) func(words []float64) {
	play := b.loader.Call("newPlayer", context, images)
	return func(words []float64) { play.Invoke(address(words), len(words)) }
}

func (b batchedTransport) newPut(context js.Value, width, height int) func(pixels []byte) {
	put := b.loader.Call("newPutter", context, width, height)
	return func(pixels []byte) { put.Invoke(address(pixels)) }
}

// address returns where a slice's data is. That must not be a stack, which Go may move; passing through an interface ensures it.
func address[T any](s []T) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(s))) }

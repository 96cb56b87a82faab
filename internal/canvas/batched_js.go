package canvas

import (
	"syscall/js"
	"unsafe"
)

// Batched hands each draw list to the loader's player, which reads it in place: one call a frame, and no copy.
type Batched struct {
	*surface
	play js.Value
}

// NewBatched returns a player for a CanvasRenderingContext2D. The loader's
// newPlayer(context, images) makes its other half; see web/src/player.ts.
func NewBatched(context, newPlayer js.Value) *Batched {
	s := newSurface(context)
	return &Batched{surface: s, play: newPlayer.Invoke(context, s.images)}
}

// Play implements [Player]. The words are on the heap, where Go never moves them.
func (b *Batched) Play(words []float64) {
	b.play.Invoke(uintptr(unsafe.Pointer(unsafe.SliceData(words))), len(words))
}

package canvas

import (
	"syscall/js"
	"unsafe"
)

const wordBytes = 8

// Batched hands each draw list to the loader's player: one copy and one call a frame.
type Batched struct {
	*surface
	player   js.Value
	buffer   js.Value // a Uint8Array over the player's copy of the list
	capacity int      // in words
}

// NewBatched returns a player for a CanvasRenderingContext2D. The loader's
// newPlayer(context, images) makes its other half; see web/src/player.ts.
func NewBatched(context, newPlayer js.Value) *Batched {
	s := newSurface(context)
	return &Batched{surface: s, player: newPlayer.Invoke(context, s.images)}
}

// Play implements [Player].
func (b *Batched) Play(words []float64) {
	if len(words) > b.capacity {
		b.capacity = cap(words)
		b.buffer = b.player.Call("reserve", b.capacity)
	}
	js.CopyBytesToJS(b.buffer, unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), len(words)*wordBytes))
	b.player.Call("play", len(words))
}

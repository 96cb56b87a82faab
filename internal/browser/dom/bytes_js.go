package dom

import (
	"io"
	"syscall/js"
)

// Bytes lie in JavaScript's memory, which unlike Go's can shrink again.
type Bytes struct {
	Array js.Value // a Uint8Array
}

// NewBytes returns a copy of some of Go's.
func NewBytes(data []byte) Bytes {
	b := Bytes{Window.Get("Uint8Array").New(len(data))}
	js.CopyBytesToJS(b.Array, data)
	return b
}

// Size returns how many there are.
func (b Bytes) Size() int64 { return int64(b.Array.Length()) }

// ReadAt implements [io.ReaderAt].
func (b Bytes) ReadAt(into []byte, offset int64) (int, error) {
	n := js.CopyBytesToGo(into, b.Array.Call("subarray", offset))
	if n < len(into) {
		return n, io.EOF
	}
	return n, nil
}

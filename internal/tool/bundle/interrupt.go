package bundle

import (
	"context"
	"io"
)

// An interruptibleReader fails once its context has ended.
type interruptibleReader struct {
	ctx context.Context
	io.Reader
}

func (r interruptibleReader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
}

// interruptible returns the result of a long computation, or an error as soon as ctx ends.
// The computation then runs on, so it must change no file.
func interruptible[T any](ctx context.Context, compute func() T) (result T, err error) {
	done := make(chan T, 1)
	go func() { done <- compute() }()
	select {
	case result = <-done:
	case <-ctx.Done():
	}
	return result, ctx.Err()
}

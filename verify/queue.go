package verify

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	defaultMaxWaiting      = 100
	defaultMaxWaitingBytes = 64 << 20
	// A recording of this size is read whatever the others hold, or a few stalled uploads would keep all players out.
	smallBytes = 256 << 10
)

// A queue counts the runs of one Verifier.
type queue struct {
	once                  sync.Once
	playing               chan struct{} // holds an element for each run that plays
	waiting, waitingBytes atomic.Int64
}

// enter reads a recording, and waits until it may play. Unless there is an error, the caller must call leave.
// It reads first, so that a slow upload holds up no other run.
func (v *Verifier) enter(ctx context.Context, recording io.Reader, maxBytes int) (text string, err error) {
	q := &v.queue
	q.once.Do(func() { q.playing = make(chan struct{}, cmp.Or(max(0, v.MaxPlaying), runtime.GOMAXPROCS(0))) })

	counted := &countedReader{reader: recording, all: &q.waitingBytes, most: int64(cmp.Or(v.MaxWaitingBytes, defaultMaxWaitingBytes))}
	defer func() { q.waitingBytes.Add(-counted.own) }()
	if text, err = read(counted, maxBytes); err != nil {
		return "", err
	}
	select {
	case q.playing <- struct{}{}:
		return text, nil
	default:
	}

	defer q.waiting.Add(-1)
	if most := cmp.Or(v.MaxWaiting, defaultMaxWaiting); q.waiting.Add(1) > int64(most) {
		return "", fmt.Errorf("verify: %w: %d runs wait already; try again later, or see Verifier.MaxWaiting", ErrBusy, most)
	}
	select {
	case q.playing <- struct{}{}:
		return text, nil
	case <-ctx.Done():
		return "", fmt.Errorf("verify: %w: the run was still waiting: %w", ErrBusy, ctx.Err())
	}
}

func (v *Verifier) leave() { <-v.queue.playing }

// A countedReader adds what it reads to a sum that it shares with others, and fails if there is no room for all of them.
type countedReader struct {
	reader    io.Reader
	own, most int64
	all       *atomic.Int64
}

func (c *countedReader) Read(into []byte) (int, error) {
	n, err := c.reader.Read(into)
	c.own += int64(n)
	all := c.all.Add(int64(n))
	if alone := all == c.own; all > c.most && c.own > smallBytes && !alone {
		return n, fmt.Errorf("%w: the runs that wait have over %d bytes; try again later, or see Verifier.MaxWaitingBytes", ErrBusy, c.most)
	}
	return n, err
}

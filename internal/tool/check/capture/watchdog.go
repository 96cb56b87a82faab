package capture

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/frameloop/frameloop/internal/tool/cli"
)

// stallLimit is the time that may pass with no progress.
const stallLimit = 30 * time.Second

// A Watchdog ends a command that has stopped advancing, or has used up its timeout.
type Watchdog struct {
	Stop func() // ends the context

	timeout  cli.Seconds
	progress func(doing string)
	doing    string
	reason   atomic.Pointer[error]

	stalled       atomic.Int64 // a time.Duration
	processorTime atomic.Pointer[func() time.Duration]
}

// Watch returns a context that ends within the timeout. If that is 0, it ends after stallLimit with no progress.
func Watch(ctx context.Context, timeout cli.Seconds, progress func(doing string)) (context.Context, *Watchdog) {
	w := &Watchdog{timeout: timeout, progress: progress}
	w.AllowForLoad(func() time.Duration { return 0 })
	if limit := timeout.Duration(); limit > 0 {
		ctx, w.Stop = context.WithTimeout(ctx, limit-min(limit/4, 2*time.Second)) // leaves time to end Chrome
		return ctx, w
	}
	ctx, w.Stop = context.WithCancel(ctx)
	go w.stopOnceStalled(ctx)
	return ctx, w
}

// AllowForLoad takes a function for the processor time that Chrome has used. While Chrome works, a stall is
// measured in that time, so a busy machine does not make a slow page look like one that hangs.
func (w *Watchdog) AllowForLoad(used func() time.Duration) { w.processorTime.Store(&used) }

func (w *Watchdog) stopOnceStalled(ctx context.Context) {
	const period = time.Second
	for used, worked := time.Duration(0), time.Duration(0); w.stalled.Add(int64(worked)) < int64(stallLimit); {
		select {
		case <-ctx.Done():
			return
		case <-time.After(period):
		}
		before := used
		used = (*w.processorTime.Load())()
		if worked = used - before; worked < period/25 || worked > period { // it is idle, or has a whole core
			worked = period
		}
	}
	w.Stop()
}

// Begin says what the command does next. Only one goroutine may call it.
func (w *Watchdog) Begin(doing string) {
	w.doing = doing
	w.progress(doing)
	w.advanced()
}

// setReason sets the error to give if the time runs out now. With nil, no more is known than that.
func (w *Watchdog) setReason(err error) { w.reason.Store(&err) }

// advanced says that the command has got further.
func (w *Watchdog) advanced() { w.stalled.Store(0) }

// Explain returns the error for a command that the watchdog ended.
func (w *Watchdog) Explain() error {
	switch reason := w.reason.Load(); {
	case reason != nil && *reason != nil:
		return *reason
	case w.timeout == 0:
		return fmt.Errorf("timed out after %v s with no progress while %s: the page is very slow, or it hangs; allow more with --timeout, or fix it", stallLimit.Seconds(), w.doing)
	}
	return fmt.Errorf("timed out after %v s while %s: the machine is busy, the page is slow, or it hangs; raise --timeout, or fix it", w.timeout, w.doing)
}

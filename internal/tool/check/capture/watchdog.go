package capture

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/frameloop/frameloop/internal/tool/cli"
)

// stallLimit is the real time that may pass with no progress.
const stallLimit = 30 * time.Second

// A Watchdog ends a command that has stopped advancing, or has used up its timeout.
type Watchdog struct {
	timeout  cli.Seconds
	progress func(doing string)
	stall    *time.Timer // nil with a timeout
	stop     func()

	doing  string
	reason atomic.Pointer[error]
}

var errStalled = errors.New("stalled")

// Watch returns a context that ends within the timeout. If that is 0, it ends after stallLimit with no progress.
func Watch(ctx context.Context, timeout cli.Seconds, progress func(doing string)) (context.Context, *Watchdog) {
	w := &Watchdog{timeout: timeout, progress: progress}
	if limit := timeout.Duration(); limit > 0 {
		ctx, w.stop = context.WithTimeout(ctx, limit-min(limit/4, 2*time.Second)) // leaves time to end Chrome
		return ctx, w
	}
	ctx, cancel := context.WithCancelCause(ctx)
	w.stall = time.AfterFunc(stallLimit, func() { cancel(errStalled) })
	w.stop = func() {
		w.stall.Stop()
		cancel(nil)
	}
	return ctx, w
}

// Stop ends the context.
func (w *Watchdog) Stop() { w.stop() }

// Begin says what the command does next. Only one goroutine may call it.
func (w *Watchdog) Begin(doing string) {
	w.doing = doing
	w.progress(doing)
	w.advanced()
}

// setReason sets the error to give if the time runs out now. With nil, it is that the page hangs.
func (w *Watchdog) setReason(err error) { w.reason.Store(&err) }

// advanced says that the command has got further.
func (w *Watchdog) advanced() {
	if w.stall != nil {
		w.stall.Reset(stallLimit)
	}
}

// Explain returns the error for a command that the watchdog ended, given its context's cause.
func (w *Watchdog) Explain(cause error) error {
	switch reason := w.reason.Load(); {
	case reason != nil && *reason != nil:
		return *reason
	case errors.Is(cause, errStalled):
		return fmt.Errorf("timed out after %v s with no progress while %s: the page hangs, as in an endless loop; fix it, or allow more with --timeout", stallLimit.Seconds(), w.doing)
	}
	return fmt.Errorf("timed out after %v s while %s: the page hangs, as in an endless loop, or is too slow; fix it, or raise --timeout", w.timeout, w.doing)
}

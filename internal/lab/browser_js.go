package lab

import (
	"syscall/js"
	"time"

	"github.com/frameloop/frameloop/internal/browser/dom"
	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/raf"
)

// Page is the real Browser.
type Page struct{}

// Now implements [Browser].
func (Page) Now() time.Duration { return raf.Now() }

// SetInterval implements [Browser].
func (Page) SetInterval(delay time.Duration, f func()) (cancel func()) {
	return setTimer("setInterval", delay, f)
}

// SetTimeout implements [Browser].
func (Page) SetTimeout(delay time.Duration, f func()) (cancel func()) {
	cancel = setTimer("setTimeout", delay, func() {
		cancel()
		f()
	})
	return cancel
}

func setTimer(method string, delay time.Duration, f func()) (cancel func()) {
	var scope dom.Scope
	id := dom.Window.Call(method, scope.Func(func([]js.Value) any {
		f()
		return nil
	}), loop.Ms(delay))
	scope.Defer(func() { dom.Window.Call("clearTimeout", id) }) // which clears an interval too
	return scope.Close
}

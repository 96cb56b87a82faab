package raf

import (
	"runtime"
	"syscall/js"
	"time"

	"github.com/frameloop/frameloop/internal/dom"
	"github.com/frameloop/frameloop/internal/loop"
)

// performanceNow is bound once, so that its name need not cross and be decoded in each frame.
var performanceNow = func() js.Value {
	performance := dom.Window.Get("performance")
	return performance.Get("now").Call("bind", performance)
}()

// Now reads the page's clock.
func Now() time.Duration { return loop.FromMs(performanceNow.Invoke().Float()) }

// NewHub returns a Hub on the page's frames. It lasts as long as the program.
func NewHub() *Hub {
	h := new(Hub)
	garbage := collector{collect: func() time.Duration {
		start := Now()
		runtime.GC()
		return Now() - start
	}}
	frame := func(timestamp time.Duration) any {
		h.Frame(timestamp)
		garbage.afterFrame()
		return nil
	}
	var forever dom.Scope
	if dom.Window.Get("requestAnimationFrame").Type() == js.TypeFunction {
		h.Source = &animationFrames{callback: forever.Func(func(args []js.Value) any {
			if len(args) == 0 || args[0].Type() != js.TypeNumber { // some stand-ins for the browser's give no timestamp
				return frame(Now())
			}
			return frame(loop.FromMs(args[0].Float()))
		})}
	} else {
		h.Source = &timerFrames{callback: forever.Func(func([]js.Value) any { return frame(Now()) })}
	}
	forever.Listen(dom.Document, "visibilitychange", func(js.Value) { h.CheckVisibility() })
	return h
}

type page struct{}

func (page) Hidden() bool { return dom.Document.Get("hidden").Truthy() }

type animationFrames struct {
	page
	callback, id js.Value
}

func (f *animationFrames) Request() { f.id = dom.Window.Call("requestAnimationFrame", f.callback) }
func (f *animationFrames) Cancel()  { dom.Window.Call("cancelAnimationFrame", f.id) }

type timerFrames struct {
	page
	callback, id js.Value
}

func (f *timerFrames) Request() {
	f.id = dom.Window.Call("setTimeout", f.callback, timerDelay(Now()).Round(time.Millisecond).Milliseconds())
}
func (f *timerFrames) Cancel() { dom.Window.Call("clearTimeout", f.id) }

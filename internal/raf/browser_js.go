package raf

import (
	"syscall/js"
	"time"

	"github.com/frameloop/frameloop/internal/browser/dom"
	"github.com/frameloop/frameloop/internal/loop"
)

// performanceNow is bound once, so that its name need not cross and be decoded in each frame.
var performanceNow = func() js.Value {
	performance := js.Global().Get("performance")
	return performance.Get("now").Call("bind", performance)
}()

// Now reads the page's clock.
func Now() time.Duration { return loop.FromMs(performanceNow.Invoke().Float()) }

// NewHub returns a Hub on the page's frames, which calls afterFrame when its clients have had each.
// It lasts as long as the program.
func NewHub(afterFrame func()) *Hub {
	h := new(Hub)
	var forever dom.Scope
	callback := forever.Func(func(args []js.Value) any {
		if len(args) > 0 && args[0].Type() == js.TypeNumber {
			h.Frame(loop.FromMs(args[0].Float()))
		} else { // a timer gives no timestamp, and nor do some stand-ins for requestAnimationFrame
			h.Frame(Now())
		}
		afterFrame()
		return nil
	})
	if dom.Window.Get("requestAnimationFrame").Type() == js.TypeFunction {
		h.Source = &animationFrames{callback: callback}
	} else {
		h.Source = &timerFrames{callback: callback}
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

package raf

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
)

// alarmMs is how often an Alarm asks to ring. In a hidden tab, the browser makes it wait longer.
const alarmMs = 100

// An Alarm wakes a loop that gets no frames. The zero value is off.
type Alarm struct {
	scope  dom.Scope
	port   js.Value // undefined while it is off
	posted bool
}

// Start has ring called from time to time, until Stop.
func (a *Alarm) Start(ring func()) {
	timer := a.scope.Func(func([]js.Value) any {
		dom.Guard(ring)
		return nil
	})
	a.scope.DeferCall(dom.Window, "clearInterval", dom.Window.Call("setInterval", timer, alarmMs))

	channel := dom.Window.Get("MessageChannel").New()
	receiver := channel.Get("port1")
	a.scope.Listen(receiver, "message", func(js.Value) {
		a.posted = false
		ring()
	})
	receiver.Call("start")
	a.scope.DeferCall(receiver, "close")
	a.port = channel.Get("port2")
}

// Hurry has an Alarm that is on ring once more, after the page's waiting tasks.
// It posts a message, which browsers do not hold back as they do a hidden tab's timers.
func (a *Alarm) Hurry() {
	if !a.posted && !a.port.IsUndefined() {
		a.posted = true
		a.port.Call("postMessage", nil)
	}
}

// Stop turns the Alarm off.
func (a *Alarm) Stop() {
	a.scope.Close()
	*a = Alarm{}
}

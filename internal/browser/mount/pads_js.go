package mount

import (
	"syscall/js"
	"time"
	"unsafe"

	"github.com/frameloop/frameloop/internal/browser/dom"
	"github.com/frameloop/frameloop/internal/input"
)

var (
	// copyPads is the PadCopier of web/src/loader/protocol.ts. Without a loader it is undefined, and there are no pads.
	copyPads js.Value
	// padList is where that writes.
	padList [input.MaxPads]input.Listed
	// A page in the background may be shown no pads, and get no event for those that are plugged in.
	padEvents = []string{"gamepadconnected", "focus", "visibilitychange"}
)

// pads is what a host knows of its window's gamepads.
type pads struct {
	numbers          input.PadNumbers
	watched, refused bool
}

// ReadPads finds none where getGamepads is missing or forbidden, and then does not try again.
func (h *host) ReadPads(into *input.Pads) (found bool) {
	if h.pads.refused {
		return false
	}
	count := 0
	err := dom.Try(func() { count = copyPads.Invoke(h.window, uintptr(unsafe.Pointer(&padList)), len(padList)).Int() })
	h.pads.refused = err != nil
	h.pads.numbers.Assign(padList[:count], into)
	for number := range into.Changed {
		into.Changed[number] += h.clockOffset
	}

	// Not before a scene asks, as even a listener has the browser start to watch the hardware.
	if !h.pads.watched && !h.pads.refused {
		h.pads.watched = true
		for _, event := range padEvents {
			h.documentScope.Listen(h.window, event, func(js.Value) { h.stage.LookForPads() })
		}
	}
	return count > 0
}

// Rumble implements stage.Devices.
func (h *host) Rumble(pad int, strength float64, d time.Duration) {
	index := h.pads.numbers.Index(pad)
	if index < 0 {
		return
	}
	ignore := func(js.Value) {}
	_ = dom.Try(func() { // the pad may have gone, and Firefox has no actuators
		motors := h.window.Get("navigator").Call("getGamepads").Index(index).Get("vibrationActuator")
		if strength == 0 {
			dom.Then(motors.Call("reset"), ignore, ignore)
			return
		}
		effect := record("duration", d.Milliseconds(), "strongMagnitude", strength, "weakMagnitude", strength)
		dom.Then(motors.Call("playEffect", "dual-rumble", effect), ignore, ignore)
	})
}

// TakeFreeKeys focuses the game if its document has the focus, and nothing there does.
func (h *host) TakeFreeKeys() {
	dom.Guard(func() {
		if h.focusIsOn(h.document.Get("body")) {
			h.focus()
		}
	})
}

package mount

import (
	"syscall/js"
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

	// Not before a scene asks, as even a listener has the browser start to watch the hardware.
	if !h.pads.watched && !h.pads.refused {
		h.pads.watched = true
		for _, event := range padEvents {
			h.documentScope.Listen(h.window, event, func(js.Value) { h.stage.LookForPads() })
		}
	}
	return count > 0
}

// TakeFreeKeys focuses the game if its document has the focus, and nothing there does.
func (h *host) TakeFreeKeys() {
	dom.Guard(func() {
		if h.focusIsOn(h.document.Get("body")) {
			h.focus()
		}
	})
}

package mount

import (
	"syscall/js"
	"time"

	"github.com/frameloop/frameloop/internal/browser/dom"
)

const (
	// regionDelay lets a screen reader find a new live region. It speaks only what is added after that.
	regionDelay = 200 * time.Millisecond
	// keptAnnouncements stay in the region, so that several in one frame are all spoken.
	keptAnnouncements = 8
)

// A liveRegion is inside the canvas, where it is never seen, and stays in reach when the canvas is in full screen.
type liveRegion struct {
	element js.Value
	lines   js.Value // takes the announcements: the element, or a fragment until that has been found
}

// Announce implements stage.Devices.
func (h *host) Announce(text string) {
	dom.Guard(func() {
		if h.region == nil {
			h.addRegion()
		}
		line, lines := h.document.Call("createElement", "p"), h.region.lines
		line.Set("textContent", text)
		lines.Call("append", line)
		if lines.Get("childElementCount").Int() > keptAnnouncements {
			lines.Get("firstChild").Call("remove")
		}
	})
}

func (h *host) addRegion() {
	r := &liveRegion{element: h.document.Call("createElement", "div"), lines: h.document.Call("createDocumentFragment")}
	r.element.Call("setAttribute", "aria-live", "polite")
	h.canvas.Call("append", r.element)
	h.scope.DeferCall(r.element, "remove")
	h.scope.After(regionDelay, func() {
		r.element.Call("append", r.lines)
		r.lines = r.element
	})
	h.region = r
	h.syncRole()
}

// syncRole replaces the role of a picture, and none that the page has chosen. A screen reader
// keeps the keys for itself except in an application, and ignores all that is inside an image.
func (h *host) syncRole() {
	role := ""
	switch {
	case h.needs.Keys:
		role = "application"
	case h.region != nil:
		role = "group"
	}
	if role == h.role {
		return
	}
	h.role = role
	h.roleScope.Close()
	if old := h.canvas.Get("role"); role != "" && (!old.Truthy() || old.String() == "img" || old.String() == "presentation") {
		h.roleScope.KeepAttribute(h.canvas, "role")
		h.canvas.Call("setAttribute", "role", role)
	}
}

package mount

import (
	"syscall/js"
	"time"

	"github.com/frameloop/frameloop/internal/browser/dom"
)

// fontCheckEvery is the time between checks of the page's fonts. No event tells
// of a font that is added already loaded or is deleted, and WebKit has none at all.
const fontCheckEvery = 250 * time.Millisecond

// A fontWatch notices changes to the fonts of the canvas's document.
type fontWatch struct {
	faces      js.Value // an array of the FontFaces at the last check
	faceStates js.Value // whether each had loaded, as JSON
	fontTimer  dom.Scope
}

// checkFonts redraws if the fonts have changed, and sets a timer to check again.
// The timer is outside any frame, and runs only for a scene that names a family.
func (h *host) checkFonts() {
	h.fontTimer.Close()
	if !h.needs.Fonts {
		return
	}
	h.fontTimer.After(fontCheckEvery, h.checkFonts)

	// The number of calls does not grow with the number of fonts.
	set := h.document.Get("fonts")
	faces := dom.Window.Get("Array").Call("from", set)
	states := dom.Window.Get("JSON").Call("stringify", faces, []any{"status"})
	same := h.faces.IsUndefined() || states.Equal(h.faceStates) && h.faces.Call("every", set.Get("has"), set).Bool()
	h.faces, h.faceStates = faces, states
	if !same {
		h.stage.Redraw()
	}
}

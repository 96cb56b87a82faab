package mount

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
)

// fontCheckMs is the time between looks at the page's fonts. No event tells
// of a font that is added already loaded or is deleted, and WebKit has none at all.
const fontCheckMs = 250

// A fontWatch notices changes to the fonts of the canvas's document.
type fontWatch struct {
	faces      js.Value // an array of the FontFaces at the last look
	faceStates js.Value // whether each had loaded, as JSON
	fontTimer  dom.Scope
}

// checkFonts redraws if the fonts have changed, and sets a timer to look again.
// That is no part of a frame, and runs only for a scene that names a family.
func (s *site) checkFonts() {
	s.fontTimer.Close()
	if !s.needs.Fonts {
		return
	}
	again := s.fontTimer.Func(func([]js.Value) any {
		dom.Guard(s.checkFonts)
		return nil
	})
	s.fontTimer.DeferCall(dom.Window, "clearTimeout", dom.Window.Call("setTimeout", again, fontCheckMs))

	// These few calls serve however many fonts the page has.
	set := s.document.Get("fonts")
	faces := dom.Window.Get("Array").Call("from", set)
	states := dom.Window.Get("JSON").Call("stringify", faces, []any{"status"})
	same := s.faces.IsUndefined() || states.Equal(s.faceStates) && s.faces.Call("every", set.Get("has"), set).Bool()
	s.faces, s.faceStates = faces, states
	if !same {
		s.stage.Redraw()
	}
}

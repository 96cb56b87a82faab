package mount

import (
	"github.com/frameloop/frameloop/internal/service/fonts"
	"github.com/frameloop/frameloop/internal/stage"
)

// NewFontSet implements stage.Devices.
func (h *host) NewFontSet() stage.FontSet {
	set := fonts.NewDocumentSet()
	set.Serve(h.document)
	h.moveOwnFonts = func() {
		set.Serve(h.document)
		h.stage.Redraw()
	}
	return set
}

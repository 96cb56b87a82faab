package mount

import "github.com/frameloop/frameloop/internal/service/fonts"

// NewFontSet implements [fonts.Host].
func (h *host) NewFontSet() fonts.Set {
	set := fonts.NewDocumentSet()
	set.Serve(h.document)
	h.moveOwnFonts = func() {
		set.Serve(h.document)
		h.stage.Redraw()
	}
	return set
}

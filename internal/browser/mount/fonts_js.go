package mount

import "github.com/frameloop/frameloop/internal/service/fonts"

// NewFontSet implements [fonts.Host].
func (s *site) NewFontSet() fonts.Set {
	set := fonts.NewDocumentSet()
	set.Serve(s.document)
	s.placeOwnFonts = func() {
		set.Serve(s.document)
		s.stage.Redraw()
	}
	return set
}

package frameloop

import (
	"cmp"

	"github.com/frameloop/frameloop/internal/canvas"
)

// A TextStyle is how text looks and where it hangs from its position.
// The zero value is 16 units of sans-serif, with its top left corner at the position.
type TextStyle struct {
	// Family is a CSS font-family list, such as "Georgia, serif". It may name a font that the page loads.
	Family       string
	Size         float64
	Bold, Italic bool
	Align        Align
	Baseline     Baseline
}

// Align says which side of a text lies at its x.
type Align uint8

// The alignments of text.
const (
	AlignLeft Align = iota
	AlignCenter
	AlignRight
)

// Baseline says which line through a text lies at its y.
type Baseline uint8

// The baselines of text. BaselineAlphabetic is the line that letters stand on.
const (
	BaselineTop Baseline = iota
	BaselineMiddle
	BaselineAlphabetic
	BaselineBottom
)

// Text draws one line of text. A size that is negative draws nothing.
func (c *Canvas) Text(text string, x, y float64, style TextStyle, color Color) {
	if font := style.font(); font.Size > 0 {
		align, baseline := min(style.Align, AlignRight), min(style.Baseline, BaselineBottom)
		c.list.Text(text, x, y, &font, int(align), int(baseline), canvas.Color(color))
	}
}

// TextWidth returns how wide Text would draw a line, before any transform.
func (c *Canvas) TextWidth(text string, style TextStyle) float64 {
	if font := style.font(); font.Size > 0 {
		return c.list.Measure(text, &font)
	}
	return 0
}

func (s *TextStyle) font() canvas.Font {
	return canvas.Font{Family: cmp.Or(s.Family, "sans-serif"), Size: cmp.Or(s.Size, 16), Bold: s.Bold, Italic: s.Italic}
}

package frameloop

import (
	"cmp"
	"iter"

	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/text/wrap"
)

// A TextStyle is how text looks and how it is aligned to its position. The zero value is 16 units of
// sans-serif, with its top left corner at the position.
type TextStyle struct {
	// Family lists fonts in order of preference, such as "Press Start 2P, monospace". A name needs
	// quotes only if it has a comma or a semicolon. It may come from [Env.Font], the page or the system.
	Family string
	// Size is the font's height. One above 10,000 counts as 10,000.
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

// Text draws one line of text, whose first letter gives its direction. A size that is negative, infinite or NaN draws nothing.
func (c *Canvas) Text(text string, x, y float64, style TextStyle, color Color) {
	if font := style.font(); font.Drawable() {
		c.list.Text(text, x, y, &font, style.align(), style.baseline(), canvas.Color(color))
	}
}

// StrokeText outlines one line of text, with round corners. The line is centred on the letters' edges,
// so for an outlined text call StrokeText and then Text.
func (c *Canvas) StrokeText(text string, x, y, lineWidth float64, style TextStyle, color Color) {
	if font := style.font(); font.Drawable() {
		c.list.StrokeText(text, x, y, lineWidth, &font, style.align(), style.baseline(), canvas.Color(color))
	}
}

// WrapText yields the lines of a text, each no wider than width. It breaks at '\n', at spaces, after hyphens, at soft hyphens
// and between the characters of Chinese and Japanese. A word that is too long is broken between two of its characters,
// but a vowel of Thai or a script like it stays with its consonant. A soft hyphen (U+00AD) becomes '-' at a break, and is otherwise left out.
// A line has at least one character, and no spaces at its end.
func (c *Canvas) WrapText(text string, width float64, style TextStyle) iter.Seq[string] {
	return func(yield func(string) bool) {
		fits := func(line string) bool { return c.TextWidth(line, style) <= width }
		for rest := text; rest != ""; {
			var line string
			if line, rest = wrap.Line(rest, fits); !yield(line) {
				return
			}
		}
	}
}

// TextWidth returns how wide Text would draw a line, before any transform.
func (c *Canvas) TextWidth(text string, style TextStyle) float64 {
	if font := style.font(); font.Drawable() {
		return c.list.Measure(text, &font)
	}
	return 0
}

func (s *TextStyle) font() canvas.Font {
	return canvas.Font{Family: s.Family, Size: cmp.Or(s.Size, 16), Bold: s.Bold, Italic: s.Italic}
}

func (s *TextStyle) align() int    { return int(min(s.Align, AlignRight)) }
func (s *TextStyle) baseline() int { return int(min(s.Baseline, BaselineBottom)) }

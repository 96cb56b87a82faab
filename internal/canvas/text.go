package canvas

import "github.com/frameloop/frameloop/internal/text/direction"

// Text draws a line of text. Align and baseline index Aligns and Baselines.
func (l *List) Text(text string, x, y float64, f *Font, align, baseline int, c Color) {
	l.prepareFill(c)
	l.addText(OpText, text, x, y, f, align, baseline)
}

// StrokeText outlines a line of text.
func (l *List) StrokeText(text string, x, y, width float64, f *Font, align, baseline int, c Color) {
	if validLineWidth(width) {
		l.prepareStroke(width, c)
		l.addText(OpStrokeText, text, x, y, f, align, baseline)
	}
}

func (l *List) addText(op Op, text string, x, y float64, f *Font, align, baseline int) {
	if l.snaps() {
		before := 0.0 // how much of the text lies before x
		if align > 0 {
			before = l.Measure(text, f) * float64(align) / 2
		}
		x, y = l.snapPoint(x-before, y)
		x += before
	}
	if *f != l.sent.font {
		l.sent.font = *f
		l.writeFont(f)
		font := l.define(view(l.scratch))
		l.words = append(l.words, float64(OpFont), font)
	}
	if align != l.sent.align || baseline != l.sent.baseline {
		l.sent.align, l.sent.baseline = align, baseline
		l.words = append(l.words, float64(OpAnchor), float64(align), float64(baseline))
	}
	number := l.define(text)
	l.words = append(l.words, float64(op), number, x, y)
}

// Measure returns the width of a line of text. It asks the renderer once for each font and text.
func (l *List) Measure(text string, f *Font) float64 {
	l.writeFont(f)
	split := len(l.scratch)
	l.scratch = append(append(l.scratch, 0), text...)
	key := view(l.scratch)
	width, known := l.widths.values[key]
	if !known {
		width = l.target.Measure(string(l.scratch[:split]), string(l.scratch[split+1:]))
		l.widths.makeRoom(key)
		l.widths.put(key, width)
	}
	return width
}

// define returns the renderer's number for a string, and sends the string if it has none.
func (l *List) define(text string) float64 {
	number, known := l.strings.values[text]
	if !known {
		l.strings.makeRoom(text)
		number = len(l.strings.values)
		l.strings.put(text, number)
		l.stale = true // the same numbers may now stand for other strings
		l.words = append(l.words, float64(OpString), float64(number), 0)
		start := len(l.words)
		embedded := !l.Verbatim && direction.RightToLeft(text) // never a font, whose size ends in px
		if embedded {
			l.words = append(l.words, direction.Embedding)
		}
		for _, r := range text {
			l.words = append(l.words, float64(r))
		}
		if embedded {
			l.words = append(l.words, direction.Mark, direction.EndOfEmbedding)
		}
		l.words[start-1] = float64(len(l.words) - start)
	}
	return float64(number)
}

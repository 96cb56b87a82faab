package canvas

import (
	"math"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"github.com/frameloop/frameloop/internal/text/direction"
)

// Text draws a line of text. Align and baseline index Aligns and Baselines.
func (l *List) Text(text string, x, y float64, f *Font, align, baseline int, c Color) {
	l.prepareFill(c)
	l.addText(OpText, text, x, y, 0, f, align, baseline)
}

// StrokeText outlines a line of text.
func (l *List) StrokeText(text string, x, y, width float64, f *Font, align, baseline int, c Color) {
	if validLineWidth(width) {
		l.prepareStroke(width, c)
		l.addText(OpStrokeText, text, x, y, width, f, align, baseline)
	}
}

func (l *List) addText(op Op, text string, x, y, lineWidth float64, f *Font, align, baseline int) {
	if l.snaps() {
		before := 0.0 // how much of the text lies before x
		if align > 0 {
			before = l.Measure(text, f) * float64(align) / 2
		}
		x, y = l.snapPoint(x-before, y)
		x += before
	}
	if *f != l.sent.font {
		css := l.cssOf(f)
		l.sent.font, l.sent.fontHash = *f, css.hash
		l.words = appendString(append(l.words, float64(OpFont), f.Size), view(css.text))
	}
	if align != l.sent.align || baseline != l.sent.baseline {
		l.sent.align, l.sent.baseline = align, baseline
		l.words = append(l.words, float64(OpAnchor), float64(align), float64(baseline))
	}

	key, ascii := textKey(l.sent.fontHash.with(math.Float64bits(lineWidth)), text)
	height := (f.Size + lineWidth) * l.pen.transform.stretch()
	width := height * float64(len(text)) / 2 // a guess
	if !(height <= maxStampPixels && width <= maxTextPixels) {
		key = 0
	}
	if !ascii && !l.Verbatim && direction.RightToLeft(text) {
		l.scratch = append(append(l.scratch[:0], string(direction.Embedding)...), text...)
		l.write(string(direction.Mark) + string(direction.EndOfEmbedding))
		text = view(l.scratch)
	}
	l.words = appendString(append(l.words, float64(op), x, y, key, width*height), text)
}

// maxTextPixels is the width of the longest text that gets a key.
const maxTextPixels = 1024

// textKey returns the key of a text in a style. Texts that differ only in their digits share one, and the renderer draws
// the digits one by one. Where that would look wrong, the key is negative, and stands for just that text.
func textKey(style hash, text string) (key float64, ascii bool) {
	pattern, all := style, byte(0)
	for i := range len(text) {
		b := text[i]
		if all |= b; b-'0' < 10 {
			b = '0'
		}
		pattern = pattern.with(uint64(b))
	}
	if all < utf8.RuneSelf || direction.OnlyLeftToRight(text) && !marksADigit(text) {
		return pattern.key(), all < utf8.RuneSelf
	}
	return -style.withText(text).with(1).key(), false
}

// marksADigit reports whether a digit has a combining mark, as in the emoji of a keycap.
func marksADigit(text string) bool {
	for i, r := range text {
		if i > 0 && text[i-1]-'0' < 10 && unicode.IsMark(r) {
			return true
		}
	}
	return false
}

// Measure returns the width of a line of text. It asks the renderer once for each font and text.
func (l *List) Measure(text string, f *Font) float64 {
	css := l.cssOf(f).text
	l.scratch = append(append(append(l.scratch[:0], css...), 0), text...)
	key := view(l.scratch)
	width, known := l.widths.values[key]
	if !known {
		width = l.target.Measure(string(css), string(l.scratch[len(css)+1:]))
		l.widths.put(key, width)
	}
	return width
}

// appendString adds a string's length, and then its bytes, eight to a word.
func appendString(words []float64, s string) []float64 {
	words = append(words, float64(len(s)))
	var word uint64
	for i := range len(s) {
		if word |= uint64(s[i]) << (i & 7 * 8); i&7 == 7 || i == len(s)-1 {
			words, word = append(words, math.Float64frombits(word)), 0
		}
	}
	return words
}

// cutString reads the bytes of such a string. It replaces those that are not UTF-8, as a browser does.
func cutString(words []float64, length int) (s string, rest []float64) {
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), length)
	return string([]rune(view(bytes))), words[(length+7)/8:]
}

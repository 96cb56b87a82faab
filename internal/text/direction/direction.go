// Package direction finds which way a text runs, as HTML does for dir="auto".
package direction

import "unicode"

// A text between Embedding and EndOfEmbedding runs from right to left, whatever is around it.
// A Mark at its end keeps its last spaces inside. None of the three is visible.
const (
	Embedding      = '\u202b'
	Mark           = '\u200f'
	EndOfEmbedding = '\u202c'
)

const (
	leftToRightMark = '\u200e'
	arabicMark      = '\u061c'
	lastOverride    = '\u202e'
	firstIsolate    = '\u2066'
	endOfIsolate    = '\u2069'
)

// RightToLeft reports whether a text's first letter or direction mark runs from right to left. It skips what is in an isolate.
func RightToLeft(text string) bool {
	isolates := 0
	for _, r := range text {
		switch {
		case firstIsolate <= r && r < endOfIsolate:
			isolates++
		case r == endOfIsolate:
			isolates = max(0, isolates-1)
		case isolates == 0 && (r == Mark || r == arabicMark || r == leftToRightMark || unicode.IsLetter(r)):
			return r == Mark || inRightToLeftBlock(r)
		}
	}
	return false
}

// OnlyLeftToRight reports whether a text has nothing that could change the order of its characters.
func OnlyLeftToRight(text string) bool {
	for _, r := range text {
		if inRightToLeftBlock(r) || r == Mark || Embedding-1 <= r && r <= lastOverride || firstIsolate <= r && r <= endOfIsolate {
			return false
		}
	}
	return true
}

// inRightToLeftBlock reports whether a rune is in one of the ranges that Unicode keeps for such scripts.
func inRightToLeftBlock(r rune) bool {
	return 0x590 <= r && r <= 0x8ff || 0xfb1d <= r && r <= 0xfdff || 0xfe70 <= r && r <= 0xfeff ||
		0x10800 <= r && r <= 0x10fff || 0x1e800 <= r && r <= 0x1efff
}

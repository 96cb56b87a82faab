// Package cluster finds the runes that a reader takes for one character, such as a letter with its accents, or an emoji.
// It has the rules of Unicode that need no large table.
package cluster

import (
	"unicode"
	"unicode/utf8"
)

const joiner = '\u200d'

// First returns the length in bytes of a text's first cluster.
func First(text string) int {
	previous, length := utf8.DecodeRuneInString(text)
	for runes := 1; length < len(text); runes++ {
		r, size := utf8.DecodeRuneInString(text[length:])
		endsFlag := runes == 1 && isFlagLetter(previous) && isFlagLetter(r)
		if !endsFlag && previous != joiner && !extends(r) {
			break
		}
		previous, length = r, length+size
	}
	return length
}

func isFlagLetter(r rune) bool { return 0x1f1e6 <= r && r <= 0x1f1ff }

func extends(r rune) bool {
	isSkinTone, isTag := 0x1f3fb <= r && r <= 0x1f3ff, 0xe0020 <= r && r <= 0xe007f
	return r == joiner || isSkinTone || isTag || r >= 0x300 && unicode.IsMark(r)
}

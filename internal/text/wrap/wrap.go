// Package wrap breaks text into lines. It has the rules of Unicode that need no large table, and no dictionary.
package wrap

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/frameloop/frameloop/internal/text/cluster"
)

// blanks may be left out where a line ends. The last is a space of no width.
const blanks = " \t\r\u3000\u200b"

// A softHyphen is a place where a word may be broken. It shows as a hyphen if it is, and otherwise not at all.
const softHyphen = "\u00ad"

// Line returns a text's first line and all that follows it. The line has at least one character, unless the text begins with an empty line.
func Line(text string, fits func(line string) bool) (line, rest string) {
	paragraph, afterParagraph, _ := strings.Cut(text, "\n")
	paragraph = strings.TrimRight(paragraph, blanks+softHyphen)
	fitsAsShown := func(line string) bool { return fits(shown(line)) }
	end, hyphen := longestFit(paragraph, fitsAsShown), ""
	if end < len(paragraph) {
		end, hyphen = lastBreak(paragraph, end, fitsAsShown)
	}
	if end == len(paragraph) {
		return shown(paragraph), afterParagraph
	}
	return strings.TrimRight(shown(paragraph[:end]), blanks) + hyphen, strings.TrimLeft(text[end:], blanks+softHyphen)
}

func shown(line string) string { return strings.ReplaceAll(line, softHyphen, "") }

// longestFit returns how many bytes of a paragraph fit, in whole runes. It measures few texts, and none much longer than a line.
func longestFit(paragraph string, fits func(string) bool) int {
	wholeRunes := func(length int) int {
		for length > 0 && length < len(paragraph) && !utf8.RuneStart(paragraph[length]) {
			length--
		}
		return min(length, len(paragraph))
	}
	good, bad := 0, 64
	for fits(paragraph[:wholeRunes(bad)]) {
		if bad >= len(paragraph) {
			return len(paragraph)
		}
		good, bad = bad, 2*bad
	}
	for bad = min(bad, len(paragraph)); bad-good > 1; {
		if middle := (good + bad) / 2; fits(paragraph[:wholeRunes(middle)]) {
			good = middle
		} else {
			bad = middle
		}
	}
	return wholeRunes(good)
}

// lastBreak returns the best place to end a line, at or before an index, and the hyphen that it needs, if any.
// That is between words or at a soft hyphen, or else between syllables, or else between characters.
func lastBreak(paragraph string, most int, fits func(string) bool) (end int, hyphen string) {
	indent := len(paragraph) - len(strings.TrimLeft(paragraph, blanks+softHyphen))
	betweenWords, betweenSyllables, betweenCharacters := 0, 0, afterCharacter(paragraph, indent)
	for at := betweenCharacters; at <= most; at = afterCharacter(paragraph, at) {
		before, after := strings.TrimRight(paragraph[:at], softHyphen), paragraph[at:]
		betweenCharacters = at
		switch {
		case mayBreak(before, after):
			betweenWords, hyphen = at, ""
		case len(before) < at && fits(before+"-"):
			betweenWords, hyphen = at, "-"
		case !splitsSyllable(before, after):
			betweenSyllables = at
		}
	}
	return cmp.Or(betweenWords, betweenSyllables, betweenCharacters), hyphen
}

// afterCharacter returns the index after the character at another, and after any soft hyphens that follow it.
func afterCharacter(text string, at int) int {
	return len(text) - len(strings.TrimLeft(text[at+cluster.First(text[at:]):], softHyphen))
}

// Punctuation that never ends a line, and that never begins one.
const (
	opening = "([{‘“〈《「『【〔（［｛"
	closing = ")]},.:;!?’”…、。々〉》」』】〕・ーぁぃぅぇぉっゃゅょァィゥェォッャュョ！），．：；？］｝"
)

func mayBreak(before, after string) bool {
	last, size := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	switch {
	case strings.ContainsRune(blanks, last), strings.ContainsRune(blanks, next):
		return true
	case strings.ContainsRune(opening, last), strings.ContainsRune(closing, next):
		return false
	case last == '-' || last == '–' || last == '—':
		return len(before) > size && before[len(before)-size-1] != ' ' // not after the sign of a number
	}
	return hasNoSpaces(last) || hasNoSpaces(next)
}

// hasNoSpaces reports whether a rune is Chinese or Japanese. Korean has spaces.
func hasNoSpaces(r rune) bool {
	return 0x2e80 <= r && r <= 0x9fff || 0xf900 <= r && r <= 0xfaff || 0xff00 <= r && r <= 0xff9f || 0x20000 <= r && r <= 0x3ffff
}

// Package names has the rules for a player's name, which the game and its server share.
package names

import (
	"strings"
	"unicode"
)

const (
	maxCharacters = 16
	maxRunes      = 10 // in one character: as many as the longest emoji has
	joiner        = '\u200d'
	nonJoiner     = '\u200c' // Persian needs it
)

// Tidy drops what cannot be seen from a name, and cuts it to 16 whole characters. Markup stays as text.
func Tidy(name string) string {
	all := characters(name)
	return strings.Join(all[:min(len(all), maxCharacters)], "")
}

// Edit returns a name after some typing, in which '\b' is Backspace.
func Edit(name, typed string) string {
	if strings.Trim(typed, "\b") == "" {
		all := characters(name)
		return strings.Join(all[:max(0, len(all)-len(typed))], "")
	}
	runes := []rune(name)
	for _, r := range typed {
		if r == '\b' { // a keyboard that replaces a word takes it back by the rune
			runes = runes[:max(0, len(runes)-1)]
		} else {
			runes = append(runes, r)
		}
	}
	return Tidy(string(runes))
}

// characters splits a text into what a reader takes for one each, such as a letter with its accents, or an emoji.
func characters(text string) (all []string) {
	var last []rune
	for _, r := range text {
		switch {
		case continues(last, r):
			if len(last) < maxRunes {
				last = append(last, r)
				all[len(all)-1] = string(last)
			}
		case unicode.IsPrint(r) || isEmoji(r):
			last, all = []rune{r}, append(all, string(r))
		}
	}
	return all
}

func continues(character []rune, r rune) bool {
	switch {
	case len(character) == 0:
		return false
	case isHalfFlag(r):
		return len(character) == 1 && isHalfFlag(character[0])
	case character[len(character)-1] == joiner && len(character) < maxRunes && (isEmoji(r) || unicode.IsSymbol(r)):
		return true
	}
	isSkinTone, isFlagTag := '🏻' <= r && r <= '🏿', 0xe0020 <= r && r <= 0xe007f
	return isSkinTone || isFlagTag || unicode.IsMark(r) || r == joiner || r == nonJoiner
}

// isEmoji covers those that are newer than package unicode.
func isEmoji(r rune) bool    { return 0x1f000 <= r && r <= 0x1faff }
func isHalfFlag(r rune) bool { return '🇦' <= r && r <= '🇿' }

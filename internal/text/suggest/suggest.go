// Package suggest words the messages that answer a mistyped name.
package suggest

import (
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// maxQuoted keeps a message readable, and a comparison quick, whatever was typed.
const maxQuoted = 80

// Nearest returns the name with the fewest edits from word, the first on a tie.
// Case is ignored. It returns "" if there are no names.
func Nearest(word string, names []string) string {
	word = Fold(clip(word))
	nearest, least := "", 0
	for i, name := range names {
		if edits := levenshtein.ComputeDistance(word, Fold(name)); i == 0 || edits < least {
			nearest, least = name, edits
		}
	}
	return nearest
}

// DidYouMean asks whether the nearest name was meant.
func DidYouMean(word string, names []string) string {
	return "Did you mean " + Quote(Nearest(word, names)) + "?"
}

// List quotes names and joins them as in "a", "b" or "c".
func List(names []string) string {
	var list strings.Builder
	for i, name := range names {
		switch i {
		case 0:
		case len(names) - 1:
			list.WriteString(" or ")
		default:
			list.WriteString(", ")
		}
		list.WriteString(Quote(name))
	}
	return list.String()
}

// Quote puts text in quotation marks, shortened if it is long.
func Quote(text string) string { return `"` + clip(text) + `"` }

// Fold drops the spaces around a word and lowers its ASCII letters. Names are
// ASCII, and the tables behind strings.ToLower would add 10 KB to every download.
func Fold(word string) string {
	folded := []byte(strings.Trim(word, " \t\n\f\r\u00a0"))
	for i, b := range folded {
		if 'A' <= b && b <= 'Z' {
			folded[i] += 'a' - 'A'
		}
	}
	return string(folded)
}

func clip(text string) string {
	if len(text) <= maxQuoted {
		return text
	}
	end := maxQuoted
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + "…"
}

package cli

import (
	"strings"
	"unicode"
)

// Printable replaces control characters, as a stranger's recording could hold escape sequences for the terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) || r == '\n' || r == '\t' {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}

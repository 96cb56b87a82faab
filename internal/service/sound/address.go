package sound

import (
	"path"
	"strings"

	"github.com/frameloop/frameloop/internal/text/percent"
)

// addresses returns the URL that the path of some music most likely stands for, and the other that it could, or "".
// With a # or a ? or a %, it may be a file's name, or a URL with a query, a fragment or an escape.
func addresses(music string) (likely, other string) {
	asName := string(percent.Escape(nil, music, func(r rune) bool { return r == '#' || r == '?' }))
	if asName == music || strings.Contains(music, "//") || strings.HasPrefix(music, "data:") {
		return music, ""
	}
	isURL := percent.Unescape(music) != music
	if end := strings.IndexAny(music, "#?"); end >= 0 {
		isURL = path.Ext(music[:end]) != "" || path.Ext(music[end:]) == "" || strings.Contains(music[end:], "=")
	}
	if isURL {
		return music, asName
	}
	return asName, music
}

package canvas

import "strings"

// A Family is one entry of a font-family list.
type Family struct {
	Name   string // without its quotes, but with any CSS escapes
	Quoted bool
}

// CutFamily splits a list after its first entry, whose name may be empty.
// It reads a valid list as CSS does, and never refuses an invalid one.
func CutFamily(list string) (first Family, rest string) {
	for list != "" && isBlank(list[0]) {
		list = list[1:]
	}
	ends := ",;" // a list that is copied from a style sheet often brings its semicolon
	if list != "" && (list[0] == '"' || list[0] == '\'') {
		first.Quoted, ends, list = true, list[:1], list[1:]
	}
	for i := 0; i < len(list); i++ {
		if strings.IndexByte(ends, list[i]) >= 0 {
			return first, list[i+1:]
		}
		if list[i] == '\\' && i+1 < len(list) {
			i++
		}
		if first.Quoted || !isBlank(list[i]) {
			first.Name = list[:i+1]
		}
	}
	return first, ""
}

// keywords name a kind of font, or one of the system's. In quotes they would lose that meaning.
var keywords = [...]string{
	"sans-serif", "serif", "monospace", "system-ui", "cursive", "fantasy", "math", "emoji", "fangsong",
	"ui-sans-serif", "ui-serif", "ui-monospace", "ui-rounded",
	"-apple-system", "-moz-fixed", "-webkit-body", "-webkit-pictograph", "-webkit-standard",
}

// keyword returns the keyword that the entry is, or "".
func (f Family) keyword() string {
	for _, keyword := range &keywords {
		if !f.Quoted && equalFold(f.Name, keyword) {
			return keyword
		}
	}
	return ""
}

// equalFold ignores the case of ASCII letters. strings.EqualFold would add Unicode's tables, 10 KB, to every download.
func equalFold(name, lower string) bool {
	if len(name) != len(lower) {
		return false
	}
	for i := range len(name) {
		if name[i] != lower[i] && name[i]+('a'-'A') != lower[i] {
			return false
		}
	}
	return true
}

// isBlank reports a space or a control character. A line break would end a CSS string.
func isBlank(c byte) bool { return c <= ' ' }

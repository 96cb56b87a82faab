// Package nfc gives a file's name one spelling. A Mac may store "â" as a letter and an accent, where a keyboard types one character.
//
// It stands in for golang.org/x/text/unicode/norm, which would be a new module and some 50 KB for every game.
// Unlike that, it does not reorder accents, which no file system leaves out of order.
package nfc

import (
	_ "embed"
	"errors"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"
)

// pairs has Unicode's canonical compositions. Each is a space, a character, a mark, and the character that they make.
//
//go:embed pairs.txt
var pairs string

// firstMark is the lowest character that joins the one before it.
const firstMark = 0x300

// String joins each character with the marks that follow it, where Unicode has one character for both.
func String(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= firstMark }) || !utf8.ValidString(text) {
		return text
	}
	var composed []rune
	for _, r := range text {
		if last := len(composed) - 1; last >= 0 && r >= firstMark {
			if joined, ok := join(composed[last], r); ok {
				composed[last] = joined
				continue
			}
		}
		composed = append(composed, r)
	}
	return string(composed)
}

// A Hangul syllable is a leading consonant, a vowel, and perhaps a trailing consonant. They are numbered in that order.
const (
	firstLead, leads   = 0x1100, 19
	firstVowel, vowels = 0x1161, 21
	noTrail, trails    = 0x11A7, 28
	firstSyllable      = 0xAC00
)

func join(base, mark rune) (joined rune, ok bool) {
	lead, syllable := base-firstLead, base-firstSyllable
	vowel, trail := mark-firstVowel, mark-noTrail
	switch {
	case 0 <= lead && lead < leads && 0 <= vowel && vowel < vowels:
		return firstSyllable + (lead*vowels+vowel)*trails, true
	case 0 <= syllable && syllable < leads*vowels*trails && syllable%trails == 0 && 0 < trail && trail < trails:
		return base + trail, true
	}
	_, rest, ok := strings.Cut(pairs, " "+string(base)+string(mark))
	joined, _ = utf8.DecodeRuneInString(rest)
	return joined, ok
}

// Find returns a name as some files spell it. If they have it in no spelling, it stays as it is.
func Find(files fs.FS, name string) string {
	if len(name) == utf8.RuneCountInString(name) || !fs.ValidPath(name) {
		return name
	}
	if _, err := fs.Stat(files, name); err == nil {
		return name
	}
	folder, base := Find(files, path.Dir(name)), String(path.Base(name))
	entries, _ := fs.ReadDir(files, folder) // a folder that is not there has none
	for _, entry := range entries {
		if String(entry.Name()) == base {
			return path.Join(folder, entry.Name())
		}
	}
	return name
}

// ReadFile is [fs.ReadFile] for a name in any spelling.
func ReadFile(files fs.FS, name string) ([]byte, error) {
	data, err := fs.ReadFile(files, name)
	if errors.Is(err, fs.ErrNotExist) {
		return fs.ReadFile(files, Find(files, name))
	}
	return data, err
}

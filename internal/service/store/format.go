package store

import (
	"strings"

	"github.com/frameloop/frameloop/internal/text/percent"
)

// prefix holds the version of the format, which docs/saves.md describes. Players have values
// stored this way, so every later release must read them: a change needs a new prefix, and a migration.
const prefix = "frameloop/1/"

// Name returns the name of a value's item. Each value has its own, so that two tabs do not undo each other's work.
func Name(game, key string) string {
	return string(percent.Escape([]byte(prefix), game, func(r rune) bool { return r == '/' })) + "/" + Escape(key)
}

// SplitName undoes Name.
func SplitName(name string) (game, key string) {
	game, key, _ = strings.Cut(strings.TrimPrefix(name, prefix), "/")
	return Unescape(game), Unescape(key)
}

// Escape returns a key or a value as it is stored.
func Escape(text string) string {
	return string(percent.Escape(nil, text, func(rune) bool { return false }))
}

// Unescape undoes Escape.
func Unescape(text string) string { return percent.Unescape(text) }

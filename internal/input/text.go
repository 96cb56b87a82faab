package input

import (
	"strings"
	"unicode/utf8"
)

// MaxTypedBytes is the most text that waits for one tick. The rest of a longer paste is dropped.
const MaxTypedBytes = 64 << 10

// Text returns what a keydown types, given its KeyboardEvent.key, which follows the player's layout.
func (e KeyEvent) Text(key string) string {
	switch {
	case e.Meta, e.Ctrl && !e.Alt:
		return ""
	case e.Alt && (isNamed(key) || len(key) == 1 && strings.Contains(plainKeys, strings.ToLower(key))):
		// AltGr comes as Ctrl and Alt on Windows, and as Alt on a Mac. It never leaves a key as it was.
		return ""
	case key == "Enter":
		return "\n"
	case key == "Backspace":
		return "\b"
	case isNamed(key):
		return ""
	}
	return key
}

const plainKeys = "abcdefghijklmnopqrstuvwxyz0123456789 "

// isNamed reports whether a KeyboardEvent.key is a word such as "Shift", "F5" or "Dead". One key can type several letters too.
func isNamed(key string) bool {
	return len(key) > 1 && 'A' <= key[0] && key[0] <= 'Z' && key[1] < utf8.RuneSelf
}

// Type takes text that is complete.
func (q *Queue) Type(text string) {
	room := MaxTypedBytes - len(q.typed)
	if len(text) > room {
		text = strings.ToValidUTF8(text[:room], "")
	}
	q.typed += text
	q.changed = q.changed || text != ""
}

package textentry

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/text/cluster"
)

// Blank is what a fresh field holds. A phone tells of Backspace only if there is something to delete.
const Blank = " "

// maxKeptBytes is how much a field keeps of what was typed, before it is emptied.
const maxKeptBytes = 1024

// A Target takes what is typed in a Field. A Stage is one.
type Target interface {
	Key(input.KeyEvent) (taken bool)
	Type(text string)
}

// A Field turns the events of a text field into keys and text.
//
// Browsers disagree on which events a composition gives, and in what order, and a keyboard
// may go back to replace a letter or a word. So text comes from comparing the field's
// value with the one before, and the field keeps its value for the keyboard to work on.
type Field struct {
	target Target
	typed  string // the value as the target knows it
}

// NewField returns a Field whose value is Blank.
func NewField(target Target) *Field { return &Field{target: target, typed: Blank} }

// Key takes a key event with its KeyboardEvent.key, and reports whether to keep it from the browser.
// A composing key is one that an IME has used, as when Enter chooses a word.
func (f *Field) Key(e input.KeyEvent, key string, composing bool) (taken bool) {
	if composing && e.Down {
		return false
	}
	if e.Code == "" && (key == "Enter" || key == "Escape" || key == "Backspace") {
		e.Code = key // a phone's keys have no place
	}
	if e.Code == "" {
		return false
	}
	e.InField = true
	claimed := f.target.Key(e)
	text := e.Text(key)
	if e.Down && text == "\n" {
		f.target.Type(text)
		return true
	}
	mayEdit := text != "" || key == "Dead" || key == "Unidentified"
	return claimed && !mayEdit
}

// Changed takes the field's value whenever no composition is under way, and reports whether to make it Blank again.
func (f *Field) Changed(value string) (reset bool) {
	kept := commonPrefix(f.typed, value)
	removed, added := f.typed[kept:], value[kept:]
	if added == "\n" { // from a phone's Enter that sent no key
		f.target.Key(input.KeyEvent{Code: "Enter", Down: true, InField: true})
		f.target.Key(input.KeyEvent{Code: "Enter"})
	}
	backspaces := utf8.RuneCountInString(removed)
	if added == "" && cluster.First(removed) == len(removed) {
		// One Backspace takes a whole emoji from the field. The game may have refused it, so it hears of one rune only.
		backspaces = min(backspaces, 1)
	}
	f.target.Type(strings.Repeat("\b", backspaces) + strings.Map(printable, added))

	reset = !strings.HasPrefix(value, Blank) || len(value) > maxKeptBytes || strings.Contains(value, "\n")
	f.typed = value
	if reset {
		f.typed = Blank
	}
	return reset
}

// commonPrefix returns the length in bytes of the whole characters that both texts begin with.
func commonPrefix(a, b string) (length int) {
	for length < len(a) {
		_, size := utf8.DecodeRuneInString(a[length:])
		if !strings.HasPrefix(b[length:], a[length:length+size]) {
			break
		}
		length += size
	}
	return length
}

// printable puts a space for a pasted tab and its like, so that one Backspace still undoes one character.
func printable(r rune) rune {
	if unicode.IsControl(r) && r != '\n' {
		return ' '
	}
	return r
}

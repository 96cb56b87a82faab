package mount

import (
	"syscall/js"
	"unicode/utf16"

	"github.com/frameloop/frameloop/internal/browser/dom"
)

// A pageText is a JavaScript string as a recording.Source. Its positions count UTF-16 code units.
type pageText struct{ text js.Value }

// newPageText wraps the string in an object, as package js calls the methods of objects only.
func newPageText(text js.Value) pageText { return pageText{dom.Window.Call("Object", text)} }

func (t pageText) Len() int { return t.text.Length() }

func (t pageText) Slice(from, to int) string {
	return t.text.Call("slice", t.runeStart(from), t.runeStart(to)).String()
}

// runeStart moves a position out of the middle of a surrogate pair.
func (t pageText) runeStart(at int) int {
	if at > 0 && utf16.RuneLen(rune(t.text.Call("codePointAt", at-1).Int())) == 2 {
		return at - 1
	}
	return at
}

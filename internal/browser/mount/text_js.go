package mount

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
	"github.com/frameloop/frameloop/internal/service/textentry"
	"github.com/frameloop/frameloop/internal/text/decimal"
)

// WatchText implements input.Source.
func (h *host) WatchText() {
	if h.watchesText {
		return
	}
	h.watchesText = true
	h.scope.Listen(h.canvas, "keydown", func(e js.Value) {
		if h.stage.TypeKey(h.keyEvent(e, true), keyValue(e)) {
			e.Call("preventDefault")
		}
	})
}

// keyValue returns KeyboardEvent.key. It is empty for a plain Event that a script sent.
func keyValue(e js.Value) string {
	if key := e.Get("key"); key.Type() == js.TypeString {
		return key.String()
	}
	return ""
}

// fieldStyle hides the field in a way that leaves it able to take the focus. Under 16px, an iPhone would zoom in on it.
const fieldStyle = "all: initial; position: absolute; box-sizing: border-box; height: 32px; padding: 4px; overflow: hidden; " +
	"font: 16px/24px system-ui, sans-serif; white-space: pre; color: #000; background: #fff; opacity: 0; pointer-events: none"

// fieldAttributes keep a phone from changing what is typed, and the Tab key from stopping at the game twice.
var fieldAttributes = [...][2]string{
	{"autocapitalize", "off"}, {"autocomplete", "off"}, {"autocorrect", "off"}, {"spellcheck", "false"},
	{"enterkeyhint", "done"}, {"tabindex", "-1"},
}

// A textField stands beside the canvas and holds the focus for it.
// It is a textarea because Enter in an input would submit a form around the game.
type textField struct {
	*host
	element js.Value
	edits   *textentry.Field

	ring      string // the outline that the canvas had as it passed on the focus, if any
	composing bool
	leaving   bool // the canvas is to keep the focus

	listeners, ringScope, presence dom.Scope
}

// OpenField implements stage.Devices.
func (h *host) OpenField() {
	f := &textField{host: h, edits: textentry.NewField(h.stage)}
	h.closeField = f.close
	dom.Guard(f.open)
}

// CloseField implements stage.Devices.
func (h *host) CloseField() { h.closeField() }

func (f *textField) open() {
	f.element = f.document.Call("createElement", "textarea")
	f.presence.DeferCall(f.element, "remove")
	f.element.Get("style").Set("cssText", fieldStyle)
	for _, attribute := range fieldAttributes {
		f.element.Call("setAttribute", attribute[0], attribute[1])
	}
	f.element.Set("ariaLabel", f.canvas.Get("ariaLabel"))
	f.element.Set("value", textentry.Blank)

	f.watchFocus()
	f.watchTyping()
	if f.focusIsOn(f.canvas) {
		f.takeFocus()
	}
}

func (f *textField) close() {
	f.listeners.Close()
	f.ringScope.Close()
	dom.Guard(func() {
		// A window in the background keeps its focus for later. In a frame, that would take it from the parent.
		inBackground := f.window.Equal(f.window.Get("top")) && f.element.Call("getRootNode").Get("activeElement").Equal(f.element)
		if inBackground || f.focusIsOn(f.element) {
			f.giveFocusBack()
		}
	})
	f.presence.Close()
}

func (f *textField) watchFocus() {
	f.listeners.Listen(f.canvas, "focus", func(js.Value) {
		if !f.leaving {
			f.takeFocus()
		}
	})
	// An iPhone shows its keyboard only for a focus that moves during a tap, and any player may have closed it.
	f.listeners.Listen(f.inputArea, "click", func(e js.Value) {
		if f.isOnGame(e) {
			f.focus()
		}
	})
	// Chrome makes all that is outside a canvas in full screen inert, so the field drops the focus.
	f.listeners.Listen(f.canvas, "fullscreenchange", func(js.Value) {
		if isFullscreen(f.canvas) {
			f.focus()
		} else if f.focusIsOn(f.canvas) {
			f.takeFocus()
		}
	})
	f.listeners.Listen(f.element, "focus", func(js.Value) {
		if f.ring != "" {
			f.ringScope.SetStyle(f.canvas, "outline", f.ring)
		}
		f.stage.SetFocused(true)
	})
	f.listeners.Listen(f.element, "blur", func(e js.Value) {
		f.ringScope.Close()
		if !e.Get("relatedTarget").Equal(f.canvas) {
			f.stage.SetFocused(false)
		}
	})
}

// takeFocus does nothing where the field cannot have it, as beside a canvas in full screen. Keys then type as they do with no field.
func (f *textField) takeFocus() {
	f.ring = ""
	if style := styleOf(f.canvas); style.Get("outlineStyle").String() != "none" {
		f.ring = style.Get("outline").String()
	}
	f.place()
	f.passingFocus = true
	defer func() { f.passingFocus = false }()
	f.element.Call("focus", record("preventScroll", true))
	f.caretToEnd()
}

func (f *textField) giveFocusBack() {
	f.leaving = true
	defer func() { f.leaving = false }()
	f.canvas.Call("focus", record("preventScroll", true, "focusVisible", f.ring != ""))
}

// place puts the field across the middle of the canvas. A phone keeps that in view, and an IME shows its choices there.
func (f *textField) place() {
	if !f.element.Get("previousSibling").Equal(f.canvas) {
		f.canvas.Call("after", f.element)
	}
	style := f.element.Get("style")
	style.Set("left", "0")
	style.Set("top", "0")
	style.Set("width", decimal.Format(f.canvas.Get("offsetWidth").Float()/2)+"px")

	// Offsets will not do: in a table, the two count from different parents.
	canvas, field := f.canvas.Call("getBoundingClientRect"), f.element.Call("getBoundingClientRect")
	scale := field.Get("height").Float() / f.element.Get("offsetHeight").Float()
	for _, axis := range [...][2]string{{"left", "right"}, {"top", "bottom"}} {
		middle := func(box js.Value) float64 { return (box.Get(axis[0]).Float() + box.Get(axis[1]).Float()) / 2 }
		style.Set(axis[0], decimal.Format((middle(canvas)-middle(field))/scale)+"px")
	}
}

func (f *textField) watchTyping() {
	f.listeners.Listen(f.element, "keydown", func(e js.Value) { f.key(e, true) })
	f.listeners.Listen(f.element, "keyup", func(e js.Value) { f.key(e, false) })
	f.listeners.Listen(f.element, "beforeinput", func(e js.Value) {
		if e.Get("inputType").String() == "historyUndo" {
			e.Call("preventDefault") // it could bring back text that the game has since used
		}
	})
	f.listeners.Listen(f.element, "input", func(js.Value) { f.read() })
	f.listeners.Listen(f.element, "compositionstart", func(js.Value) { f.setComposing(true) })
	f.listeners.Listen(f.element, "compositionend", func(js.Value) {
		f.setComposing(false)
		f.read()
	})
}

// keyCodeOfIME marks a key that an IME has used. Safari gives no other sign for the Enter that ends a composition.
const keyCodeOfIME = 229

func (f *textField) key(e js.Value, down bool) {
	composing := e.Get("isComposing").Truthy() || e.Get("keyCode").Equal(js.ValueOf(keyCodeOfIME))
	event := f.keyEvent(e, down)
	if down && !f.composing {
		f.caretToEnd()
		if event.Code == "Tab" {
			f.giveFocusBack() // so that the browser moves on from the canvas, and does not come back to it
		}
	}
	if f.edits.Key(event, keyValue(e), composing) {
		e.Call("preventDefault")
	}
}

// setComposing shows the field while it holds text that the game has yet to get.
func (f *textField) setComposing(composing bool) {
	f.composing = composing
	opacity := 0
	if composing {
		opacity = 1
	}
	f.element.Get("style").Set("opacity", opacity)
}

func (f *textField) read() {
	if f.composing {
		return
	}
	reset := f.edits.Changed(f.element.Get("value").String())
	if reset {
		f.element.Set("value", textentry.Blank)
	}
}

// caretToEnd undoes the arrow keys and any selection, as the game knows of neither.
func (f *textField) caretToEnd() {
	end := f.element.Get("textLength")
	if !f.element.Get("selectionStart").Equal(end) {
		f.element.Call("setSelectionRange", end, end)
	}
}

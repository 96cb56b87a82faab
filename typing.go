package frameloop

import "github.com/frameloop/frameloop/internal/service/textentry"

// Typed returns the text that the player has typed since the last tick, by their own layout and with auto-repeat.
// Backspace is '\b', which deletes one rune, and Enter is '\n'. Keys that type are also [Input.Pressed].
//
// A phone's keyboard, dead keys, an IME and pasting need [Env.TextEntry].
func (in Input) Typed() string {
	if !in.whole() {
		return ""
	}
	return in.view.Typed()
}

// TextEntry turns full text input for [Input.Typed] on or off: a phone's keyboard, dead keys, an IME and
// pasting. The game still gets its keys, except those that an IME uses. It ends with the scene.
//
// It never takes the focus from the page. Where a phone shows its keyboard only during a tap, the next tap
// opens it.
func (e *Env) TextEntry(on bool) {
	if !e.env.Current() {
		return
	}
	if on {
		e.env.World.Input.ClaimText()
	}
	textentry.Set(e.env, on)
}

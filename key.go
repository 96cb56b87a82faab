package frameloop

import (
	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/service/keylabels"
)

// A Key is a key of the keyboard or a button of the pointer or of a gamepad.
//
// A keyboard's keys are named for their place on a US layout, so KeyW is the key
// above KeyS everywhere. Any KeyboardEvent.code works: Key("BracketLeft").
type Key string

// KeyLabel returns a short name to show for a key, such as "W", "Left Shift" or "Pad A". In Draw it follows the
// player's layout where that is known, so KeyW is "Z" on AZERTY. Anywhere else it is that of a US keyboard, so that a replay stays exact.
func (e *Env) KeyLabel(key Key) string { return keylabels.Label(e.env, string(key)) }

// The pointer's buttons. PointerPrimary is the left mouse button, a pen or a finger.
const (
	PointerPrimary   Key = input.Primary
	PointerSecondary Key = input.Secondary
	PointerMiddle    Key = input.Middle
)

// The arrows, and other keys that games often use.
const (
	KeyLeft       Key = "ArrowLeft"
	KeyRight      Key = "ArrowRight"
	KeyUp         Key = "ArrowUp"
	KeyDown       Key = "ArrowDown"
	KeySpace      Key = "Space"
	KeyEnter      Key = "Enter"
	KeyEscape     Key = "Escape"
	KeyBackspace  Key = "Backspace"
	KeyShiftLeft  Key = "ShiftLeft"
	KeyShiftRight Key = "ShiftRight"
)

// The letters.
const (
	KeyA Key = "KeyA"
	KeyB Key = "KeyB"
	KeyC Key = "KeyC"
	KeyD Key = "KeyD"
	KeyE Key = "KeyE"
	KeyF Key = "KeyF"
	KeyG Key = "KeyG"
	KeyH Key = "KeyH"
	KeyI Key = "KeyI"
	KeyJ Key = "KeyJ"
	KeyK Key = "KeyK"
	KeyL Key = "KeyL"
	KeyM Key = "KeyM"
	KeyN Key = "KeyN"
	KeyO Key = "KeyO"
	KeyP Key = "KeyP"
	KeyQ Key = "KeyQ"
	KeyR Key = "KeyR"
	KeyS Key = "KeyS"
	KeyT Key = "KeyT"
	KeyU Key = "KeyU"
	KeyV Key = "KeyV"
	KeyW Key = "KeyW"
	KeyX Key = "KeyX"
	KeyY Key = "KeyY"
	KeyZ Key = "KeyZ"
)

// The digits above the letters.
const (
	Key0 Key = "Digit0"
	Key1 Key = "Digit1"
	Key2 Key = "Digit2"
	Key3 Key = "Digit3"
	Key4 Key = "Digit4"
	Key5 Key = "Digit5"
	Key6 Key = "Digit6"
	Key7 Key = "Digit7"
	Key8 Key = "Digit8"
	Key9 Key = "Digit9"
)

package frameloop

import (
	"time"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/service/rumble"
)

// The buttons of a standard gamepad, named for their place on an Xbox pad.
const (
	PadA      Key = "PadA" // the bottom one of the four on the right
	PadB      Key = "PadB" // the right one
	PadX      Key = "PadX" // the left one
	PadY      Key = "PadY" // the top one
	PadUp     Key = "PadUp"
	PadDown   Key = "PadDown"
	PadLeft   Key = "PadLeft"
	PadRight  Key = "PadRight"
	PadStart  Key = "PadStart"
	PadSelect Key = "PadSelect"
	PadL1     Key = "PadL1" // the shoulder buttons
	PadR1     Key = "PadR1"
	PadL2     Key = "PadL2" // the triggers
	PadR2     Key = "PadR2"
	PadL3     Key = "PadL3" // the sticks, pushed in
	PadR3     Key = "PadR3"
)

// Pad returns the input of one gamepad alone, with no keys and no pointer. Without it, all pads count.
// A pad gets the lowest free number from 0 to 7, and keeps it while it is plugged in.
func (in Input) Pad(n int) Input {
	if in.view == nil || n < 0 || n >= input.MaxPads {
		return Input{}
	}
	return Input{in.view.Of(input.Pad(n + 1))}
}

// Connected reports whether the pad is plugged in, or for the whole Input whether any is. Browsers
// show a pad only after its first press, and a scene sees it from the frame after it first asks about pads.
func (in Input) Connected() bool { return in.view != nil && in.view.Connected(in.view.Pad) }

// Triggers returns how far [PadL2] and [PadR2] are pulled, from 0 to 1. Of several pads, the one pulled most counts.
func (in Input) Triggers() (left, right float64) {
	if in.view == nil {
		return 0, 0
	}
	return in.view.Triggers(in.view.Pad)
}

// Rumble shakes a pad that the scene reads, in place of any earlier shake. The strength is from 0, which stops it, to 1.
// It lasts for d of real time, up to five seconds, and ends early at a pause, a stop or the loss of the focus.
// It does nothing in a replay, or where the pad or the browser cannot shake.
func (e *Env) Rumble(pad int, strength float64, d time.Duration) {
	rumble.Shake(e.env, pad, strength, d)
}

// LeftStick returns the tilt of a pad's left stick, with y down. Its length is from 0 to 1, and 0 inside the
// dead zone, which is a fifth of its travel from the centre. Of several pads, the one tilted most counts.
func (in Input) LeftStick() (x, y float64) { return in.stick(input.Left) }

// RightStick is LeftStick for the right stick.
func (in Input) RightStick() (x, y float64) { return in.stick(input.Right) }

func (in Input) stick(side int) (x, y float64) {
	if in.view == nil {
		return 0, 0
	}
	return in.view.Stick(in.view.Pad, side)
}

// Package input turns a page's keys, pointers, pads, text and wheel into what each tick sees.
//
// A [Queue] gathers the events, and gives a [Snapshot] to each tick, so that
// exactly one tick sees each press. A scene looks at it through a [Reader],
// which notes in [Claims] what the scene takes from the page.
package input

// A Snapshot is the input of one tick, as plain data.
type Snapshot struct {
	Buttons []Button // those that are held, pressed or released
	Timings []Timing // of those that are pressed, in a tick
	X, Y    float64  // the pointer; in a tick that sees a primary press, where that was
	Fingers []Contact
	Lifted  []Contact // the fingers that came up, and were not cancelled
	Device  Device    // the one last used

	Sticks         [MaxPads]Sticks // by the pad's number, past the dead zones
	Axes           [MaxPads]Axes   // that Sticks come from, but for a recording that gives only those
	Triggers       [MaxPads]Triggers
	Connected      [MaxPads]bool
	Typed          string
	WheelX, WheelY float64 // in the scene's units
	MovedX, MovedY float64 // likewise, of the pointer

	Messages []Message
}

// A Button is a key, or a button of the pointer or of a pad.
type Button struct {
	Pad                     Pad
	Name                    string // a KeyboardEvent.code, one of the pointer's buttons, or one of PadButtons
	Held, Pressed, Released bool
}

// A Device is a way to play.
type Device uint8

// The devices.
const (
	Keyboard Device = iota // with the mouse or a pen
	Touch
	Gamepad
)

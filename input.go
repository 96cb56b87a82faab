package frameloop

import (
	"iter"
	"time"

	"github.com/frameloop/frameloop/internal/input"
)

// Input is the keyboard, the mouse, the fingers and the gamepads, as one tick sees them.
// Exactly one tick sees each press, however short, at any refresh rate. Up to eight presses of one key are
// queued, and delivered one per tick; a pause, a resume or a restart clears the queue.
//
// The game gets keys and pads while its canvas has the focus. It captures only what it asks about: those keys
// stop scrolling the page, and so does a finger once it asks about the pointer. Tab and the browser's
// shortcuts work, unless the scene asks about both Ctrl or Alt and the other key.
//
// The zero value has nothing pressed.
type Input struct {
	view *input.View // one word, or Go would copy a Tick through memory at each use
}

// whole reports false for the zero Input, and for that of a single pad.
func (in Input) whole() bool { return in.view != nil && in.view.Pad == 0 }

// Held reports whether any of the keys is down, or went down for this tick.
func (in Input) Held(keys ...Key) bool { return in.merge(keys).Held }

// Pressed reports whether any of the keys went down for this tick. Auto-repeat does not count.
func (in Input) Pressed(keys ...Key) bool { return in.merge(keys).Pressed }

// PressedAt is Pressed with the game time of the event itself, to compare with [Tick.Time]. It is that of the first,
// if several of the keys went down. It can lie before the tick began, or after its end when a frame has several ticks.
// In a pause menu it is the time of the last tick.
func (in Input) PressedAt(keys ...Key) (at time.Duration, pressed bool) {
	if in.view == nil {
		return 0, false
	}
	for _, key := range keys {
		if this, ok := in.view.PressedAt(in.view.Pad, string(key)); ok && (!pressed || this < at) {
			at, pressed = this, true
		}
	}
	return at, pressed
}

// Released reports whether any of the keys came up for this tick, or was let go because the game lost the focus or the pad.
func (in Input) Released(keys ...Key) bool { return in.merge(keys).Released }

// PressedKeys yields each key and button that went down for this tick, in the order of their names. It is for
// "press any key" and for rebinding. Until a tick that does not ask, the game captures all keys but Tab and the function keys.
func (in Input) PressedKeys() iter.Seq[Key] {
	return func(yield func(Key) bool) {
		if in.view == nil {
			return
		}
		name := in.view.NextPress(in.view.Pad, "")
		for name != "" && yield(Key(name)) {
			name = in.view.NextPress(in.view.Pad, name)
		}
	}
}

// A Device is a way to play.
type Device uint8

// The devices.
const (
	DeviceKeyboard Device = iota // the mouse and a pen too
	DeviceTouch
	DevicePad
)

// Device returns the one that the player used last. Before any, it is DeviceTouch on a phone or a tablet.
// A pad counts only in a scene that reads pads.
func (in Input) Device() Device {
	switch {
	case in.view == nil:
		return DeviceKeyboard
	case in.view.Pad != 0:
		return DevicePad
	}
	return Device(in.view.Device())
}

// Direction returns where the arrow keys, WASD, the D-pad and the left stick point: -1, 0 or 1 on each axis, with y down.
func (in Input) Direction() (x, y float64) {
	left, right, up, down := in.directions()
	return axis(left.Held, right.Held), axis(up.Held, down.Held)
}

// DirectionPressed is Direction for menus: an axis is 0 except in the tick in which a key goes down for it, or the stick comes to point that way.
func (in Input) DirectionPressed() (x, y float64) {
	left, right, up, down := in.directions()
	return axis(left.Pressed, right.Pressed), axis(up.Pressed, down.Pressed)
}

// Pointer returns where the mouse or the latest finger is, in the scene's
// coordinates. In a tick that sees [PointerPrimary] pressed, it is where that press was.
func (in Input) Pointer() (x, y float64) {
	if !in.whole() {
		return 0, 0
	}
	return in.view.Position()
}

// PointerMoved returns how far the mouse or the newest finger has moved since the last tick, in the scene's units.
// Unlike Pointer, it goes on changing under [Env.LockPointer].
func (in Input) PointerMoved() (dx, dy float64) {
	if !in.whole() {
		return 0, 0
	}
	return in.view.Moved()
}

// Wheel returns how far the wheel or a trackpad has scrolled over the game since the last tick, in the
// scene's units. It is positive towards the right and the bottom. Once a scene asks, the wheel no longer scrolls the page there.
func (in Input) Wheel() (x, y float64) {
	if !in.whole() {
		return 0, 0
	}
	return in.view.Wheel()
}

// A Touch is one finger on the canvas, in the scene's coordinates.
type Touch struct {
	ID   int // the same for as long as the finger is down
	X, Y float64
}

// Touches yields the fingers that are down, oldest first. Each also presses [PointerPrimary].
func (in Input) Touches() iter.Seq[Touch] {
	return func(yield func(Touch) bool) {
		if in.whole() {
			yieldTouches(in.view.Fingers(), yield)
		}
	}
}

// Lifted yields the fingers that came up for this tick, where they came up. It leaves out
// a touch that the browser cancelled, or that ended because the game lost the focus.
func (in Input) Lifted() iter.Seq[Touch] {
	return func(yield func(Touch) bool) {
		if in.whole() {
			yieldTouches(in.view.Lifted(), yield)
		}
	}
}

func yieldTouches(fingers []input.Contact, yield func(Touch) bool) {
	for _, finger := range fingers {
		if !yield(Touch{ID: finger.ID, X: finger.X, Y: finger.Y}) {
			return
		}
	}
}

// merge asks about every key, even after it has its answer, so that all of them are claimed.
func (in Input) merge(keys []Key) (merged input.Button) {
	if in.view == nil {
		return merged
	}
	for _, key := range keys {
		in.view.Merge(&merged, in.view.Pad, string(key))
	}
	return merged
}

func (in Input) directions() (left, right, up, down input.Button) {
	return in.merge([]Key{KeyLeft, KeyA, PadLeft, input.StickLeft}), in.merge([]Key{KeyRight, KeyD, PadRight, input.StickRight}),
		in.merge([]Key{KeyUp, KeyW, PadUp, input.StickUp}), in.merge([]Key{KeyDown, KeyS, PadDown, input.StickDown})
}

func axis(negative, positive bool) (value float64) {
	if negative {
		value--
	}
	if positive {
		value++
	}
	return value
}

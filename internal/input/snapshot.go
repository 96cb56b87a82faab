// Package input turns a page's keys, pointers, pads, text and wheel into what each tick sees.
//
// A [Queue] gathers the events, and gives a [Snapshot] to each tick, so that
// exactly one tick sees each press. A scene looks at it through a [Reader],
// which notes in [Claims] what the scene takes from the page.
package input

// A Snapshot is the input of one tick, as plain data.
type Snapshot struct {
	Buttons []Button // those that are held, pressed or released
	X, Y    float64  // the pointer; in a tick that sees a primary press, where that was
	Fingers []Contact

	Sticks         [MaxPads]Sticks // by the pad's number, past the dead zones
	Typed          string
	WheelX, WheelY float64 // in the scene's units

	Messages []Message
}

// A Button is a key, or a button of the pointer or of a pad.
type Button struct {
	Device                  Device
	Name                    string // a KeyboardEvent.code, one of the pointer's buttons, or one of PadButtons
	Held, Pressed, Released bool
}

// A Source sends some kinds of events only once it is told to, which may happen more than once.
// The linker keeps each method, and all that lies behind it, only in a program that reads that kind.
type Source interface {
	WatchText()
	WatchWheel()
}

// A Reader is a scene's view of its input. Whatever it asks about, it claims.
type Reader struct {
	Now    Snapshot
	Claims *Claims
	Source Source // or nil

	ReadMessages, ReadText bool // the scene has looked at those of Now
}

// Show gives the Reader the input of the next tick.
func (r *Reader) Show(now *Snapshot) { r.Now, r.ReadMessages, r.ReadText = *now, false, false }

// Button returns a button by its name, on whichever device.
func (r *Reader) Button(name string) Button {
	var b Button
	r.Merge(&b, 0, name)
	return b
}

// Merge adds to a Button what the named one does on a pad, or with 0 on any device.
func (r *Reader) Merge(into *Button, pad Device, name string) {
	if pad != 0 && !isPadButton(name) {
		return
	}
	r.Claims.add(name)
	for _, b := range r.Now.Buttons {
		if b.Name == name && (pad == 0 || b.Device == pad) {
			into.Held = into.Held || b.Held
			into.Pressed = into.Pressed || b.Pressed
			into.Released = into.Released || b.Released
		}
	}
}

// Stick returns the Left or the Right stick of one pad, or with 0 of the pad where it is tilted most.
func (r *Reader) Stick(pad Device, side int) (x, y float64) {
	r.Claims.Pads = true
	for i, s := range r.Now.Sticks {
		if (pad == 0 || pad == Device(i+1)) && tilt(s[side], s[side+1]) > tilt(x, y) {
			x, y = s[side], s[side+1]
		}
	}
	return x, y
}

// Typed returns the text.
func (r *Reader) Typed() string {
	r.ClaimText()
	r.ReadText = true
	return r.Now.Typed
}

// ClaimText claims the keys that type, ahead of any reading.
func (r *Reader) ClaimText() {
	if !r.Claims.Text && r.Source != nil {
		r.Source.WatchText()
	}
	r.Claims.Text = true
}

// Wheel returns how far the wheel has scrolled.
func (r *Reader) Wheel() (x, y float64) {
	if !r.Claims.Wheel && r.Source != nil {
		r.Source.WatchWheel()
	}
	r.Claims.Wheel = true
	return r.Now.WheelX, r.Now.WheelY
}

// Position returns where the pointer is.
func (r *Reader) Position() (x, y float64) {
	r.Claims.Pointer = true
	return r.Now.X, r.Now.Y
}

// Fingers returns the fingers that are down, oldest first.
func (r *Reader) Fingers() []Contact {
	r.Claims.Pointer = true
	return r.Now.Fingers
}

// Messages returns the page's messages.
func (r *Reader) Messages() []Message {
	r.ReadMessages = true
	return r.Now.Messages
}

// Claims are the input that a scene has asked about. The page keeps the rest.
type Claims struct {
	Keys, Pointer, Pads, Text, Wheel bool

	buttons map[string]bool
}

// Asked reports whether the scene has asked about a key or a button.
func (c *Claims) Asked(name string) bool { return c.buttons[name] }

// NeedFocus reports whether the scene has asked about anything that comes only with the focus.
func (c *Claims) NeedFocus() bool { return c.Keys || c.Pads || c.Text }

// Takes reports whether the browser should leave a button to the scene. Tab always moves the focus.
func (c *Claims) Takes(name string) bool { return c.Asked(name) && name != "Tab" }

func (c *Claims) add(name string) {
	if c.buttons[name] {
		return
	}
	if c.buttons == nil {
		c.buttons = map[string]bool{}
	}
	c.buttons[name] = true
	switch {
	case isPointerButton(name):
		c.Pointer = true
	case isPadButton(name):
		c.Pads = true
	default:
		c.Keys = true
	}
}

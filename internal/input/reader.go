package input

import "time"

// A Source sends some kinds of events only once it is told to, which may happen more than once.
// The linker keeps each method, and all that lies behind it, only in a program that reads that kind.
type Source interface {
	WatchText()
	WatchWheel()
}

// A Reader is a scene's view of its input. Whatever it asks about, it claims.
type Reader struct {
	Now    Snapshot
	End    time.Duration // the game time at the end of the latest tick
	Claims *Claims
	Source Source // or nil
	OnAsk  func() // or nil; see Notify

	Read Read
}

// A View is a Reader, and the only pad that counts, or 0 for all input.
type View struct {
	*Reader
	Pad Pad
	all *[1 + MaxPads]View
}

// NewView returns the View of all input.
func NewView(r *Reader) *View {
	all := new([1 + MaxPads]View)
	for pad := range all {
		all[pad] = View{r, Pad(pad), all}
	}
	return &all[0]
}

// Of returns the View of one pad.
func (v *View) Of(pad Pad) *View { return &v.all[pad] }

// Read says which parts of one tick's input the scene has looked at. A recording needs no others.
type Read struct {
	Messages, Text, AnyKey, Lifted, Moved, Device, Timings, Triggers, Connected bool

	buttons uint64 // a bit for each index in Snapshot.Buttons
}

// Button reports whether the scene has looked at one of the tick's buttons by its name. Past the 64th, it may have.
func (r *Read) Button(index int) bool { return index >= 64 || r.buttons&(1<<index) != 0 }

// Show gives the Reader the input of the next tick.
func (r *Reader) Show(now *Snapshot) { r.Now, r.Read, r.Claims.anyKey = *now, Read{}, false }

// Notify calls OnAsk. The Reader does so whenever the scene asks about something new, before it gets the answer.
func (r *Reader) Notify() {
	if r.OnAsk != nil {
		r.OnAsk()
	}
}

// ask sets a field of Claims or of Read.
func (r *Reader) ask(about *bool) {
	if !*about {
		*about = true
		r.Notify()
	}
}

// Button returns a button by its name, on whichever pad.
func (r *Reader) Button(name string) Button {
	var b Button
	r.Merge(&b, 0, name)
	return b
}

// Merge adds to a Button what the named one does on a pad, or with 0 anywhere.
func (r *Reader) Merge(into *Button, pad Pad, name string) {
	if pad != 0 && !isPadButton(name) {
		return
	}
	if !r.Claims.Asked(name) {
		r.Claims.add(name)
		r.Notify()
	}
	for i, b := range r.Now.Buttons {
		if b.Name == name && (pad == 0 || b.Pad == pad) {
			if !r.Read.Button(i) {
				r.Read.buttons |= 1 << i
				r.Notify()
			}
			into.Held = into.Held || b.Held
			into.Pressed = into.Pressed || b.Pressed
			into.Released = into.Released || b.Released
		}
	}
}

// NextPress returns the first name, after a given one, of a button that went down on a pad or, with 0, anywhere.
// It returns "" if there is none. The order is that of the names, as a recording does not keep the order of the presses.
func (r *Reader) NextPress(pad Pad, after string) (name string) {
	r.ask(&r.Claims.Pads)
	r.ask(&r.Read.AnyKey)
	if pad == 0 {
		r.Claims.Keys, r.Claims.anyKey = true, true
	}
	for _, b := range r.Now.Buttons {
		counts := b.Pressed && (pad == 0 || b.Pad == pad) && !isStickDirection(b.Name)
		if counts && b.Name > after && (name == "" || b.Name < name) {
			name = b.Name
		}
	}
	return name
}

// Device returns the one last used.
func (r *Reader) Device() Device {
	r.ask(&r.Read.Device)
	return r.Now.Device
}

// Stick returns the Left or the Right stick of one pad, or with 0 of the pad where it is tilted most.
func (r *Reader) Stick(pad Pad, side int) (x, y float64) {
	r.ask(&r.Claims.Pads)
	for i, s := range r.Now.Sticks {
		if (pad == 0 || pad == Pad(i+1)) && tilt(s[side], s[side+1]) > tilt(x, y) {
			x, y = s[side], s[side+1]
		}
	}
	return x, y
}

// Triggers returns the pulls of one pad's triggers, from 0 to 1, or with 0 the greatest of each.
func (r *Reader) Triggers(pad Pad) (left, right float64) {
	r.ask(&r.Claims.Pads)
	r.ask(&r.Read.Triggers)
	for i, t := range r.Now.Triggers {
		if pad == 0 || pad == Pad(i+1) {
			left, right = max(left, float64(t[0])/FullPull), max(right, float64(t[1])/FullPull)
		}
	}
	return left, right
}

// Connected reports whether one pad is plugged in, or with 0 any.
func (r *Reader) Connected(pad Pad) bool {
	r.ask(&r.Claims.Pads)
	r.ask(&r.Read.Connected)
	if pad == 0 {
		return r.Now.Connected != [MaxPads]bool{}
	}
	return r.Now.Connected[pad-1]
}

// Typed returns the text.
func (r *Reader) Typed() string {
	r.ClaimText()
	r.ask(&r.Read.Text)
	return r.Now.Typed
}

// ClaimText claims the keys that type, ahead of any reading.
func (r *Reader) ClaimText() {
	if !r.Claims.Text && r.Source != nil {
		r.Source.WatchText()
	}
	r.ask(&r.Claims.Text)
}

// Wheel returns how far the wheel has scrolled.
func (r *Reader) Wheel() (x, y float64) {
	if !r.Claims.Wheel && r.Source != nil {
		r.Source.WatchWheel()
	}
	r.ask(&r.Claims.Wheel)
	return r.Now.WheelX, r.Now.WheelY
}

// Position returns where the pointer is.
func (r *Reader) Position() (x, y float64) {
	r.ask(&r.Claims.Pointer)
	return r.Now.X, r.Now.Y
}

// Fingers returns the fingers that are down, oldest first.
func (r *Reader) Fingers() []Contact {
	r.ask(&r.Claims.Pointer)
	return r.Now.Fingers
}

// Lifted returns the fingers that came up.
func (r *Reader) Lifted() []Contact {
	r.ask(&r.Claims.Pointer)
	r.ask(&r.Read.Lifted)
	return r.Now.Lifted
}

// Moved returns how far the pointer has moved.
func (r *Reader) Moved() (dx, dy float64) {
	r.ask(&r.Claims.Pointer)
	r.ask(&r.Read.Moved)
	return r.Now.MovedX, r.Now.MovedY
}

// Messages returns the page's messages.
func (r *Reader) Messages() []Message {
	r.ask(&r.Read.Messages)
	return r.Now.Messages
}

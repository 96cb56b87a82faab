package recording

import (
	"math"
	"strconv"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/text/suggest"
)

// This file writes and reads the lines that hold a tick's input.

// The verbs of a button's line, by its state in that tick. Most lines of most runs have one of the first two, so those are signs.
var buttonVerbs = [...]struct {
	verb  string
	state input.Button
}{
	{"+", input.Button{Held: true, Pressed: true}},
	{"-", input.Button{Released: true}},
	{"tap", input.Button{Held: true, Pressed: true, Released: true}},
	{"hold", input.Button{Held: true}},
	{"rehold", input.Button{Held: true, Released: true}},
	{"forget", input.Button{}},
}

// deviceWords are in the order of their numbers.
var deviceWords = [...]string{"keyboard", "touch", "pad"}

// carryOver turns one tick's input into the next one's, for as long as no line says otherwise.
func carryOver(s *input.Snapshot) {
	held := s.Buttons[:0]
	for _, b := range s.Buttons {
		if b.Held && !b.Released {
			held = append(held, input.Button{Pad: b.Pad, Name: b.Name, Held: true})
		}
	}
	s.Buttons, s.Typed, s.WheelX, s.WheelY, s.Messages = held, "", 0, 0, nil
	s.Lifted, s.MovedX, s.MovedY = nil, 0, 0
}

func indexOf(buttons []input.Button, b input.Button) int {
	for i, other := range buttons {
		if other.Pad == b.Pad && other.Name == b.Name {
			return i
		}
	}
	return -1
}

// addInput leaves out all that the scene has not asked about.
func (r *Recorder) addInput() {
	in := &r.world.Input
	now, known, claims := &in.Now, &r.input, in.Claims
	r.addButtons(in)
	r.addPointer(in)
	if in.Read.Device && now.Device != known.Device {
		known.Device = now.Device
		r.line("device").word(deviceWords[now.Device])
	}
	for pad := range now.Sticks {
		if claims.Pads && now.Sticks[pad] != known.Sticks[pad] {
			known.Sticks[pad] = now.Sticks[pad]
			r.line("sticks").numbers(float64(pad)).numbers(now.Sticks[pad][:]...)
		}
	}
	if claims.Wheel && (now.WheelX != 0 || now.WheelY != 0) {
		r.line("wheel").numbers(now.WheelX, now.WheelY)
	}
	if in.Read.Text && now.Typed != "" {
		r.line("type").word(now.Typed)
	}
	if in.Read.Messages {
		for _, m := range now.Messages {
			r.line("message").word(m.Name).word(m.Data)
		}
	}
	carryOver(known)
}

func (r *Recorder) addPointer(in *input.Reader) {
	now, known := &in.Now, &r.input
	if !in.Claims.Pointer {
		return
	}
	if now.X != known.X || now.Y != known.Y {
		known.X, known.Y = now.X, now.Y
		r.line("pointer").numbers(now.X, now.Y)
	}
	if !sameFingers(now.Fingers, known.Fingers) {
		known.Fingers = append(known.Fingers[:0], now.Fingers...)
		r.line("touches").fingers(now.Fingers)
	}
	if in.Read.Lifted && len(now.Lifted) > 0 {
		r.line("lifted").fingers(now.Lifted)
	}
	if in.Read.Moved && (now.MovedX != 0 || now.MovedY != 0) {
		r.line("moved").numbers(now.MovedX, now.MovedY)
	}
}

func (r *Recorder) fingers(fingers []input.Contact) {
	for _, finger := range fingers {
		r.numbers(float64(finger.ID), finger.X, finger.Y)
	}
}

func (r *Recorder) addButtons(in *input.Reader) {
	now, known := in.Now.Buttons, &r.input
	for i, b := range known.Buttons {
		state := input.Button{Pad: b.Pad, Name: b.Name}
		if at := indexOf(now, b); at >= 0 {
			state = now[at]
		}
		if state != b {
			known.Buttons[i] = state
			r.button(state)
		}
	}
	for _, b := range now {
		asked := in.Claims.Asked(b.Name) || in.Read.AnyKey && b.Pressed
		if asked && (b.Held || b.Released) && indexOf(known.Buttons, b) < 0 {
			known.Buttons = append(known.Buttons, b)
			r.button(b)
		}
	}
}

func (r *Recorder) button(b input.Button) {
	for _, each := range buttonVerbs {
		switch {
		case each.state != input.Button{Held: b.Held, Pressed: b.Pressed, Released: b.Released}:
		case isSign(each.verb):
			r.line(each.verb)
			r.text = appendWord(r.text, b.Name)
		default:
			r.line(each.verb).word(b.Name)
		}
	}
	if b.Pad > 0 {
		r.numbers(float64(b.Pad - 1))
	}
}

func sameFingers(a, b []input.Contact) bool {
	same := len(a) == len(b)
	for i := 0; same && i < len(a); i++ {
		same = a[i] == b[i]
	}
	return same
}

func (p *Replayer) playInput() bool {
	switch in := &p.input; p.lines.verb {
	case "pointer":
		in.X, in.Y = p.number(), p.number()
	case "touches":
		in.Fingers = p.fingers(in.Fingers[:0])
	case "lifted":
		in.Lifted = p.fingers(nil)
	case "moved":
		in.MovedX, in.MovedY = p.number(), p.number()
	case "device":
		in.Device = p.device()
	case "sticks":
		sticks := &in.Sticks[p.whole(0, input.MaxPads-1)]
		for i := range sticks {
			sticks[i] = p.number()
		}
	case "wheel":
		in.WheelX, in.WheelY = p.number(), p.number()
	case "type":
		in.Typed = p.word()
	case "message":
		in.Messages = append(in.Messages, input.Message{Name: p.word(), Data: p.word()})
	default:
		return p.playButton()
	}
	return true
}

func (p *Replayer) fingers(fingers []input.Contact) []input.Contact {
	for p.lines.more() && p.fault == "" {
		if len(fingers) == maxFingers {
			p.fail("over " + strconv.Itoa(maxFingers) + " fingers are down at once" + damaged)
		}
		id := p.between(math.MinInt32, math.MaxUint32)
		fingers = append(fingers, input.Contact{ID: int(id), X: p.number(), Y: p.number(), Buttons: 1, Finger: true})
	}
	return fingers
}

func (p *Replayer) device() input.Device {
	word := p.word()
	for device, known := range deviceWords {
		if word == known {
			return input.Device(device)
		}
	}
	p.fail(suggest.Quote(word) + " is not a device" + damaged)
	return input.Keyboard
}

func (p *Replayer) playButton() bool {
	for _, each := range buttonVerbs {
		if each.verb != p.lines.verb {
			continue
		}
		b := each.state
		b.Name = p.name()
		if p.lines.more() {
			b.Pad = input.Pad(p.whole(0, input.MaxPads-1) + 1)
		}
		switch i := indexOf(p.input.Buttons, b); {
		case i >= 0:
			p.input.Buttons[i] = b
		case len(p.input.Buttons) == maxButtons:
			p.fail("over " + strconv.Itoa(maxButtons) + " keys are down at once" + damaged)
		default:
			p.input.Buttons = append(p.input.Buttons, b)
		}
		return true
	}
	return false
}

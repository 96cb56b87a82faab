package recording

import (
	"math"
	"strconv"

	"github.com/frameloop/frameloop/internal/input"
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

// carryOver turns one tick's input into the next one's, for as long as no line says otherwise.
func carryOver(s *input.Snapshot) {
	held := s.Buttons[:0]
	for _, b := range s.Buttons {
		if b.Held && !b.Released {
			held = append(held, input.Button{Device: b.Device, Name: b.Name, Held: true})
		}
	}
	s.Buttons, s.Typed, s.WheelX, s.WheelY, s.Messages = held, "", 0, 0, nil
}

func indexOf(buttons []input.Button, b input.Button) int {
	for i, other := range buttons {
		if other.Device == b.Device && other.Name == b.Name {
			return i
		}
	}
	return -1
}

// addInput leaves out all that the scene has not asked about.
func (r *Recorder) addInput() {
	in := &r.world.Input
	now, known, claims := &in.Now, &r.input, in.Claims
	r.addButtons(now.Buttons, claims)
	if claims.Pointer && (now.X != known.X || now.Y != known.Y) {
		known.X, known.Y = now.X, now.Y
		r.line("pointer").numbers(now.X, now.Y)
	}
	if claims.Pointer && !sameFingers(now.Fingers, known.Fingers) {
		known.Fingers = append(known.Fingers[:0], now.Fingers...)
		r.line("touches")
		for _, finger := range now.Fingers {
			r.numbers(float64(finger.ID), finger.X, finger.Y)
		}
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
	if in.ReadText && now.Typed != "" {
		r.line("type").word(now.Typed)
	}
	if in.ReadMessages {
		for _, m := range now.Messages {
			r.line("message").word(m.Name).word(m.Data)
		}
	}
	carryOver(known)
}

func (r *Recorder) addButtons(now []input.Button, claims *input.Claims) {
	known := &r.input
	for i, b := range known.Buttons {
		state := input.Button{Device: b.Device, Name: b.Name}
		if at := indexOf(now, b); at >= 0 {
			state = now[at]
		}
		if state != b {
			known.Buttons[i] = state
			r.button(state)
		}
	}
	for _, b := range now {
		if indexOf(known.Buttons, b) < 0 && claims.Asked(b.Name) && (b.Held || b.Released) {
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
	if b.Device > 0 {
		r.numbers(float64(b.Device - 1))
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
		in.Fingers = in.Fingers[:0]
		for p.lines.more() && p.fault == "" {
			if len(in.Fingers) == maxFingers {
				p.fail("over " + strconv.Itoa(maxFingers) + " fingers are down at once" + damaged)
			}
			id := p.between(math.MinInt32, math.MaxUint32)
			in.Fingers = append(in.Fingers, input.Contact{ID: int(id), X: p.number(), Y: p.number(), Buttons: 1, Finger: true})
		}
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

func (p *Replayer) playButton() bool {
	for _, each := range buttonVerbs {
		if each.verb != p.lines.verb {
			continue
		}
		b := each.state
		b.Name = p.name()
		if p.lines.more() {
			b.Device = input.Device(p.whole(0, input.MaxPads-1) + 1)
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

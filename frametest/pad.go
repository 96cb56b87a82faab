package frametest

import (
	"slices"
	"strconv"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/input"
)

// A Pad is a simulated gamepad. Using it plugs it in.
type Pad struct {
	number  int
	page    *page
	changed func()
	t       reporter
}

type padState struct {
	down   uint32
	sticks input.Sticks
	pulls  [2]float64

	rumble     float64
	rumbleEnds time.Duration
}

// Pad returns the gamepad that the scene knows by a number from 0 to 7.
// For the first, [Game.Hold], [Game.Release] and [Game.Tap] do as well.
func (g *Game[S]) Pad(n int) Pad {
	g.t.Helper()
	if n < 0 || n >= input.MaxPads {
		g.fail("there is no pad " + strconv.Itoa(n) + "; use 0 to " + strconv.Itoa(input.MaxPads-1))
	}
	if g.page.pads == nil {
		g.page.pads = map[int]*padState{}
	}
	return Pad{number: n, page: &g.page, changed: g.stage.PadsChanged, t: g.t}
}

// Hold puts buttons down, and leaves them down.
func (p Pad) Hold(buttons ...frameloop.Key) {
	p.t.Helper()
	p.reading().down |= p.bits(buttons)
	p.changed()
}

// Release lets buttons up.
func (p Pad) Release(buttons ...frameloop.Key) {
	p.t.Helper()
	p.reading().down &^= p.bits(buttons)
	p.changed()
}

// Tap presses and releases buttons, with no time in between.
func (p Pad) Tap(buttons ...frameloop.Key) {
	p.t.Helper()
	p.Hold(buttons...)
	p.Release(buttons...)
}

// TiltLeft moves the left stick, and leaves it there. Each axis is from -1 to 1, with y down,
// as a pad reports it: the scene reads what the dead zone leaves of that.
func (p Pad) TiltLeft(x, y float64) { p.tilt(input.Left, x, y) }

// TiltRight is TiltLeft for the other stick.
func (p Pad) TiltRight(x, y float64) { p.tilt(input.Right, x, y) }

// Pull pulls the triggers, each from 0 to 1, and leaves them there. As with a stick, the scene reads what the
// dead zone leaves. One that is pulled over halfway holds its button, PadL2 or PadR2.
func (p Pad) Pull(left, right float64) {
	state := p.reading()
	for side, pull := range [...]float64{left, right} {
		state.pulls[side] = pull
		state.down &^= triggerBits[side]
		if pull > 0.5 {
			state.down |= triggerBits[side]
		}
	}
	p.changed()
}

var triggerBits = [...]uint32{padBit(frameloop.PadL2), padBit(frameloop.PadR2)}

// Rumble returns how strongly the pad shakes now.
func (p Pad) Rumble() float64 {
	if state := p.page.pads[p.number]; state != nil && *p.page.now < state.rumbleEnds {
		return state.rumble
	}
	return 0
}

// Plug plugs the pad in, and presses nothing.
func (p Pad) Plug() {
	p.reading()
	p.changed()
}

// Unplug takes the pad away, with whatever it holds.
func (p Pad) Unplug() {
	delete(p.page.pads, p.number)
	p.changed()
}

func (p Pad) tilt(side int, x, y float64) {
	sticks := &p.reading().sticks
	sticks[side], sticks[side+1] = x, y
	p.changed()
}

func (p Pad) reading() *padState {
	if p.page.pads[p.number] == nil {
		p.page.pads[p.number] = new(padState)
	}
	return p.page.pads[p.number]
}

func (p Pad) bits(buttons []frameloop.Key) (bits uint32) {
	p.t.Helper()
	for _, button := range buttons {
		bit := padBit(button)
		if bit == 0 {
			p.t.Fatal("frametest: a pad has no button " + strconv.Quote(string(button)) + "; use one such as frameloop.PadA")
		}
		bits |= bit
	}
	return bits
}

// padBit returns 0 for a key that is not on a pad.
func padBit(key frameloop.Key) uint32 {
	if i := slices.Index(input.PadButtons[:], string(key)); i >= 0 {
		return 1 << i
	}
	return 0
}

func (p *page) ReadPads(into *input.Pads) bool {
	for number, pad := range p.pads {
		into.Down[number], into.Sticks[number], into.Pulls[number] = pad.down, pad.sticks, pad.pulls
		into.Connected[number], into.Changed[number] = true, *p.now
		for side, bit := range triggerBits {
			if pad.down&bit != 0 && pad.pulls[side] <= 0.5 { // by Hold
				into.Pulls[number][side] = 1
			}
		}
	}
	return len(p.pads) > 0
}

func (p *page) Rumble(pad int, strength float64, d time.Duration) {
	if state := p.pads[pad]; state != nil {
		state.rumble, state.rumbleEnds = strength, *p.now+d
	}
}

// TakeFreeKeys does nothing: a game lacks the keys only when the test has given them to something else.
func (p *page) TakeFreeKeys() {}

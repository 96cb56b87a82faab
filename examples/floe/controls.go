package main

import "github.com/frameloop/frameloop"

// keySets are left, right, up, down and dash, for two players at one keyboard.
var keySets = [][5]frameloop.Key{
	{frameloop.KeyA, frameloop.KeyD, frameloop.KeyW, frameloop.KeyS, frameloop.KeySpace},
	{frameloop.KeyLeft, frameloop.KeyRight, frameloop.KeyUp, frameloop.KeyDown, frameloop.KeyEnter},
}

// readControls returns an input for each set of keys, for each pad and for the touch screen.
func (g *game) readControls(in frameloop.Input) []input {
	var all []input
	for _, keys := range keySets {
		var tilt vec
		for i, way := range []vec{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
			if in.Held(keys[i]) {
				tilt = tilt.plus(way)
			}
		}
		all = append(all, inputOf(tilt, in.Held(keys[4])))
	}
	for n := range seats {
		pad, tilt := in.Pad(n), vec{}
		if tilt.x, tilt.y = pad.LeftStick(); tilt == (vec{}) {
			tilt.x, tilt.y = pad.Direction()
		}
		all = append(all, inputOf(tilt, pad.Held(frameloop.PadA)))
	}
	return append(all, g.stick.read(in, g.layout()))
}

const stickRadius = 48

// A stick appears where a thumb comes down, and follows one that goes too far. Any other finger dashes.
type stick struct {
	held       bool
	finger     int
	base, tilt vec
}

func (s *stick) read(in frameloop.Input, l layout) input {
	was, dash := *s, false
	*s = stick{}
	for touch := range in.Touches() {
		switch at := (vec{touch.X, touch.Y}); {
		case was.held && touch.ID == was.finger:
			tilt := at.minus(was.base).atMost(stickRadius)
			*s = stick{true, touch.ID, at.minus(tilt), tilt}
		case was.held || s.held || l.dash.holds(at):
			dash = true
		case at.y < l.mute.at.y+l.mute.half.y: // the row of buttons
		default:
			*s = stick{held: true, finger: touch.ID, base: at}
		}
	}
	return inputOf(s.tilt.times(1.0/stickRadius), dash)
}

// A button has a middle, and half a width and height.
type button struct{ at, half vec }

func (b button) holds(p vec) bool {
	return max(p.x-b.at.x, b.at.x-p.x) <= b.half.x && max(p.y-b.at.y, b.at.y-p.y) <= b.half.y
}

// used reports whether it was tapped, or one of its keys pressed.
func (b button) used(in frameloop.Input, keys ...frameloop.Key) bool {
	x, y := in.Pointer()
	return in.Pressed(keys...) || in.Pressed(frameloop.PointerPrimary) && b.holds(vec{x, y})
}

// A layout keeps clear of a phone's notch. Its buttons are at the top, where no thumb rests.
type layout struct {
	scores, middle                        vec
	mute, fullscreen, invite, leave, dash button
}

func (g *game) layout() layout {
	x, y, width, height := g.env.SafeArea()
	right, bottom := x+width, y+height
	return layout{
		scores: vec{x, bottom}, middle: vec{x + width/2, y + height/2 - 28},
		mute: button{vec{right - 108, y + 36}, vec{36, 36}}, fullscreen: button{vec{right - 36, y + 36}, vec{36, 36}},
		invite: button{vec{x + 110, y + 36}, vec{106, 36}}, leave: button{vec{x + 296, y + 36}, vec{80, 36}},
		dash: button{vec{right - 76, bottom - 76}, vec{68, 68}},
	}
}

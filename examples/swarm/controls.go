package main

import "github.com/frameloop/frameloop"

var (
	pauseKeys   = []frameloop.Key{frameloop.KeyP, frameloop.KeyEscape, frameloop.PadStart}
	confirmKeys = []frameloop.Key{frameloop.KeySpace, frameloop.KeyEnter, frameloop.PadA, frameloop.PadStart, frameloop.PointerPrimary}
	// lettersOfTheRound are the keys that play, and that also type.
	lettersOfTheRound = []frameloop.Key{frameloop.KeyW, frameloop.KeyA, frameloop.KeyS, frameloop.KeyD, frameloop.KeySpace}
)

// A view is the part of the scene that no notch covers. It can change at any time.
type view struct{ left, top, right, bottom float64 }

func viewOf(env *frameloop.Env) view {
	x, y, width, height := env.SafeArea()
	return view{x, y, x + width, y + height}
}

func (v view) middle() vec { return vec{(v.left + v.right) / 2, (v.top + v.bottom) / 2} }

// A button has a middle, and half a width and height.
type button struct{ at, half vec }

// cornerButton counts from the right. On a screen of 320 px, each is 44 px wide.
func (v view) cornerButton(place float64) button {
	const half = 36
	return button{vec{v.right - half - 2*half*place, v.top + half}, vec{half, half}}
}

func (v view) fullscreenButton() button { return v.cornerButton(0) }
func (v view) muteButton() button       { return v.cornerButton(1) }
func (v view) pauseButton() button      { return v.cornerButton(2) }
func (v view) pulseButton() button      { return button{vec{v.right - 80, v.bottom - 80}, vec{64, 64}} }
func (v view) yesButton() button        { return button{v.middle().plus(vec{-116, 136}), vec{110, 36}} }
func (v view) noButton() button         { return button{v.middle().plus(vec{116, 136}), vec{110, 36}} }

func (v view) yes(in frameloop.Input) bool {
	return in.Pressed(frameloop.KeyEnter, frameloop.PadA, frameloop.PadStart) || v.yesButton().tapped(in)
}

func (v view) no(in frameloop.Input) bool {
	return in.Pressed(frameloop.KeyEscape, frameloop.PadB) || v.noButton().tapped(in)
}

func (b button) holds(x, y float64) bool {
	return max(x-b.at.x, b.at.x-x) <= b.half.x && max(y-b.at.y, b.at.y-y) <= b.half.y
}

func (b button) tapped(in frameloop.Input) bool {
	return in.Pressed(frameloop.PointerPrimary) && b.holds(in.Pointer())
}

// stickRadius is how far a thumb moves for full speed.
const stickRadius = 56

// A stick appears wherever a thumb comes down, and is dragged along by one that goes too far.
type stick struct {
	held       bool
	finger     int
	base, tilt vec
}

func (s *stick) read(in frameloop.Input, v view) intent {
	want := intent{pulse: in.Pressed(frameloop.KeySpace, frameloop.PadA)}
	was := *s
	*s = stick{}
	for touch := range in.Touches() {
		switch at := (vec{touch.X, touch.Y}); {
		case was.held && touch.ID == was.finger:
			tilt := at.minus(was.base).atMost(stickRadius)
			*s = stick{true, touch.ID, at.minus(tilt), tilt}
		case v.muteButton().holds(touch.X, touch.Y), v.fullscreenButton().holds(touch.X, touch.Y):
		case was.held || s.held || v.pulseButton().holds(touch.X, touch.Y):
			want.pulse = true
		default:
			*s = stick{held: true, finger: touch.ID, base: at}
		}
	}
	// Direction has a pad's stick too, but only in eight directions.
	var move vec
	if move.x, move.y = in.LeftStick(); move == (vec{}) {
		move.x, move.y = in.Direction()
	}
	want.move = move.plus(s.tilt.times(1.0 / stickRadius)).atMost(1)
	return want
}

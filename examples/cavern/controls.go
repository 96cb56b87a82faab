package main

import "github.com/frameloop/frameloop"

// A thumb easily misses a small button, so each button on the screen is a whole column of it: left, right, and the rest to jump.
func (v view) leftButtonEnd() float64  { return v.left + 42*v.zoom() }
func (v view) rightButtonEnd() float64 { return max(v.middle(), v.left+80*v.zoom()) }

var jumpKeys = []frameloop.Key{frameloop.KeySpace, frameloop.KeyUp, frameloop.KeyW, frameloop.PadA}

// An intent is what the player asks of the hero in one tick, by whatever means.
type intent struct {
	run          float64 // -1, 0 or 1
	jump, higher bool    // the jump button went down; it is down
}

func readIntent(in frameloop.Input, v view) intent {
	run, _ := in.Direction()
	want := intent{run: run, jump: in.Pressed(jumpKeys...), higher: in.Held(jumpKeys...)}
	if x, _ := in.Pointer(); in.Pressed(frameloop.PointerPrimary) && x >= v.rightButtonEnd() {
		want.jump = true
	}
	// Ask each finger, so that one thumb can run while the other jumps.
	for touch := range in.Touches() {
		switch {
		case touch.Y < v.top+v.cornerSize(): // on the corner buttons
		case touch.X < v.leftButtonEnd():
			want.run = -1
		case touch.X < v.rightButtonEnd():
			want.run = 1
		default:
			want.higher = true
		}
	}
	return want
}

// cornerSize is the side of each button at the top right.
func (v view) cornerSize() float64 { return 24 * v.zoom() }

// A cornerButton has a place, counted from the right, and keys that do the same.
type cornerButton struct {
	place float64
	keys  []frameloop.Key
}

var (
	pauseButton      = cornerButton{1, []frameloop.Key{frameloop.KeyP, frameloop.KeyEscape, frameloop.PadStart}}
	fullscreenButton = cornerButton{2, []frameloop.Key{frameloop.KeyF}}
	muteButton       = cornerButton{3, []frameloop.Key{frameloop.KeyM, frameloop.PadSelect}}
)

func (b cornerButton) left(v view) float64 { return v.right - b.place*v.cornerSize() }

func (b cornerButton) used(in frameloop.Input, v view) bool {
	x, y := in.Pointer()
	under := b.left(v) <= x && x < b.left(v)+v.cornerSize() && y < v.top+v.cornerSize()
	return in.Pressed(b.keys...) || under && in.Pressed(frameloop.PointerPrimary)
}

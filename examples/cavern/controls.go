package main

import "github.com/frameloop/frameloop"

// A thumb easily misses a small button, so each button on the screen is a whole column of it: left, right, and the rest to jump.
const leftButtonEnd, rightButtonEnd = 42, viewWidth / 2

var jumpKeys = []frameloop.Key{frameloop.KeySpace, frameloop.KeyUp, frameloop.KeyW, frameloop.PadA}

// An intent is what the player asks of the hero in one tick, by whatever means.
type intent struct {
	run          float64 // -1, 0 or 1
	jump, higher bool    // the jump button went down; it is down
	byTouch      bool
}

func readIntent(in frameloop.Input) intent {
	run, _ := in.Direction()
	want := intent{run: run, jump: in.Pressed(jumpKeys...), higher: in.Held(jumpKeys...)}
	if x, _ := in.Pointer(); in.Pressed(frameloop.PointerPrimary) && x >= rightButtonEnd {
		want.jump = true
	}
	// Ask each finger, so that one thumb can run while the other jumps.
	for touch := range in.Touches() {
		want.byTouch = true
		switch {
		case touch.X < leftButtonEnd:
			want.run = -1
		case touch.X < rightButtonEnd:
			want.run = 1
		default:
			want.higher = true
		}
	}
	return want
}

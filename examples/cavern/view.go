package main

import (
	"math"

	"github.com/frameloop/frameloop"
)

// A view is the size of the scene, and the edges of the part that no notch covers. They can change at any time.
type view struct {
	width, height            float64
	left, top, right, bottom float64
}

// viewOf rounds the edges inward, so that what stands on them lies on the art's own pixels.
func viewOf(env *frameloop.Env) view {
	width, height := env.Size()
	x, y, safeWidth, safeHeight := env.SafeArea()
	return view{width, height, math.Ceil(x), math.Ceil(y), math.Floor(x + safeWidth), math.Floor(y + safeHeight)}
}

// zoom is how much larger words and buttons are than the art. An upright phone shows that at its smallest.
func (v view) zoom() float64 {
	if v.height > v.width {
		return 2
	}
	return 1
}

func (v view) middle() float64 { return math.Round((v.left + v.right) / 2) }

// floor is how far down the camera keeps the hero's feet.
func (v view) floor() float64 { return math.Round(0.6 * v.bottom) }

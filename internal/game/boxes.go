package game

import "github.com/frameloop/frameloop"

const (
	boxSize      = 4
	defaultBoxes = 1000
	// maxBoxes is far more than a browser draws at 60 Hz, and still fits in a phone's memory.
	maxBoxes = 500_000
	// A box's speed along each axis is between these.
	slowestPerSecond, fastestPerSecond = 20, 120
)

// Boxes is data-count small boxes that bounce off the edges: a load to measure drawing by.
type Boxes struct {
	boxes       []box
	right, down float64 // the furthest that a box's corner goes
}

type box struct {
	x, y                   frameloop.Smooth
	xPerSecond, yPerSecond float64
}

// NewBoxes returns as many boxes as the page asks for.
func NewBoxes(env *frameloop.Env) *Boxes {
	return ScatterBoxes(env, env.ParamInt("count", defaultBoxes, 0, maxBoxes))
}

// ScatterBoxes scatters a number of boxes, the same way every time.
func ScatterBoxes(env *frameloop.Env, count int) *Boxes {
	width, height := env.Size()
	b := &Boxes{boxes: make([]box, count), right: max(0, width-boxSize), down: max(0, height-boxSize)}
	var rng RNG
	speed := func() float64 {
		perSecond := slowestPerSecond + rng.Float64()*(fastestPerSecond-slowestPerSecond)
		if rng.Float64() < 0.5 {
			return -perSecond
		}
		return perSecond
	}
	for i := range b.boxes {
		b.boxes[i] = box{
			x: frameloop.SmoothAt(rng.Float64() * b.right), y: frameloop.SmoothAt(rng.Float64() * b.down),
			xPerSecond: speed(), yPerSecond: speed(),
		}
	}
	return b
}

// Update implements [frameloop.Scene].
func (b *Boxes) Update(t frameloop.Tick) {
	for i := range b.boxes {
		box := &b.boxes[i]
		box.x.Add(t, box.xPerSecond*t.Seconds)
		box.y.Add(t, box.yPerSecond*t.Seconds)
		if x := box.x.Value(); x < 0 || x > b.right {
			box.x.Set(t, max(0, min(x, b.right)))
			box.xPerSecond = -box.xPerSecond
		}
		if y := box.y.Value(); y < 0 || y > b.down {
			box.y.Set(t, max(0, min(y, b.down)))
			box.yPerSecond = -box.yPerSecond
		}
	}
}

// Draw implements [frameloop.Scene].
func (b *Boxes) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	c.Clear(frameloop.White)
	for i := range b.boxes {
		box := &b.boxes[i]
		c.FillRect(box.x.At(f), box.y.At(f), boxSize, boxSize, blue)
	}
}

// Values implements [frameloop.Reporter].
func (b *Boxes) Values() map[string]float64 {
	return map[string]float64{"count": float64(len(b.boxes))}
}

// RNG is a linear congruential generator. The benchmark's JavaScript has the
// same one, so that both sides draw the same pixels.
type RNG uint32

// Float64 returns the next number in [0, 1).
func (r *RNG) Float64() float64 {
	*r = *r*1664525 + 1013904223
	return float64(*r) / (1 << 32)
}

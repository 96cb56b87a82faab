// Package game holds the scenes that ship in main.wasm. They use only the public API.
package game

import (
	"math"
	"strconv"

	"github.com/frameloop/frameloop"
)

const (
	rectangleWidth, rectangleHeight = 150, 100
	rectangleY                      = 150
	rectanglePerSecond              = 200
)

var salmon, blue = frameloop.RGB(0xff8080), frameloop.RGB(0x2563eb)

// A Rectangle crosses the scene from left to right, again and again, under an fps reading.
type Rectangle struct {
	env *frameloop.Env
	x   frameloop.Smooth
}

// NewRectangle returns a Rectangle at the left edge.
func NewRectangle(env *frameloop.Env) *Rectangle { return &Rectangle{env: env} }

// Update implements [frameloop.Scene].
func (r *Rectangle) Update(t frameloop.Tick) {
	r.x.Add(t, rectanglePerSecond*t.Seconds)
	if width, _ := r.env.Size(); r.x.Value() >= width {
		r.x.Jump(math.Mod(r.x.Value()-width, width+rectangleWidth) - rectangleWidth)
	}
}

// Draw implements [frameloop.Scene].
func (r *Rectangle) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	c.Clear(frameloop.White)
	c.FillRect(r.x.At(f), rectangleY, rectangleWidth, rectangleHeight, salmon)

	text := strconv.AppendInt(append(make([]byte, 0, 32), "fps: "...), int64(math.Round(f.FPS)), 10) // stays on the stack
	c.Text(string(text), 10, 10, frameloop.TextStyle{Size: 25}, frameloop.Black)
}

// Values implements [frameloop.Reporter].
func (r *Rectangle) Values() map[string]float64 { return map[string]float64{"x": r.x.Value()} }

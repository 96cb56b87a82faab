package game

import (
	"math"
	"strconv"

	"github.com/frameloop/frameloop"
)

const (
	squareSize      = 40
	squarePerSecond = 120
)

// A Square moves with the arrow keys or WASD, and counts presses of Space.
type Square struct {
	env     *frameloop.Env
	x, y    frameloop.Smooth // the top left corner
	presses int
}

// NewSquare returns a Square at the scene's centre.
func NewSquare(env *frameloop.Env) *Square {
	width, height := env.Size()
	return &Square{env: env, x: frameloop.SmoothAt((width - squareSize) / 2), y: frameloop.SmoothAt((height - squareSize) / 2)}
}

// Update implements [frameloop.Scene].
func (s *Square) Update(t frameloop.Tick) {
	dx, dy := t.Input.Direction()
	distance := squarePerSecond * t.Seconds / max(1, math.Hypot(dx, dy)) // no faster on a diagonal
	width, height := s.env.Size()
	s.x.Set(t, max(0, min(s.x.Value()+dx*distance, width-squareSize)))
	s.y.Set(t, max(0, min(s.y.Value()+dy*distance, height-squareSize)))
	if t.Input.Pressed(frameloop.KeySpace) {
		s.presses++
	}
}

// Draw implements [frameloop.Scene].
func (s *Square) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	c.Clear(frameloop.White)
	c.FillRect(s.x.At(f), s.y.At(f), squareSize, squareSize, blue)

	text := strconv.AppendInt(append(make([]byte, 0, 32), "presses: "...), int64(s.presses), 10)
	c.Text(string(text), 10, 10, frameloop.TextStyle{Size: 25}, frameloop.Black)
}

// Values implements [frameloop.Reporter].
func (s *Square) Values() map[string]float64 {
	return map[string]float64{"x": s.x.Value(), "y": s.y.Value(), "presses": float64(s.presses)}
}

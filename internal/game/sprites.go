package game

import (
	_ "embed"

	"github.com/frameloop/frameloop"
)

//go:embed star.png
var starFile []byte

var starColors = [...]uint32{0x2563eb, 0xf59e0b, 0xe11d48, 0x10b981, 0x8b5cf6}

// Sprites is Boxes with a turning, tinted star in the place of each box.
type Sprites struct {
	*Boxes
	stars [len(starColors)]frameloop.Image
}

// NewSprites returns as many sprites as the page asks for.
func NewSprites(env *frameloop.Env) *Sprites {
	s := &Sprites{Boxes: NewBoxes(env)}
	for i, color := range starColors {
		s.stars[i] = env.ImageFromBytes(starFile).Tinted(frameloop.RGB(color))
	}
	return s
}

// Draw implements [frameloop.Scene].
func (s *Sprites) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	const radiansPerUnit = 0.05 // so that each star rolls as it moves
	c.Clear(frameloop.White)
	for i := range s.boxes {
		x, y := s.boxes[i].x.At(f)+boxSize/2, s.boxes[i].y.At(f)+boxSize/2
		c.Sprite(s.stars[i%len(s.stars)], x, y, 1, 1, x*radiansPerUnit)
	}
}

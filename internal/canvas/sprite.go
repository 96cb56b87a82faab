package canvas

import (
	"math"

	"github.com/frameloop/frameloop/internal/canvas/images"
)

// A Sprite is an image, or a part of one, and how to draw it.
type Sprite struct {
	Image   *images.Image // nil draws nothing
	Region  Region        // if Cropped
	Style   Style
	Cropped bool
}

// Size returns that of the region, or of the whole image.
func (s *Sprite) Size() (width, height int) {
	switch {
	case s.Cropped:
		return int(s.Region.W), int(s.Region.H)
	case s.Image == nil:
		return 0, 0
	}
	return s.Image.Width, s.Image.Height
}

// Image draws a sprite to fill a rectangle.
func (l *List) Image(s *Sprite, x, y, w, h float64) {
	if l.local.misses(x, y, w, h) || !l.local.known && l.hidden(x, y, w, h) || s.Image == nil {
		return
	}
	if s.Image.Prepare != nil {
		s.Image.Prepare()
	}
	if l.pen.snap && l.pen.transform.axisAligned() {
		var turn Matrix
		turn, x, y, w, h = l.snap(x, y, w, h)
		l.sendPenWith(&turn)
	} else if l.penMoved {
		l.sendPen()
	}
	if s.Style != l.sent.style {
		l.sendStyle(s.Style)
	}
	if r := &s.Region; s.Cropped {
		l.words = append(l.words, float64(OpImageRegion), float64(s.Image.ID), float64(r.X), float64(r.Y), float64(r.W), float64(r.H), x, y, w, h)
	} else {
		l.words = append(l.words, float64(OpImage), float64(s.Image.ID), x, y, w, h)
	}
}

// Sprite draws a sprite about its centre, scaled from its own size and then turned.
// It leaves the sine and the cosine to the renderer, which is quicker at them.
func (l *List) Sprite(s *Sprite, x, y, scaleX, scaleY, radians float64) {
	width, height := s.Size()
	if l.pen.snap {
		l.spriteByTransform(s, x, y, scaleX, scaleY, radians)
		return
	}
	w, h := float64(width)*scaleX, float64(height)*scaleY
	side := math.Abs(w) + math.Abs(h) // of a square that holds it at any angle
	left, top := x-side/2, y-side/2
	if l.local.misses(left, top, side, side) || !l.local.known && l.hidden(left, top, side, side) || s.Image == nil || !finite(x+y+side+radians) {
		return
	}
	if s.Image.Prepare != nil {
		s.Image.Prepare()
	}
	if l.penMoved {
		l.sendPen()
	}
	if s.Style != l.sent.style {
		l.sendStyle(s.Style)
	}
	if r := &s.Region; s.Cropped {
		l.words = append(l.words, float64(OpSpriteRegion), float64(s.Image.ID), float64(r.X), float64(r.Y), float64(r.W), float64(r.H), x, y, w, h, radians)
	} else {
		l.words = append(l.words, float64(OpSprite), float64(s.Image.ID), x, y, w, h, radians)
	}
}

// spriteByTransform is for Snap, which needs to know where the edges fall.
func (l *List) spriteByTransform(s *Sprite, x, y, scaleX, scaleY, radians float64) {
	width, height := s.Size()
	w, h := float64(width)*scaleX, float64(height)*scaleY
	l.Save()
	l.Translate(x, y)
	l.Rotate(radians)
	l.Scale(math.Copysign(1, w), math.Copysign(1, h))
	l.Image(s, -w/2, -h/2, w, h)
	l.Restore()
}

// SpriteTransform reads the last five arguments of an OpSprite under a transform.
// It returns the transform under which that is a plain image about the origin, and its size.
func SpriteTransform(m Matrix, place []float64) (turned Matrix, w, h float64) {
	m.E, m.F = m.Apply(place[0], place[1])
	m.rotate(place[4])
	m.scale(math.Copysign(1, place[2]), math.Copysign(1, place[3]))
	return m, math.Abs(place[2]), math.Abs(place[3])
}

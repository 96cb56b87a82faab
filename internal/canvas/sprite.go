package canvas

import (
	"math"

	"github.com/frameloop/frameloop/internal/canvas/images"
)

// A Region is a rectangle of an image, in its pixels.
type Region struct{ X, Y, W, H int32 }

// A Sprite is an image, or a part of one, and how to draw it. It is copied at each use, so keep it small.
type Sprite struct {
	Image  *images.Image // nil draws nothing
	Region Region        // if the Style is Cropped
	Style  Style
}

// Size returns that of the region, or of the whole image.
func (s *Sprite) Size() (width, height int) {
	switch {
	case s.Style&Cropped != 0:
		return int(s.Region.W), int(s.Region.H)
	case s.Image == nil:
		return 0, 0
	}
	return s.Image.Width, s.Image.Height
}

// extent is Size, as the renderer has the image.
func (s *Sprite) extent() (width, height int) {
	if s.Style&Cropped != 0 {
		return s.Size()
	}
	return s.Image.Extent()
}

func (s *Sprite) prepare() {
	if s.Image.Prepare != nil {
		s.Image.Prepare()
	}
}

func (s *Sprite) appendSource(words []float64) []float64 {
	r := &s.Region
	return append(words, float64(s.Image.ID), float64(r.X), float64(r.Y), float64(r.W), float64(r.H), float64(s.Style>>flagShift))
}

// Image draws a sprite to fill a rectangle. A negative side moves the rectangle, and does not mirror it.
func (l *List) Image(s *Sprite, x, y, w, h float64) {
	m := &l.pen.transform
	if l.pen.snap && m.axisAligned() {
		var turn Matrix
		turn, x, y, w, h = l.snap(x, y, w, h)
		m = &turn
	}
	x, y, w, h = x+(w-math.Abs(w))/2, y+(h-math.Abs(h))/2, math.Abs(w), math.Abs(h)
	l.addQuad(s, m.A*x+m.C*y+m.E, m.B*x+m.D*y+m.F, m.A*w, m.B*w, m.C*h, m.D*h)
}

// Sprite draws a sprite about its centre, scaled from its own size and then turned.
func (l *List) Sprite(s *Sprite, x, y, scaleX, scaleY, radians float64) {
	width, height := s.Size()
	w, h := float64(width)*scaleX, float64(height)*scaleY
	if l.pen.snap {
		l.snappedSprite(s, x, y, w, h, radians)
		return
	}
	sin, cos := l.sincos(radians)
	m := &l.pen.transform
	rightX, rightY := (m.A*cos+m.C*sin)*w, (m.B*cos+m.D*sin)*w
	downX, downY := (m.C*cos-m.A*sin)*h, (m.D*cos-m.B*sin)*h
	x, y = m.Apply(x, y)
	l.addQuad(s, x-(rightX+downX)/2, y-(rightY+downY)/2, rightX, rightY, downX, downY)
}

func (l *List) snappedSprite(s *Sprite, x, y, w, h, radians float64) {
	l.Save()
	l.Translate(x, y)
	l.Rotate(radians)
	l.Scale(math.Copysign(1, w), math.Copysign(1, h))
	l.Image(s, -w/2, -h/2, w, h)
	l.Restore()
}

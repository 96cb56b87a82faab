package canvas

import (
	"math"

	"github.com/frameloop/frameloop/internal/canvas/images"
)

// A Region is a rectangle of an image, in its pixels.
type Region struct{ X, Y, W, H int32 }

// Everything is the Region of a whole image, whatever its size.
var Everything = Region{W: math.MaxInt32, H: math.MaxInt32}

// A Sprite is an image, or a part of one, and how to draw it.
type Sprite struct {
	Image       *images.Image // nil draws nothing
	Region      Region        // if Cropped
	Cropped     bool
	Pixelated   bool
	inverseTint Color // opaque white minus the tint, so that the zero value has no tint
}

// Tint multiplies the sprite's colours and its alpha by those of c.
func (s *Sprite) Tint(c Color) {
	times := func(inverse, by uint8) uint8 { return ^multiply(^inverse, by) }
	old := s.inverseTint
	s.inverseTint = Color{times(old.R, c.R), times(old.G, c.G), times(old.B, c.B), times(old.A, c.A)}
}

func multiply(a, b uint8) uint8 { return uint8((uint32(a)*uint32(b) + 127) / 255) }

// tint leaves out the alpha, which is applied as opacity.
func (s *Sprite) tint() Color {
	return Color{^s.inverseTint.R, ^s.inverseTint.G, ^s.inverseTint.B, 0xff}
}

var white = Color{0xff, 0xff, 0xff, 0xff}

// Image draws a sprite to fill a rectangle.
func (l *List) Image(s *Sprite, x, y, w, h float64) {
	if l.local.misses(x, y, w, h) || !l.local.known && l.hidden(x, y, w, h) || s.Image == nil {
		return
	}
	if s.Image.Prepare != nil {
		s.Image.Prepare()
	}
	transform := &l.pen.transform
	if l.pen.snap || s.inverseTint.A != 0 {
		if l.snaps() {
			var turn Matrix
			turn, x, y, w, h = l.snap(x, y, w, h)
			transform = &turn
		}
		l.sendPenWith(transform, l.pen.opacity*float64(^s.inverseTint.A)/0xff)
	} else if l.penMoved {
		l.sendPen()
	}
	if s.Pixelated != l.sent.pixelated {
		l.sendSmoothing(s.Pixelated)
	}

	r := s.Region
	switch {
	case s.tint() != white || s.Cropped && !s.Pixelated && !l.Verbatim && !transform.pixelForPixel(r, x, y, w, h):
		l.imageFromCopy(s, x, y, w, h)
	case s.Cropped:
		l.words = append(l.words, float64(OpImageRegion), float64(s.Image.ID), float64(r.X), float64(r.Y), float64(r.W), float64(r.H), x, y, w, h)
	default:
		l.words = append(l.words, float64(OpImage), float64(s.Image.ID), x, y, w, h)
	}
}

func (l *List) sendSmoothing(pixelated bool) {
	l.sent.pixelated = pixelated
	smooth := 1.0
	if pixelated {
		smooth = 0
	}
	l.words = append(l.words, float64(OpSmoothing), smooth)
}

// pixelForPixel reports whether each pixel of a region lands on exactly one of the target's, so that none is blended.
func (m *Matrix) pixelForPixel(r Region, x, y, w, h float64) bool {
	left, top := m.Apply(x, y)
	return m.B == 0 && m.C == 0 && math.Abs(m.A*w) == float64(r.W) && math.Abs(m.D*h) == float64(r.H) &&
		left == math.Floor(left) && top == math.Floor(top)
}

// imageFromCopy is for a tint, which a context cannot apply. It is also for a
// smoothed region, into which a context would blend the pixels around it.
func (l *List) imageFromCopy(s *Sprite, x, y, w, h float64) {
	r := Everything
	if s.Cropped {
		r = s.Region
		r = Region{min(r.X, r.X+r.W), min(r.Y, r.Y+r.H), max(r.W, -r.W), max(r.H, -r.H)} // as a context reads negative sizes
	}
	c := l.copyOf(s.Image, r, s.tint())
	if c == nil {
		return
	}
	if s.Cropped && c.part != r { // the rest lies outside the image
		scaleX, scaleY := math.Abs(w)/float64(r.W), math.Abs(h)/float64(r.H)
		x, y = min(x, x+w)+float64(c.part.X-r.X)*scaleX, min(y, y+h)+float64(c.part.Y-r.Y)*scaleY
		w, h = float64(c.part.W)*scaleX, float64(c.part.H)*scaleY
	}
	l.words = append(l.words, float64(OpImage), float64(c.id), x, y, w, h)
}

// Within returns the part of the region that lies inside an image, and false if there is none.
func (r Region) Within(width, height int) (Region, bool) {
	left, top := max(0, int(r.X)), max(0, int(r.Y))
	right, bottom := min(width, int(r.X)+int(r.W)), min(height, int(r.Y)+int(r.H))
	return Region{int32(left), int32(top), int32(right - left), int32(bottom - top)}, left < right && top < bottom
}

// TintPixels multiplies the colours of pixels that are four bytes each, and leaves their alpha.
func TintPixels(pixels []byte, tint Color) {
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		pixels[0], pixels[1], pixels[2] = multiply(pixels[0], tint.R), multiply(pixels[1], tint.G), multiply(pixels[2], tint.B)
	}
}

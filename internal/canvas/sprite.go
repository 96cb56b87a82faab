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
func (l *List) Image(s *Sprite, x, y, w, h float64) { l.addSprite(s, x, y, w, h, 0, false) }

// Sprite draws a sprite about its centre, scaled from its own size and then turned.
func (l *List) Sprite(s *Sprite, x, y, scaleX, scaleY, radians float64) {
	l.addSprite(s, x, y, scaleX, scaleY, radians, true)
}

// addSprite is Sprite if centred, and otherwise Image. A crowd calls it for each of its
// members, and calls are expensive in wasm, so it makes none for a sprite that is like an earlier one.
func (l *List) addSprite(s *Sprite, x, y, w, h, radians float64, centred bool) {
	m := &l.pen.transform
	if centred {
		width, height := s.Size()
		w, h = w*float64(width), h*float64(height)
		if l.pen.snap {
			l.snappedSprite(s, x, y, w, h, radians)
			return
		}
	} else {
		if l.pen.snap && m.axisAligned() {
			var turn Matrix
			turn, x, y, w, h = l.snap(x, y, w, h)
			m = &turn
		}
		if w < 0 {
			x, w = x+w, -w
		}
		if h < 0 {
			y, h = y+h, -h
		}
	}

	// Its top left corner and its two sides, in the target's pixels. Most sprites can be seen where their anchor is.
	anchorX, anchorY := m.Apply(x, y)
	rightX, rightY, downX, downY := m.A*w, m.B*w, m.C*h, m.D*h
	if radians != 0 {
		step, rest := l.sines.nearest(radians)
		sin, cos := step.plus(roughSincos(rest))
		rightX, rightY, downX, downY = rightX*cos+m.C*w*sin, rightY*cos+m.D*w*sin, downX*cos-m.A*h*sin, downY*cos-m.B*h*sin
	}
	if x, y = anchorX, anchorY; centred {
		x, y = x-(rightX+downX)*0.5, y-(rightY+downY)*0.5
	}
	if s.Image == nil {
		return
	}
	if v := &l.visible; !(math.Abs(anchorX-v.midX) <= v.halfWidth && math.Abs(anchorY-v.midY) <= v.halfHeight) {
		const half = 0.5 + roundingShare
		outsideX := math.Abs(x+(rightX+downX)*0.5-v.midX) - (math.Abs(rightX)+math.Abs(downX))*half
		outsideY := math.Abs(y+(rightY+downY)*0.5-v.midY) - (math.Abs(rightY)+math.Abs(downY))*half
		if !(outsideX <= v.halfWidth && outsideY <= v.halfHeight) && (!l.KeepsAll || !finite(outsideX+outsideY)) {
			return
		}
	}

	key := keyOf(s)
	at := key.hash()
	source := l.sources.at(at)
	for !source.holds(key) && source.key.image != 0 {
		at++
		source = l.sources.at(at)
	}
	across, down := rightX*rightX+rightY*rightY, downX*downX+downY*downY
	if source.key.image == 0 || !(across >= source.leastAcross && down >= source.leastDown && across+down <= nearPixels*nearPixels) {
		source = nil
	} else if n := len(l.words); l.sprites.end == n && n+instanceWords <= cap(l.words) {
		l.extend(&l.sprites).set(x, y, rightX, rightY, downX, downY, ^uint32(s.Style), l.look(source.number))
		return
	}
	l.addUnusual(s, source, x, y, rightX, rightY, downX, downY)
}

// addUnusual ends addSprite for a sprite that needs a new group, or whose source is not known.
func (l *List) addUnusual(s *Sprite, source *sourceSlot, x, y, rightX, rightY, downX, downY float64) {
	if source == nil {
		across, down := rightX*rightX+rightY*rightY, downX*downX+downY*downY
		if !(across+down <= nearPixels*nearPixels) || l.needsExact(s) {
			l.addExact(*s, x, y, rightX, rightY, downX, downY)
			return
		}
		source = l.sources.find(s, across, down)
	}
	l.makeRoomForInstance(&l.sprites, OpSprites)
	l.extend(&l.sprites).set(x, y, rightX, rightY, downX, downY, ^uint32(s.Style), l.look(source.number))
}

func (l *List) snappedSprite(s *Sprite, x, y, w, h, radians float64) {
	l.Save()
	l.Translate(x, y)
	l.Rotate(radians)
	l.Scale(math.Copysign(1, w), math.Copysign(1, h))
	l.Image(s, -w/2, -h/2, w, h)
	l.Restore()
}

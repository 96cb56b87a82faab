package canvas

import (
	"math"

	"github.com/frameloop/frameloop/internal/canvas/images"
)

// quadWords is how much of a list one quad takes: the X, Y, RightX, RightY, DownX and DownY of a [Quad],
// then its tint as 0xRRGGBB, and its opacity.
const quadWords = 8

// A Quad is one image of a list, as a [Reader] gives it. No transform or opacity of the list applies to it.
type Quad struct {
	Image  images.ImageID
	Region Region // if Cropped. It lies inside the image, unless the list is Verbatim
	Flags  Style

	// Its top left corner, and the vectors along its top and its left side, in the target's pixels.
	X, Y, RightX, RightY, DownX, DownY float64

	Tint    Color // opaque
	Opacity float64
}

func (q *Quad) readSource(args []float64) {
	q.Image, q.Flags = images.ImageID(args[0]), Style(args[5])<<flagShift
	q.Region = Region{int32(args[1]), int32(args[2]), int32(args[3]), int32(args[4])}
}

func (q *Quad) read(args, words []float64) {
	q.readSource(args)
	q.X, q.Y, q.RightX, q.RightY, q.DownX, q.DownY = words[0], words[1], words[2], words[3], words[4], words[5]
	q.Tint, q.Opacity = ColorOf(uint32(words[6])<<8|0xff), words[7]
}

// A quadGroup is the latest OpImages. A quad that shares all this with it, and comes straight after it, joins it.
type quadGroup struct {
	image   *images.Image
	region  Region
	state   Style // the flags, and the blend in the place of the tint
	countAt int
	end     int // the index after its last quad, or 0 for no group
	samePen int // how many of its quads have come since the pen last moved
}

// addQuad draws a sprite at a place in the target's pixels, unless that cannot be seen. A crowd calls it for each
// of its members, and calls and branches are expensive in wasm, so it does all that is usual by itself.
func (l *List) addQuad(s *Sprite, x, y, rightX, rightY, downX, downY float64) {
	const half = 0.5 + roundingShare
	v := &l.visible
	reachX, reachY := (math.Abs(rightX)+math.Abs(downX))*half, (math.Abs(rightY)+math.Abs(downY))*half
	outsideX, outsideY := math.Abs(x+(rightX+downX)/2-v.midX)-reachX, math.Abs(y+(rightY+downY)/2-v.midY)-reachY
	if !(outsideX <= v.halfWidth && outsideY <= v.halfHeight) && (!l.Verbatim || !finite(outsideX+outsideY)) {
		return
	}
	group, n := &l.quads, len(l.words)
	if group.end != n || group.image != s.Image || group.region != s.Region || group.state != s.Style&^tintBits|Style(l.pen.blend) {
		if s.Image == nil {
			return
		}
		if !s.plainRegion() && !l.Verbatim {
			l.addPart(*s, x, y, rightX, rightY, downX, downY)
			return
		}
		l.openQuads(s)
		n = len(l.words)
	}
	if cap(l.words)-n < quadWords {
		l.words = append(l.words, make([]float64, quadWords)...)
	}
	l.words, group.end = l.words[:n+quadWords], n+quadWords
	l.words[group.countAt]++
	tint := ^uint32(s.Style)
	q := (*[quadWords]float64)(l.words[n:])
	q[0], q[1], q[2], q[3], q[4], q[5] = x, y, rightX, rightY, downX, downY
	q[6], q[7] = float64(tint>>8), l.pen.opacity*(float64(tint&0xff)/0xff)
	group.samePen++
	if group.samePen == quadsBeforePacking {
		l.openPacked(s)
	}
}

// plainRegion reports whether the sprite is a whole image, or has a region of positive size that lies inside it.
func (s *Sprite) plainRegion() bool {
	r := s.Region
	width, height := s.Image.Extent()
	return s.Style&Cropped == 0 || min(r.X, r.Y) >= 0 && min(r.W, r.H) > 0 && int(r.X)+int(r.W) <= width && int(r.Y)+int(r.H) <= height
}

// addPart is addQuad for any other region. As for a 2D context, a negative size only moves it, and what lies outside the image is left out.
func (l *List) addPart(s Sprite, x, y, rightX, rightY, downX, downY float64) {
	width, height := s.Image.Extent()
	r := &s.Region
	left, across := crop(&r.X, &r.W, width)
	top, down := crop(&r.Y, &r.H, height)
	if r.W > 0 && r.H > 0 {
		l.addQuad(&s, x+left*rightX+top*downX, y+left*rightY+top*downY, across*rightX, across*rightY, down*downX, down*downY)
	}
}

// crop cuts a range down to what lies from 0 to limit. It returns the share of it that was cut off before, and the share that is left.
func crop(from, length *int32, limit int) (before, kept float64) {
	first, whole := int(*from)+min(0, int(*length)), max(int(*length), -int(*length))
	*from = int32(max(0, first))
	*length = int32(max(0, min(first+whole, limit)-int(*from)))
	return float64(int(*from)-first) / float64(whole), float64(*length) / float64(whole)
}

func (l *List) openQuads(s *Sprite) {
	if s.Image.Prepare != nil {
		s.Image.Prepare()
	}
	l.sendClipsAndBlend()
	l.words = append(s.appendSource(l.words, OpImages), 0)
	l.quads = quadGroup{image: s.Image, region: s.Region, state: s.Style&^tintBits | Style(l.pen.blend), countAt: len(l.words) - 1}
}

func (s *Sprite) appendSource(words []float64, op Op) []float64 {
	r := &s.Region
	return append(words, float64(op), float64(s.Image.ID), float64(r.X), float64(r.Y), float64(r.W), float64(r.H), float64(s.Style>>flagShift))
}

package canvas

import (
	"math"
	"unsafe"
)

// A large group of one sprite under one pen, as of particles, is packed so that the GPU can read it where it lies.
// That spares a sine and a cosine here, and a pass over the group in JavaScript: about half of its cost.

// quadsBeforePacking is how many of such a group are sent as quads. Each packed group is a draw call, so only a large one gains.
const quadsBeforePacking = 256

// A packedSprite has its centre in the target's pixels, and its size in the pen's units.
type packedSprite struct {
	x, y, width, height, radians float32
	tint                         uint32
}

const packedWords = int(unsafe.Sizeof(packedSprite{}) / 8)

// set writes field by field, as the compiler would build a literal on the stack and then copy it.
func (p *packedSprite) set(x, y, width, height, radians float64, style Style) {
	p.x, p.y, p.width, p.height = float32(x), float32(y), float32(width), float32(height)
	p.radians, p.tint = float32(radians), ^uint32(style)
}

// A packedGroup is the latest OpSprites. Moving the pen ends it.
// Its methods, and nextPacked, are short enough to be inlined.
type packedGroup struct {
	sprite        Sprite // with no tint
	width, height float64

	// In the pen's units. A smaller sprite needs a halved copy, and a larger one more than a float32.
	leastWidth, leastHeight, mostSize float64

	countAt int
	end     int // the index after its last sprite, or 0 for no group
}

// holds reports whether the group is of this sprite, in any tint.
func (g *packedGroup) holds(s *Sprite) bool {
	return g.sprite.Image == s.Image && g.sprite.Region == s.Region && g.sprite.Style == s.Style&^tintBits
}

// fits reports whether the sprite can be packed at a size, which is not negative.
func (g *packedGroup) fits(width, height float64) bool {
	return width >= g.leastWidth && height >= g.leastHeight && width+height <= g.mostSize
}

// nextPacked adds a sprite to the group, for the caller to fill.
func (l *List) nextPacked() *packedSprite {
	l.words = append(l.words, 0, 0, 0)
	l.words[l.packed.countAt]++
	l.packed.end = len(l.words)
	return (*packedSprite)(unsafe.Pointer(&l.words[len(l.words)-packedWords]))
}

// openPacked lets the sprites that follow a group of quads be packed, if the pen neither turns nor snaps.
func (l *List) openPacked(s *Sprite) {
	const mostPixels = 1 << 16
	l.hidden(0, 0, 0, 0) // works out the local view, where it can
	if !l.local.known || l.pen.snap {
		return
	}
	m := &l.pen.transform
	l.words = append(s.appendSource(l.words, OpSprites), m.A, m.D, l.pen.opacity, 0)
	width, height := s.Size()
	leastScale := 0.5 / min(math.Abs(m.A), math.Abs(m.D))
	l.packed = packedGroup{
		sprite: Sprite{s.Image, s.Region, s.Style &^ tintBits}, width: float64(width), height: float64(height),
		leastWidth: leastScale * float64(width), leastHeight: leastScale * float64(height), mostSize: mostPixels / (math.Abs(m.A) + math.Abs(m.D)),
		countAt: len(l.words) - 1, end: len(l.words),
	}
}

func (q *Quad) unpack(args, words []float64) {
	q.readSource(args)
	p := (*packedSprite)(unsafe.Pointer(&words[0]))
	scaleX, scaleY := args[6], args[7]
	sin, cos := math.Sincos(float64(p.radians))
	q.RightX, q.RightY = scaleX*cos*float64(p.width), scaleY*sin*float64(p.width)
	q.DownX, q.DownY = -scaleX*sin*float64(p.height), scaleY*cos*float64(p.height)
	q.X, q.Y = float64(p.x)-(q.RightX+q.DownX)/2, float64(p.y)-(q.RightY+q.DownY)/2
	q.Tint, q.Opacity = ColorOf(p.tint|0xff), args[8]*float64(p.tint&0xff)/0xff
}

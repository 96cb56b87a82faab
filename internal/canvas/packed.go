package canvas

import (
	"math"
	"unsafe"
)

// A long run of one sprite, as of particles, is packed so that the GPU can read it where it lies.
// That spares a sine and a cosine here, and a pass over the run in JavaScript: about half of its cost.

// quadsBeforePacking is how many of a run are sent as quads. Each packed run is a draw call, so only a long one gains.
const quadsBeforePacking = 256

// A packedSprite is in the pen's units, with x and y from the middle of what can be seen.
type packedSprite struct {
	x, y, width, height, radians float32
	tint                         uint32
}

const packedWords = int(unsafe.Sizeof(packedSprite{}) / 8)

// A packedRun is the latest OpSprites.
type packedRun struct {
	sprite                Sprite // with no tint
	width, height         float64
	leastScale, mostScale float64 // a smaller sprite needs a halved copy, and a larger one more than a float32
	countAt               int
	end                   int // the index after its last sprite, or 0 for no run
}

// Sprite draws a sprite about its centre, scaled from its own size and then turned.
func (l *List) Sprite(s *Sprite, x, y, scaleX, scaleY, radians float64) {
	run, n := &l.packed, len(l.words)
	sizeX, sizeY := math.Abs(scaleX), math.Abs(scaleY)
	if run.end != n || run.sprite.Image != s.Image || run.sprite.Region != s.Region || run.sprite.Style != s.Style&^tintBits ||
		!(sizeX >= run.leastScale && sizeY >= run.leastScale && sizeX+sizeY <= run.mostScale) {
		l.spriteQuad(s, x, y, scaleX, scaleY, radians)
		return
	}
	radians -= 2 * math.Pi * math.RoundToEven(radians*(1/(2*math.Pi))) // a GPU's sine is good only near 0
	view := &l.local
	x, y = x-view.midX, y-view.midY
	reach := (run.width*sizeX+run.height*sizeY)/2 + 0*radians // NaN, if the angle is not finite
	if !(math.Abs(x) <= view.halfWidth+reach && math.Abs(y) <= view.halfHeight+reach) {
		return
	}
	if cap(l.words)-n < packedWords {
		l.words = append(l.words, make([]float64, packedWords)...)
	}
	l.words, run.end = l.words[:n+packedWords], n+packedWords
	l.words[run.countAt]++
	p := (*packedSprite)(unsafe.Pointer(&l.words[n]))
	p.x, p.y, p.width, p.height = float32(x), float32(y), float32(run.width*scaleX), float32(run.height*scaleY)
	p.radians, p.tint = float32(radians), ^uint32(s.Style)
}

// openPacked lets the sprites that follow a run of quads be packed, if the pen does not turn and the region is plain.
func (l *List) openPacked(s *Sprite) {
	const mostPixels = 1 << 16
	l.hidden(0, 0, 0, 0) // works out the local view, where it can
	width, height := s.Size()
	if !l.local.known || !s.plainRegion() {
		return
	}
	m := &l.pen.transform
	l.words = append(s.appendSource(l.words, OpSprites), m.A, m.D, l.visible.midX, l.visible.midY, l.pen.opacity, 0)
	l.packed = packedRun{
		sprite: Sprite{s.Image, s.Region, s.Style &^ tintBits}, width: float64(width), height: float64(height),
		leastScale: 0.5 / min(math.Abs(m.A), math.Abs(m.D)), mostScale: mostPixels / (math.Abs(m.A) + math.Abs(m.D)) / float64(width+height),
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
	q.X, q.Y = args[8]+scaleX*float64(p.x)-(q.RightX+q.DownX)/2, args[9]+scaleY*float64(p.y)-(q.RightY+q.DownY)/2
	q.Tint, q.Opacity = ColorOf(p.tint|0xff), args[10]*float64(p.tint&0xff)/0xff
}

package canvas

import (
	"unsafe"

	"github.com/frameloop/frameloop/internal/canvas/images"
)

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

// An instance is one image of an OpSprites, in the form that the GPU reads. See web/src/render/program.ts.
type instance struct {
	x, y, rightX, rightY, downX, downY float32

	tint uint32 // 0xRRGGBBAA
	look uint32 // the number of its source, shifted left by sourceShift, and the pen's opacity out of fullOpacity
}

const (
	instanceWords = int(unsafe.Sizeof(instance{}) / 8)

	sourceShift = 12
	fullOpacity = 1<<sourceShift - 1

	// nearPixels is how far an instance may reach. Within it, a float32 is right to a sixteenth of a pixel.
	nearPixels = 1 << 20
	// maxSourceSide is the longest side of an image that an instance may show. Some GPUs take no larger one, and it would keep its whole group off them.
	maxSourceSide = 4096
)

func (q *Quad) readSource(words []float64) {
	q.Image, q.Flags = images.ImageID(words[0]), Style(words[5])<<flagShift
	q.Region = Region{int32(words[1]), int32(words[2]), int32(words[3]), int32(words[4])}
}

// readExact reads the arguments of an OpImage.
func (q *Quad) readExact(args []float64) {
	q.readSource(args)
	q.X, q.Y, q.RightX, q.RightY, q.DownX, q.DownY = args[6], args[7], args[8], args[9], args[10], args[11]
	q.Tint, q.Opacity = ColorOf(uint32(args[12])<<8|0xff), args[13]
}

func (q *Quad) readInstance(words, sources []float64) {
	p := (*instance)(unsafe.Pointer(&words[0]))
	q.readSource(sources[sourceWords*int(p.look>>sourceShift):])
	q.X, q.Y = float64(p.x), float64(p.y)
	q.RightX, q.RightY, q.DownX, q.DownY = float64(p.rightX), float64(p.rightY), float64(p.downX), float64(p.downY)
	q.Tint, q.Opacity = ColorOf(p.tint|0xff), float64(p.look&fullOpacity)/fullOpacity*float64(p.tint&0xff)/0xff
}

// A group is the latest OpSprites or OpRepeats. An instance that comes straight after it joins it, unless the blend or the clip has changed.
type group struct {
	countAt int
	end     int // the index after its last instance, or 0 for no group
}

// makeRoomForInstance sees that the list ends in a group and has the capacity for one more.
func (l *List) makeRoomForInstance(g *group, op Op) {
	if g.end != len(l.words) {
		l.endGroups()
		l.sendClipsAndBlend()
		l.words = append(l.words, float64(op), 0)
		g.countAt = len(l.words) - 1
	}
	l.words = append(l.words, 0, 0, 0, 0)[:len(l.words)]
}

// extend adds an instance to a group that has room for it.
func (l *List) extend(g *group) *instance {
	n := len(l.words)
	l.words, g.end = l.words[:n+instanceWords], n+instanceWords
	return (*instance)(unsafe.Pointer(&l.words[n]))
}

func (l *List) look(source uint32) uint32 { return source<<sourceShift | uint32(l.pen.roundedOpacity) }

func (p *instance) set(x, y, rightX, rightY, downX, downY float64, tint, look uint32) {
	p.x, p.y, p.rightX, p.rightY, p.downX, p.downY = float32(x), float32(y), float32(rightX), float32(rightY), float32(downX), float32(downY)
	p.tint, p.look = tint, look
}

// endGroups gives the latest group its count. No more instances join it.
func (l *List) endGroups() {
	l.sprites.close(l.words)
	l.repeats.close(l.words)
}

func (g *group) close(words []float64) {
	if g.end != 0 {
		words[g.countAt], g.end = float64((g.end-g.countAt)/instanceWords), 0
	}
}

// needsExact reports whether no instance can show the sprite, wherever it is drawn.
func (l *List) needsExact(s *Sprite) bool {
	r := s.Region
	width, height := s.Image.Extent()
	inside := s.Style&Cropped == 0 || min(r.X, r.Y) >= 0 && min(r.W, r.H) > 0 && int(r.X)+int(r.W) <= width && int(r.Y)+int(r.H) <= height
	return l.Verbatim || !inside || max(width, height) > maxSourceSide || l.sources.full()
}

// addExact draws a sprite at a place in the target's pixels, with no rounding.
// As for a 2D context, a region of negative size only moves, and what lies outside the image is left out.
func (l *List) addExact(s Sprite, x, y, rightX, rightY, downX, downY float64) {
	if !finite(x + y + rightX + rightY + downX + downY) {
		return
	}
	if r := &s.Region; s.Style&Cropped != 0 && !l.Verbatim {
		width, height := s.Image.Extent()
		left, across := crop(&r.X, &r.W, width)
		top, down := crop(&r.Y, &r.H, height)
		if r.W == 0 || r.H == 0 {
			return
		}
		x, y = x+left*rightX+top*downX, y+left*rightY+top*downY
		rightX, rightY, downX, downY = across*rightX, across*rightY, down*downX, down*downY
	}
	s.prepare()
	l.sendClipsAndBlend()
	tint := ^uint32(s.Style)
	l.words = append(s.appendSource(append(l.words, float64(OpImage))),
		x, y, rightX, rightY, downX, downY, float64(tint>>8), l.pen.opacity*(float64(tint&0xff)/0xff))
}

// crop cuts a range down to what lies from 0 to limit. It returns the share of it that was cut off before, and the share that is left.
func crop(from, length *int32, limit int) (before, kept float64) {
	first, whole := int(*from)+min(0, int(*length)), max(int(*length), -int(*length))
	*from = int32(max(0, first))
	*length = int32(max(0, min(first+whole, limit)-int(*from)))
	return float64(int(*from)-first) / float64(whole), float64(*length) / float64(whole)
}

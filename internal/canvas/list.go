// Package canvas records a frame's drawing as a flat list of numbers, and has
// a renderer play such lists.
//
// A call from Go to JavaScript costs more than drawing a shape, so a frame
// crosses once, as one list. The list keeps the transform and the like on the Go
// side, and sends only the state that differs, just before a shape needs it. It
// leaves out shapes that cannot be seen, and does not play a frame that equals the last.
package canvas

import (
	"math"

	"github.com/frameloop/frameloop/internal/canvas/images"
)

// A Color is not premultiplied.
type Color struct{ R, G, B, A uint8 }

// ColorOf reads 0xRRGGBBAA, which is how a list holds a colour.
func ColorOf(word uint32) Color {
	return Color{R: uint8(word >> 24), G: uint8(word >> 16), B: uint8(word >> 8), A: uint8(word)}
}

func (c Color) word() uint32 { return uint32(c.R)<<24 | uint32(c.G)<<16 | uint32(c.B)<<8 | uint32(c.A) }

// A Target shows draw lists. It starts each with a 2D context's default
// transform, opacity, blending and smoothing; the list sets all else before using it.
type Target interface {
	Play(words []float64)
	// Measure returns the width of text in a CSS font.
	Measure(font, text string) float64
}

// A Renderer is the Target that the visitor sees. It also holds the images, which its offscreen canvases share.
type Renderer interface {
	Target
	images.Decoder
	// Choose sets when the GPU draws, by one of the words of the option renderer.
	Choose(renderer string)
	// GPUShapes returns how many shapes of the latest picture the GPU drew.
	GPUShapes() int
	// NewOffscreen makes a new, transparent image that can be drawn on.
	NewOffscreen(id images.ImageID, width, height int) Offscreen
}

// An Offscreen is an image that can be drawn on.
type Offscreen interface {
	Target
	// Put replaces every pixel: four bytes each, not premultiplied, in rows from the top.
	Put(pixels []byte)
}

// A List records one frame at a time. It reuses its memory, so a steady frame allocates nothing.
type List struct {
	*Screen
	target  Target
	words   []float64
	rects   rectGroup
	sprites group // of OpSprites
	repeats group // of OpRepeats
	sources sourceTable
	number  int // tells this recording from all others of its Screen

	pen      pen
	saved    []pen
	penMoved bool // pen may differ from what was sent
	sent     sentState
	clipping

	widths  widthTable // by font and text
	scratch []byte

	paintedIn int // the frame of the latest Paint
}

// A Screen is what the list of a renderer shares with the lists of its offscreen canvases.
type Screen struct {
	Renderer Renderer
	Images   *images.Cache
	// These two are for tests. KeepsAll has the lists pass on also what changes no pixel.
	// Verbatim has them pass on each shape as it was given, and not in a form that suits a renderer.
	KeepsAll, Verbatim bool

	frames int // how many have begun
	lists  int // how many have been recorded, with those of offscreen canvases
	epoch  int // see Epoch

	shown         []float64 // the list that the renderer last played
	width, height int       // and at what size
	stale         bool      // the same list would no longer give the same pixels

	sines      sineTable
	figures    figureTable
	fonts      recentFonts
	namesFonts bool // see NamesFonts
}

// NewList returns an empty list for the renderer.
func NewList(r Renderer) *List {
	s := &Screen{Renderer: r, Images: images.NewCache(r)}
	s.sines.fill()
	return &List{Screen: s, target: r}
}

// NewList returns an empty list for one of the renderer's offscreen canvases.
func (s *Screen) NewList(offscreen Offscreen) *List { return &List{Screen: s, target: offscreen} }

// Frame returns the number of the frame that is being recorded, from 1.
func (s *Screen) Frame() int { return s.frames }

// Epoch changes whenever what was drawn before, also on offscreen canvases, may have to be drawn again.
func (s *Screen) Epoch() int { return s.epoch }

// Repaint has the next frame played even if it equals the last, as an image in it has changed.
func (s *Screen) Repaint() { s.stale = true }

// Begin starts a transparent frame of so many pixels. A unit is a pixel.
func (l *List) Begin(width, height int) {
	l.frames++
	if width != l.width || height != l.height {
		l.width, l.height, l.stale = width, height, true
	}
	l.start(width, height)
}

// Play shows the frame, unless the renderer shows it already.
func (l *List) Play() {
	l.finish()
	if l.stale || l.KeepsAll || !sameBits(l.words, l.shown) {
		l.stale = false
		l.target.Play(l.words)
		l.words, l.shown = l.shown, l.words
	}
}

// maxKeptWords bounds the memory that Paint keeps for its next call, unless it is called in frame after frame.
// Most offscreen canvases are painted only once.
const maxKeptWords = 1 << 14

// Paint replaces an offscreen canvas's picture with what draw puts in the list. A unit is a pixel.
func (l *List) Paint(width, height int, draw func()) {
	again := l.paintedIn > 0 && l.frames-l.paintedIn <= 2
	l.paintedIn = l.frames
	l.start(width, height)
	draw()
	l.finish()
	l.target.Play(l.words)
	if !again && cap(l.words) > maxKeptWords {
		l.words, l.sources = nil, sourceTable{}
	}
}

// Forget has the next frame played, and every layer and cached text drawn again. Call it when a frame
// was not played, the context was lost, an image has arrived or a font has changed.
func (l *List) Forget() {
	l.ForgetText()
	l.epoch++
	l.stale = true
}

// ForgetText drops what is known of the target's fonts.
func (l *List) ForgetText() { l.widths.clear() }

// finish ends the operations, and adds what follows them: the sources, the index at which those begin, and the epoch.
func (l *List) finish() {
	l.endGroups()
	l.unclipTo(0)
	end := len(l.words)
	l.words = append(append(l.words, l.sources.words...), float64(end), float64(l.epoch))
}

func (l *List) start(width, height int) {
	l.words, l.sprites, l.repeats = append(l.words[:0], float64(OpClear), 0), group{}, group{}
	l.sources.reset()
	l.lists++
	l.number = l.lists
	l.sent = sentState{transform: Identity, opacity: 1, fill: -1, stroke: -1, align: -1}
	l.startClipping(width, height)
	l.Rebase(1, 1)
}

func sameBits(a, b []float64) bool {
	if len(a) != len(b) {
		return false
	}
	for i, word := range a {
		if math.Float64bits(word) != math.Float64bits(b[i]) { // so that NaN equals itself
			return false
		}
	}
	return true
}

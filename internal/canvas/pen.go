package canvas

import "math"

// A pen is the state that Save and Restore cover.
type pen struct {
	transform Matrix
	opacity   float64
	clips     int32 // how many of the list's clips apply
	blend     uint8 // an index into Blends
	snap      bool

	roundedOpacity uint16 // out of fullOpacity
}

// sentState is what the target's context is set to. A value that no state can have, such as a fill of -1, means unknown.
type sentState struct {
	transform       Matrix
	opacity         float64
	blend           uint8
	fill, stroke    int64
	lineWidth       float64
	font            Font
	fontHash        hash
	align, baseline int
}

// Rebase returns to a plain pen, forgets all that was saved, and sets a new unit.
func (l *List) Rebase(scaleX, scaleY float64) {
	l.pen, l.saved = pen{transform: Matrix{A: scaleX, D: scaleY}, opacity: 1, roundedOpacity: fullOpacity}, l.saved[:0]
	l.movePen()
	l.dropClips()
}

// BeginOverlay is Rebase for the last part of a frame, which is no part of the scene.
func (l *List) BeginOverlay(scaleX, scaleY float64) {
	l.Rebase(scaleX, scaleY)
	l.unclipTo(0)
	l.words = append(l.words, float64(OpOverlay))
}

// Save remembers the pen.
func (l *List) Save() { l.saved = append(l.saved, l.pen) }

// Restore returns to the matching Save, if there is one.
func (l *List) Restore() {
	n := len(l.saved) - 1
	if n < 0 {
		return
	}
	if l.saved[n].blend != l.pen.blend {
		l.endGroups()
	}
	l.pen, l.saved = l.saved[n], l.saved[:n]
	l.movePen()
	if len(l.clips) > int(l.pen.clips) {
		l.dropClips()
	}
}

// Translate moves the origin.
func (l *List) Translate(x, y float64) {
	m := &l.pen.transform
	m.E, m.F = m.Apply(x, y)
	l.movePen()
}

// Rotate turns the axes clockwise.
func (l *List) Rotate(radians float64) {
	step, rest := l.sines.nearest(radians) // as sincos does, which is a call
	sin, cos := step.plus(smallSincos(rest))
	m := &l.pen.transform
	m.A, m.B, m.C, m.D = m.A*cos+m.C*sin, m.B*cos+m.D*sin, m.C*cos-m.A*sin, m.D*cos-m.B*sin
	l.movePen()
}

// Scale stretches the axes.
func (l *List) Scale(x, y float64) {
	m := &l.pen.transform
	m.A, m.B, m.C, m.D = m.A*x, m.B*x, m.C*y, m.D*y
	l.movePen()
}

// Fade multiplies the opacity by a factor from 0 to 1.
func (l *List) Fade(opacity float64) {
	if !(opacity > 0) {
		opacity = 0
	}
	l.pen.opacity *= min(opacity, 1)
	l.pen.roundedOpacity = uint16(l.pen.opacity*fullOpacity + 0.5)
	l.movePen()
}

// Blend sets how what follows mixes with what is there, by an index into Blends.
func (l *List) Blend(mode uint8) {
	l.pen.blend = mode
	l.endGroups()
	l.movePen()
}

// Snap sets whether the edges of axis-aligned rectangles and images fall on whole pixels.
func (l *List) Snap(on bool) {
	l.pen.snap = on
	l.movePen()
}

func (l *List) movePen() {
	l.penMoved, l.local.known = true, false
	l.rects.next = 0
}

// forgetSentPen is for an operation that sets the target's state by itself.
func (l *List) forgetSentPen() {
	s := &l.sent
	s.transform.E, s.opacity, s.fill, s.stroke, s.lineWidth = math.NaN(), -1, -1, -1, -1
	l.penMoved = true
}

func (l *List) sendPen() {
	l.sendPenWith(&l.pen.transform)
	l.penMoved = false
}

// sendPenWith is sendPen for one shape that needs another transform.
func (l *List) sendPenWith(m *Matrix) {
	l.penMoved = true
	l.sendClipsAndBlend()
	l.sendTransform(m)
	if l.pen.opacity != l.sent.opacity {
		l.sent.opacity = l.pen.opacity
		l.words = append(l.words, float64(OpOpacity), l.pen.opacity)
	}
}

func (l *List) sendClipsAndBlend() {
	if len(l.sentClips) < len(l.clips) {
		l.sendClips()
	}
	if l.pen.blend != l.sent.blend {
		l.sent.blend = l.pen.blend
		l.words = append(l.words, float64(OpBlend), float64(l.pen.blend))
	}
}

func (l *List) sendTransform(m *Matrix) {
	if m.E == l.sent.transform.E && *m == l.sent.transform { // comparing all of it is a call
		return
	}
	l.sent.transform = *m
	if !finite(m.A + m.B + m.C + m.D + m.E + m.F) {
		m = new(Matrix) // a context ignores NaN and infinity, and would draw with the transform before
	}
	l.words = append(l.words, float64(OpTransform), m.A, m.B, m.C, m.D, m.E, m.F)
}

func finite(n float64) bool { return n*0 == 0 }

func (l *List) prepareFill(c Color) {
	if l.penMoved {
		l.sendPen()
	}
	l.sendFill(c)
}

func (l *List) sendFill(c Color) {
	if int64(c.word()) != l.sent.fill {
		l.sent.fill = int64(c.word())
		l.words = append(l.words, float64(OpFillColor), float64(c.word()))
	}
}

func (l *List) prepareStroke(width float64, c Color) {
	l.sendPen()
	l.sendStroke(width, c)
}

func (l *List) sendStroke(width float64, c Color) {
	if int64(c.word()) != l.sent.stroke {
		l.sent.stroke = int64(c.word())
		l.words = append(l.words, float64(OpStrokeColor), float64(c.word()))
	}
	if width != l.sent.lineWidth {
		l.sent.lineWidth = width
		l.words = append(l.words, float64(OpLineWidth), width)
	}
}

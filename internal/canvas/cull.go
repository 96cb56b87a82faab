package canvas

import "math"

const (
	// marginPixels covers anti-aliasing, hairlines and snapping, which each reach less than a pixel past a shape.
	marginPixels = 2
	// roundingShare covers the browser's float32 arithmetic, as a share of the numbers in it.
	roundingShare = 1.0 / (1 << 20)
)

// A box is an axis-aligned rectangle, in the form that is quickest to test against.
type box struct{ midX, midY, halfWidth, halfHeight float64 }

// everywhere is a box that no rectangle lies outside.
var everywhere = box{halfWidth: math.MaxFloat64, halfHeight: math.MaxFloat64}

// misses reports whether a rectangle lies outside the box. It is short enough to be inlined.
func (b *box) misses(x, y, w, h float64) bool {
	const half = 0.5 + roundingShare
	return math.Abs(x+w/2-b.midX) > b.halfWidth+math.Abs(w)*half || math.Abs(y+h/2-b.midY) > b.halfHeight+math.Abs(h)*half
}

// A localView is what can be seen, in the pen's own units. A map asks about tens of
// thousands of tiles under one pen, and this answers each with no call and no transform.
type localView struct {
	box
	known bool // if not, the box is everywhere, and the caller must ask hidden
}

// hidden reports whether nothing inside a rectangle can be seen. If any number is NaN, it says no.
// Where it can, it also works out the localView for the shapes that follow.
func (l *List) hidden(x, y, w, h float64) bool {
	m, v := &l.pen.transform, &l.visible
	switch {
	case l.Verbatim:
		return false
	case m.B != 0 || m.C != 0:
		b := m.around(x, y, w, h)
		return v.misses(b.midX-b.halfWidth, b.midY-b.halfHeight, 2*b.halfWidth, 2*b.halfHeight)
	case !l.local.known:
		rounding := (math.Abs(m.E) + math.Abs(m.F)) * roundingShare
		l.local = localView{known: true, box: box{
			midX: (v.midX - m.E) / m.A, halfWidth: (v.halfWidth + rounding) / math.Abs(m.A),
			midY: (v.midY - m.F) / m.D, halfHeight: (v.halfHeight + rounding) / math.Abs(m.D),
		}}
	}
	return l.local.misses(x, y, w, h)
}

// around returns a box that holds a rectangle once it is transformed, however the browser rounds.
func (m *Matrix) around(x, y, w, h float64) box {
	w, h = w/2, h/2
	x, y = x+w, y+h
	halfWidth, halfHeight := math.Abs(m.A*w)+math.Abs(m.C*h), math.Abs(m.B*w)+math.Abs(m.D*h)
	rounding := (math.Abs(m.E) + math.Abs(m.F) + halfWidth + halfHeight) * roundingShare
	return box{m.A*x + m.C*y + m.E, m.B*x + m.D*y + m.F, halfWidth + rounding, halfHeight + rounding}
}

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

// misses reports whether a rectangle lies outside the box. It is short enough to be inlined.
func (b *box) misses(x, y, w, h float64) bool {
	const half = 0.5 + roundingShare
	return math.Abs(x+w/2-b.midX) > b.halfWidth+math.Abs(w)*half || math.Abs(y+h/2-b.midY) > b.halfHeight+math.Abs(h)*half
}

// holds reports whether a point lies in the box.
func (b *box) holds(x, y float64) bool {
	return math.Abs(x-b.midX) <= b.halfWidth && math.Abs(y-b.midY) <= b.halfHeight
}

// A localView is what can be seen, in the pen's own units. A scene may draw tens of
// thousands of rectangles under one pen, and this answers each with no call and no transform.
type localView struct {
	box
	known bool // if not, the caller must ask hidden
}

// hidden reports whether nothing inside a rectangle can be seen. If any number is NaN, it says no.
// Where it can, it also works out the localView for the shapes that follow.
func (l *List) hidden(x, y, w, h float64) bool {
	m, v := &l.pen.transform, &l.visible
	switch {
	case l.KeepsAll:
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

// vastUnits is the size from which a rectangle or a line is trimmed to what can be seen. In a
// renderer's float32, its far edges would make its near ones inexact, and keep it off the GPU.
const vastUnits = 1e5

// trimRect cuts a vast rectangle down to the target and a margin around it, under any transform. All are in the pen's units.
func (l *List) trimRect(x, y, w, h, margin float64) (_, _, _, _ float64) {
	m, v := &l.pen.transform, &l.whole
	if l.Verbatim || math.Abs(w)*(math.Abs(m.A)+math.Abs(m.B))+math.Abs(h)*(math.Abs(m.C)+math.Abs(m.D)) <= vastUnits {
		return x, y, w, h
	}
	midX, midY := m.unapply(v.midX, v.midY)
	area := math.Abs(m.A*m.D - m.B*m.C)
	halfWidth := (math.Abs(m.D)*v.halfWidth+math.Abs(m.C)*v.halfHeight)/area + margin
	halfHeight := (math.Abs(m.B)*v.halfWidth+math.Abs(m.A)*v.halfHeight)/area + margin
	if finite(midX + midY + halfWidth + halfHeight) {
		x, w = trimRange(x, w, midX, halfWidth)
		y, h = trimRange(y, h, midY, halfHeight)
	}
	return x, y, w, h
}

// trimRange cuts off the ends of a range that lie outside another. One that is not finite is left to draw nothing.
func trimRange(from, length, mid, half float64) (float64, float64) {
	if !finite(from + length) {
		return from, length
	}
	first, last := max(mid-half, min(from, mid+half)), max(mid-half, min(from+length, mid+half))
	return first, last - first
}

// trimLine cuts off the ends of a line that lie far outside the box.
func (b *box) trimLine(x1, y1, x2, y2 float64) (_, _, _, _ float64) {
	length := math.Sqrt((x2-x1)*(x2-x1) + (y2-y1)*(y2-y1))
	alongX, alongY := (x2-x1)/length, (y2-y1)/length
	from, length := trimRange(0, length, (b.midX-x1)*alongX+(b.midY-y1)*alongY, b.halfWidth+b.halfHeight)
	return x1 + from*alongX, y1 + from*alongY, x1 + (from+length)*alongX, y1 + (from+length)*alongY
}

package canvas

import "math"

// snaps reports whether Snap applies to a rectangle drawn now.
func (l *List) snaps() bool { return l.pen.snap && l.pen.transform.axisAligned() }

// axisAligned reports whether the transform keeps the sides of a rectangle horizontal and vertical.
func (m *Matrix) axisAligned() bool {
	const tolerance = 1e-9 // a quarter turn is not exact
	straight, crossed := math.Abs(m.A)+math.Abs(m.D), math.Abs(m.B)+math.Abs(m.C)
	return crossed < tolerance*straight || straight < tolerance*crossed
}

// snap returns a rectangle in whole pixels, and the transform to draw it with. That only mirrors
// and turns as the pen does: to scale as well would bring back the browser's rounding.
func (l *List) snap(x, y, w, h float64) (turn Matrix, left, top, width, height float64) {
	m := &l.pen.transform
	if math.Abs(m.A)+math.Abs(m.D) > math.Abs(m.B)+math.Abs(m.C) {
		turn.A, turn.D = math.Copysign(1, m.A), math.Copysign(1, m.D)
	} else {
		turn.B, turn.C = math.Copysign(1, m.B), math.Copysign(1, m.C)
	}
	x1, y1 := m.Apply(x, y)
	x2, y2 := m.Apply(x+w, y+h)
	x1, x2 = snapRange(x1, x2)
	y1, y2 = snapRange(y1, y2)

	back := Matrix{A: turn.A, B: turn.C, C: turn.B, D: turn.D}
	x1, y1 = back.Apply(x1, y1)
	x2, y2 = back.Apply(x2, y2)
	return turn, min(x1, x2), min(y1, y2), math.Abs(x2 - x1), math.Abs(y2 - y1)
}

// half is a little over a half, so that the edges of two neighbours round alike when arithmetic leaves them slightly apart.
const half = 0.5 + 1e-6

// snapPoint moves a point to the nearest corner of a pixel. It stays in the pen's units.
func (l *List) snapPoint(x, y float64) (float64, float64) {
	m := &l.pen.transform
	pixelX, pixelY := m.Apply(x, y)
	dx, dy := math.Floor(pixelX+half)-pixelX, math.Floor(pixelY+half)-pixelY
	area := m.A*m.D - m.B*m.C
	return x + (m.D*dx-m.C*dy)/area, y + (m.A*dy-m.B*dx)/area
}

// snapRange rounds both ends, and keeps a pixel of a range that would vanish.
func snapRange(a, b float64) (from, to float64) {
	if a > b {
		a, b = b, a
	}
	from, to = math.Floor(a+half), math.Floor(b+half)
	if from == to && math.Abs(a-b) > 1e-6 {
		from = math.Floor((a + b) / 2)
		to = from + 1
	}
	return from, to
}

// pixelsPerUnit is the transform's mean scale.
func (m *Matrix) pixelsPerUnit() float64 { return math.Sqrt(math.Abs(m.A*m.D - m.B*m.C)) }

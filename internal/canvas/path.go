package canvas

import "math"

// A Path is the operations that trace an outline.
type Path []float64

// Add appends an operation.
func (p *Path) Add(op Op, args ...float64) {
	*p = append(append(*p, float64(op)), args...)
}

// bounds returns a rectangle around the path's points and the whole circles of its arcs, grown by a margin.
// It reports false if the path is empty or has a number that is not finite. Such a path must not be sent,
// because a context would skip that one operation and draw the rest.
func (p Path) bounds(margin float64) (x, y, w, h float64, drawable bool) {
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for len(p) > 0 {
		op := Op(p[0])
		points, radius := p[1:1+Ops[op].Args], 0.0
		p = p[1+len(points):]
		if op == OpArc {
			if !finite(points[3]) || !finite(points[4]) {
				return 0, 0, 0, 0, false
			}
			points, radius = points[:2], points[2]
		}
		for i := 0; i < len(points); i += 2 {
			left, right = min(left, points[i]-radius), max(right, points[i]+radius)
			top, bottom = min(top, points[i+1]-radius), max(bottom, points[i+1]+radius)
		}
	}
	w, h = right-left+2*margin, bottom-top+2*margin
	return left - margin, top - margin, w, h, finite(w) && finite(h)
}

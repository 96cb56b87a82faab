package canvas

import "math"

// A Path is the operations that trace an outline. The zero value is empty.
type Path struct {
	outline
	sum hash // of all that was added, so that a list knows the path again at a glance
}

type outline []float64

// Reset empties the path and keeps its memory.
func (p *Path) Reset() { p.outline, p.sum = p.outline[:0], 0 }

// Add appends an operation.
func (p *Path) Add(op Op, args ...float64) {
	words, sum := p.outline, p.sum.with(uint64(op))
	words = append(words, float64(op))
	for _, n := range args { // appending them at once is a call
		words, sum = append(words, n), sum.with(math.Float64bits(n))
	}
	p.outline, p.sum = words, sum
}

// RoundRect appends a closed rectangle with rounded corners.
func (p *Path) RoundRect(x, y, w, h, radius float64) {
	const arc, quarter = float64(OpArc), math.Pi / 2
	left, top, right, bottom := x, y, x+w, y+h
	if w < 0 {
		left, right = right, left
	}
	if h < 0 {
		top, bottom = bottom, top
	}
	r := radius
	if !(r >= 0 && 2*r <= right-left && 2*r <= bottom-top) { // min and max are calls in wasm
		r = max(0, min(radius, (right-left)/2, (bottom-top)/2))
	}
	p.sum = p.sum.with(uint64(OpRounded)).withFloats(left, top, right, bottom, r)
	p.outline = append(p.outline, float64(OpMoveTo), left+r, top,
		arc, right-r, top+r, r, -quarter, 0,
		arc, right-r, bottom-r, r, 0, quarter,
		arc, left+r, bottom-r, r, quarter, 2*quarter,
		arc, left+r, top+r, r, 2*quarter, 3*quarter,
		float64(OpClosePath))
}

// roundRectWords is how much RoundRect adds.
const roundRectWords = 28

// rounded reports whether the path is just what one RoundRect adds, with finite numbers. If so it returns them.
func (p outline) rounded() (x, y, w, h, radius float64, ok bool) {
	const arc, quarter = float64(OpArc), math.Pi / 2
	if len(p) != roundRectWords {
		return 0, 0, 0, 0, 0, false
	}
	left, top, right, bottom, r := p[1], p[5], p[4], p[11], p[6] // of the corners' centres
	ok = p[0] == float64(OpMoveTo) && math.Abs(top-r-p[2]) <= r*roundingShare &&
		p[3] == arc && p[7] == -quarter && p[8] == 0 &&
		p[9] == arc && p[10] == right && p[12] == r && p[13] == 0 && p[14] == quarter &&
		p[15] == arc && p[16] == left && p[17] == bottom && p[18] == r && p[19] == quarter && p[20] == 2*quarter &&
		p[21] == arc && p[22] == left && p[23] == top && p[24] == r && p[25] == 2*quarter && p[26] == 3*quarter &&
		right-left >= -r*roundingShare && bottom-top >= -r*roundingShare
	return left - r, top - r, right - left + 2*r, bottom - top + 2*r, r, ok && finite(left+top+right+bottom+r)
}

// bounds returns a rectangle around the path's points and the whole circles of its arcs, grown by a margin.
// It reports false if the path is empty or has a number that is not finite. Such a path must not be sent,
// because a context would skip that one operation and draw the rest.
func (p outline) bounds(margin float64) (x, y, w, h float64, drawable bool) {
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	var check float64 // stays 0 while all numbers are finite
	for i := 0; i < len(p); {
		op := Op(p[i])
		next := i + 1 + Ops[op].Args
		end, radius := next, 0.0
		if op == OpArc {
			end, radius = i+3, p[i+3]
			check += 0*radius + 0*p[i+4] + 0*p[i+5]
		}
		for i++; i < end; i += 2 {
			x, y := p[i], p[i+1]
			check += 0*x + 0*y
			left, right = widen(left, right, x, radius)
			top, bottom = widen(top, bottom, y, radius)
		}
		i = next
	}
	w, h = right-left+2*margin, bottom-top+2*margin
	return left - margin, top - margin, w, h, check == 0 && finite(w) && finite(h)
}

// widen grows a range to hold all within a radius of a place.
func widen(from, to, at, radius float64) (_, _ float64) {
	if at-radius < from {
		from = at - radius
	}
	if at+radius > to {
		to = at + radius
	}
	return from, to
}

package canvas

import "math"

// FillPath paints the inside of a path.
func (l *List) FillPath(p Path, c Color) {
	if l.addRounded(p, 0, c) {
		return
	}
	x, y, w, h, drawable := p.bounds(0)
	if drawable && !l.hidden(x, y, w, h) {
		l.prepareFill(c)
		l.addFigure(p, 0, x, y, w, h)
		l.words = appendPath(l.words, p, OpFill)
	}
}

// miterLimit is a 2D context's: the point of a sharp corner reaches this many half widths.
const miterLimit = 10

// StrokePath draws along a path.
func (l *List) StrokePath(p Path, width float64, c Color) {
	if !validLineWidth(width) || l.addRounded(p, width, c) {
		return
	}
	x, y, w, h, drawable := p.bounds(miterLimit * width / 2)
	if drawable && !l.hidden(x, y, w, h) {
		l.prepareStroke(width, c)
		l.addFigure(p, width, x, y, w, h)
		l.words = appendPath(l.words, p, OpStroke)
	}
}

func appendPath(words []float64, p Path, use Op) []float64 {
	return append(append(append(words, float64(OpBeginPath)), p...), float64(use))
}

// addRounded draws a path if it is one rounded rectangle, and reports whether it is. A line width of 0 fills it.
func (l *List) addRounded(p Path, lineWidth float64, c Color) bool {
	x, y, w, h, radius, ok := p.rounded()
	// Browsers differ on a line that is wider than its corners, and on one around nothing.
	if !ok || !(w+h+lineWidth <= vastUnits) || lineWidth > 0 && (lineWidth > 2*radius && radius > 0 || w*h == 0) {
		return false
	}
	if l.hidden(x-lineWidth, y-lineWidth, w+2*lineWidth, h+2*lineWidth) {
		return true
	}
	use := OpFill
	if lineWidth > 0 {
		use = OpStroke
		l.prepareStroke(lineWidth, c)
	} else {
		l.prepareFill(c)
	}
	l.words = appendPath(append(l.words, float64(OpRounded), float64(len(p)+2), x, y, w, h, radius), p, use)
	return true
}

// addFigure adds the OpFigure of a path that lies in a rectangle, if it is small. A line width of 0 is for a fill.
//
// The key is made of the path's points, in axes of the path's own. So it stays the same when a scene builds the path again in
// another place, at another angle or in another size.
func (l *List) addFigure(p Path, lineWidth, x, y, w, h float64) {
	stretch := l.pen.transform.stretch()
	if !(w*stretch <= maxStampPixels && h*stretch <= maxStampPixels) {
		return
	}
	points, key := l.pointsOf(p)
	originX, originY := points[0], points[1]
	var axisX, axisY, square float64 // to the first point that is not near the origin
	for i, near := 2, (w+h-2*miterLimit*lineWidth)/16; !(square > near*near); i += 2 {
		if i == len(points) {
			return
		}
		axisX, axisY = points[i]-originX, points[i+1]-originY
		square = axisX*axisX + axisY*axisY
	}
	alongX, alongY := axisX/square, axisY/square
	for i := 2; i < len(points); i += 2 {
		dx, dy := points[i]-originX, points[i+1]-originY
		key = key.withRounded(dx*alongX + dy*alongY).withRounded(dy*alongX - dx*alongY)
	}
	if lineWidth > 0 {
		key = key.withRounded(16 * lineWidth / math.Sqrt(square))
	}
	l.words = append(l.words, float64(OpFigure), float64(len(p)+2), key.key(), w*h*stretch*stretch, originX, originY, axisX, axisY, x, y, w, h)
}

// pointsOf returns a path's points, which are good until the next call, and a hash of all else in it. An arc has its centre and its start.
func (l *List) pointsOf(p Path) (points []float64, rest hash) {
	points = l.points[:0]
	for i := 0; i < len(p); {
		op := Op(p[i])
		rest = rest.with(uint64(op))
		end := i + 1 + Ops[op].Args
		if op == OpArc {
			x, y, radius, from, to := p[i+1], p[i+2], p[i+3], p[i+4], p[i+5]
			sin, cos := l.sincos(from)
			points, rest = append(points, x, y, x+radius*cos, y+radius*sin), rest.withRounded(to-from)
			i = end
			continue
		}
		for i++; i < end; i += 2 {
			points = append(points, p[i], p[i+1])
		}
	}
	l.points = points
	return points, rest
}

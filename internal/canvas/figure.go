package canvas

import (
	"math"
	"unsafe"
)

// A figure is what a list works out from a path and its line width, which is 0 for a fill.
type figure struct {
	path      Path // a copy
	lineWidth float64

	x, y, w, h float64 // around it
	drawable   bool

	// The key is made of the path's points, in axes of the path's own. So it stays the same when a scene builds the path again
	// in another place, at another angle or in another size. It is 0 for a path that is all in one place.
	key                            float64
	originX, originY, axisX, axisY float64
}

// recentFigures spares a crowd that shares a few paths that work. A path's address picks its slot.
type recentFigures struct {
	all    [64]figure
	points []float64 // see pointsOf
}

// maxFigureWords bounds the paths that are copied, and that get a key.
const maxFigureWords = 1024

// miterLimit is a 2D context's: the point of a sharp corner reaches this many half widths.
const miterLimit = 10

// figureOf returns the figure of a path, which is good until the next call.
func (s *Screen) figureOf(p Path, lineWidth float64) *figure {
	if s.figures == nil {
		s.figures = new(recentFigures)
	}
	address := uint64(uintptr(unsafe.Pointer(unsafe.SliceData(p))))
	f := &s.figures.all[hash(address).with(math.Float64bits(lineWidth))>>58]
	if f.lineWidth == lineWidth && len(p) > 0 && sameBits(f.path, p) {
		return f
	}
	f.path, f.lineWidth, f.key = f.path[:0], lineWidth, 0
	f.x, f.y, f.w, f.h, f.drawable = p.bounds(miterLimit * lineWidth / 2)
	if f.drawable && len(p) <= maxFigureWords {
		f.path = append(f.path, p...)
		f.setKey(s.pointsOf(p))
	}
	return f
}

// setKey takes the first point as the origin. The x axis leads to the first point that is not near that.
func (f *figure) setKey(points []float64, key hash) {
	f.originX, f.originY = points[0], points[1]
	var square float64
	for i, near := 2, (f.w+f.h-2*miterLimit*f.lineWidth)/16; !(square > near*near); i += 2 {
		if i == len(points) {
			return
		}
		f.axisX, f.axisY = points[i]-f.originX, points[i+1]-f.originY
		square = f.axisX*f.axisX + f.axisY*f.axisY
	}
	alongX, alongY := f.axisX/square, f.axisY/square
	for i := 2; i < len(points); i += 2 {
		dx, dy := points[i]-f.originX, points[i+1]-f.originY
		key = key.withRounded(dx*alongX + dy*alongY).withRounded(dy*alongX - dx*alongY)
	}
	if f.lineWidth > 0 {
		key = key.withRounded(16 * f.lineWidth / math.Sqrt(square))
	}
	f.key = key.key()
}

// pointsOf returns a path's points, which are good until the next call, and a hash of all else in it. An arc has its centre and its start.
func (s *Screen) pointsOf(p Path) (points []float64, rest hash) {
	points = s.figures.points[:0]
	for i := 0; i < len(p); {
		op := Op(p[i])
		rest = rest.with(uint64(op))
		end := i + 1 + Ops[op].Args
		if op == OpArc {
			x, y, radius, from, to := p[i+1], p[i+2], p[i+3], p[i+4], p[i+5]
			sin, cos := s.sincos(from)
			points, rest = append(points, x, y, x+radius*cos, y+radius*sin), rest.withRounded(to-from)
			i = end
			continue
		}
		for i++; i < end; i += 2 {
			points = append(points, p[i], p[i+1])
		}
	}
	s.figures.points = points
	return points, rest
}

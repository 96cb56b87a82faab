package canvas

import "math"

// A figure is what a list works out from a path and its line width, which is 0 for a fill.
type figure struct {
	sum       hash // of both
	lineWidth float64

	sentIn, sentAt int // the number of the latest list that has it, and the index there of its OpFigure's arguments

	x, y, w, h float64 // around it
	drawable   bool

	// The key is made of the path's points, in axes of the path's own. So it stays the same when a scene builds the path again
	// in another place, at another angle or in another size. It is 0 for a path that is all in one place.
	key                            float64
	originX, originY, axisX, axisY float64
}

// A figureTable spares that work for a path that was drawn before. It is a hash table with linear probing, and is emptied when it is full.
type figureTable struct {
	slots  [2 * maxFigures]uint16 // 1 plus an index in all, or 0
	all    []figure
	points []float64 // see pointsOf
}

const (
	maxFigures = 1 << 12
	// maxFigureWords bounds the paths that get a key.
	maxFigureWords = 1024
	// miterLimit is a 2D context's: the point of a sharp corner reaches this many half widths.
	miterLimit = 10
)

// figureOf returns the figure of a path, which is good until the next call.
func (s *Screen) figureOf(p *Path, lineWidth float64) *figure {
	t, sum := &s.figures, p.sum.with(math.Float64bits(lineWidth))
	for i := sum; ; i++ {
		slot := t.slots[i%(2*maxFigures)]
		if slot == 0 {
			return s.addFigure(p, lineWidth, sum, i)
		}
		if f := &t.all[slot-1]; f.sum == sum {
			return f
		}
	}
}

func (s *Screen) addFigure(p *Path, lineWidth float64, sum, freeSlot hash) *figure {
	t := &s.figures
	if len(t.all) == maxFigures {
		clear(t.slots[:])
		t.all, freeSlot = t.all[:0], sum
	}
	t.all = append(t.all, figure{sum: sum, lineWidth: lineWidth})
	t.slots[freeSlot%(2*maxFigures)] = uint16(len(t.all))
	f := &t.all[len(t.all)-1]
	f.x, f.y, f.w, f.h, f.drawable = p.bounds(miterLimit * lineWidth / 2)
	f.originX, f.originY = f.x, f.y
	if f.drawable && len(p.outline) <= maxFigureWords {
		f.setKey(s.pointsOf(p.outline))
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
func (s *Screen) pointsOf(p outline) (points []float64, rest hash) {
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

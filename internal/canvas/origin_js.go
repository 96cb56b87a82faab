package canvas

import "math"

// farPixels is how far a float32 is good to a thousandth of a pixel.
const farPixels = 1 << 13

// An origin is the point, in a transform's units, that a 2D context takes for 0, 0. A context keeps only a float32 of
// each number, which is too little for a camera that is far away. web/src/render/origin.ts does the same for the loader.
type origin struct {
	point
	saved []point // one for each clip
	args  []float64
}

type point struct{ x, y float64 }

// relative follows a list's operations, and returns the arguments that a context needs. They are good until the next call.
func (o *origin) relative(op Op, args []float64) []float64 {
	o.args = append(o.args[:0], args...)
	a := o.args
	switch op {
	case OpTransform:
		o.point = point{}
		m := Matrix{a[0], a[1], a[2], a[3], a[4], a[5]}
		if x, y := m.unapply(0, 0); math.Abs(m.E)+math.Abs(m.F) >= farPixels && finite(x+y) {
			o.point, a[4], a[5] = point{x, y}, 0, 0
		}
	case OpClip:
		o.saved = append(o.saved, o.point)
	case OpClipRect:
		o.saved = append(o.saved, o.point)
		o.subtractFrom(a[:2])
	case OpUnclip:
		last := len(o.saved) - 1
		o.point, o.saved = o.saved[last], o.saved[:last]
	case OpFillRect, OpStrokeRect, OpFillCircle, OpStrokeCircle, OpArc, OpText, OpStrokeText:
		o.subtractFrom(a[:2])
	case OpGradient:
		o.subtractFrom(a[:4])
	case OpLine, OpMoveTo, OpLineTo, OpQuadTo, OpCubicTo:
		o.subtractFrom(a)
	}
	return a
}

func (p point) subtractFrom(points []float64) {
	for i := 0; i < len(points); i += 2 {
		points[i] -= p.x
		points[i+1] -= p.y
	}
}

package frameloop

import "github.com/frameloop/frameloop/internal/canvas"

// A Gradient is colours that blend into each other, evenly spaced. Beyond its ends it has the first and the last.
// Its points are under the same transform as the path that it fills. The zero value draws nothing.
//
// To fade a colour out, end with its Fade(0). A transparent black would darken it on the way.
type Gradient struct {
	shape  canvas.Gradient
	colors []Color
}

// LinearGradient returns a gradient from one point to another. If they are the same, it draws nothing.
func LinearGradient(x1, y1, x2, y2 float64, colors ...Color) Gradient {
	if x1 == x2 && y1 == y2 {
		return Gradient{}
	}
	return Gradient{canvas.Gradient{X1: x1, Y1: y1, X2: x2, Y2: y2}, colors}
}

// RadialGradient returns a gradient from x, y out to a radius. If that is not positive, it draws nothing.
func RadialGradient(x, y, radius float64, colors ...Color) Gradient {
	if !(radius > 0) {
		return Gradient{}
	}
	return Gradient{canvas.Gradient{X1: x, Y1: y, X2: x, Y2: y, Radius: radius}, colors}
}

// FillGradient paints the inside of a path with a gradient.
func (c *Canvas) FillGradient(p *Path, g Gradient) {
	c.list.FillGradient(&p.ops, &g.shape, len(g.colors), func(i int) canvas.Color { return canvas.Color(g.colors[i]) })
}

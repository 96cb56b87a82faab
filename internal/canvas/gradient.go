package canvas

import "math"

// A Gradient runs from one point to another or, if it has a radius, out from the first.
type Gradient struct{ X1, Y1, X2, Y2, Radius float64 }

// FillGradient paints the inside of a path in a number of colours, evenly spaced.
func (l *List) FillGradient(p *Path, g *Gradient, colors int, color func(i int) Color) {
	x, y, w, h, drawable := p.bounds(0)
	// A context throws on a gradient that is not finite, and keeps only a float32 of each number.
	fits := math.Abs(g.X1)+math.Abs(g.Y1)+math.Abs(g.X2)+math.Abs(g.Y2)+g.Radius <= math.MaxFloat32
	if !drawable || !fits || colors == 0 || l.hidden(x, y, w, h) {
		return
	}
	l.sendPen()
	l.sent.fill = -1
	l.words = append(l.words, float64(OpGradient), g.X1, g.Y1, g.X2, g.Y2, g.Radius)
	for i := range colors {
		l.words = append(l.words, float64(OpColorStop), float64(i)/float64(max(1, colors-1)), float64(color(i).word()))
	}
	l.words = appendPath(l.words, p.outline, OpFill)
}

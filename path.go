package frameloop

import "github.com/frameloop/frameloop/internal/canvas"

// A Path is an outline made of lines and curves. The zero value is empty.
// Build it once and draw it many times, or keep it and Reset it for each frame.
type Path struct {
	ops canvas.Path
}

// Reset empties the path and keeps its memory.
func (p *Path) Reset() { p.ops.Reset() }

// MoveTo begins a new part of the path at x, y.
func (p *Path) MoveTo(x, y float64) { p.ops.Add(canvas.OpMoveTo, x, y) }

// LineTo adds a straight line to x, y. In an empty path it acts as MoveTo.
func (p *Path) LineTo(x, y float64) { p.ops.Add(canvas.OpLineTo, x, y) }

// QuadTo adds a Bézier curve to x, y with one control point.
func (p *Path) QuadTo(cx, cy, x, y float64) { p.ops.Add(canvas.OpQuadTo, cx, cy, x, y) }

// CubicTo adds a Bézier curve to x, y with two control points.
func (p *Path) CubicTo(c1x, c1y, c2x, c2y, x, y float64) {
	p.ops.Add(canvas.OpCubicTo, c1x, c1y, c2x, c2y, x, y)
}

// Arc adds part of the circle centred on x, y. Angles grow clockwise from the
// positive x axis, and the arc runs anticlockwise if the second is the smaller.
func (p *Path) Arc(x, y, radius, fromRadians, toRadians float64) {
	p.ops.Add(canvas.OpArc, x, y, max(radius, 0), fromRadians, toRadians)
}

// RoundRect adds a closed rectangle with rounded corners, as a part of its own. Its top left corner
// is at x, y. The radius is at most half of its shorter side, and 0 gives square corners.
func (p *Path) RoundRect(x, y, width, height, radius float64) {
	p.ops.RoundRect(x, y, width, height, radius)
}

// Close adds a straight line back to where this part of the path began.
func (p *Path) Close() { p.ops.Add(canvas.OpClosePath) }

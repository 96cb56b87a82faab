package frameloop

import "github.com/frameloop/frameloop/internal/canvas"

// A Canvas is what Draw paints on. The origin is at the top left and y grows
// downward; the units are the scene's, at any size on the page and any pixel ratio.
//
// Every frame starts with no transform and full opacity. A shape with a NaN in it,
// or a radius or line width that is not positive, draws nothing.
type Canvas struct {
	list *canvas.List
}

// Clear replaces the whole picture with one colour, whatever the transform and the opacity.
func (c *Canvas) Clear(color Color) { c.list.Clear(canvas.Color(color)) }

// FillRect paints a rectangle whose top left corner is at x, y.
func (c *Canvas) FillRect(x, y, width, height float64, color Color) {
	c.list.FillRect(x, y, width, height, canvas.Color(color))
}

// StrokeRect outlines a rectangle with a line centred on its edge.
func (c *Canvas) StrokeRect(x, y, width, height, lineWidth float64, color Color) {
	c.list.StrokeRect(x, y, width, height, lineWidth, canvas.Color(color))
}

// FillCircle paints a circle centred on x, y.
func (c *Canvas) FillCircle(x, y, radius float64, color Color) {
	c.list.FillCircle(x, y, radius, canvas.Color(color))
}

// StrokeCircle outlines a circle centred on x, y.
func (c *Canvas) StrokeCircle(x, y, radius, lineWidth float64, color Color) {
	c.list.StrokeCircle(x, y, radius, lineWidth, canvas.Color(color))
}

// Line draws a straight line between two points.
func (c *Canvas) Line(x1, y1, x2, y2, lineWidth float64, color Color) {
	c.list.Line(x1, y1, x2, y2, lineWidth, canvas.Color(color))
}

// FillPath paints the inside of a path.
func (c *Canvas) FillPath(p *Path, color Color) { c.list.FillPath(p.ops, canvas.Color(color)) }

// StrokePath draws a line along a path.
func (c *Canvas) StrokePath(p *Path, lineWidth float64, color Color) {
	c.list.StrokePath(p.ops, lineWidth, canvas.Color(color))
}

// Image draws an image, scaled to fill a rectangle whose top left corner is at x, y.
func (c *Canvas) Image(image Image, x, y, width, height float64) {
	c.list.Image(&image.sprite, x, y, width, height)
}

// Save remembers the transform and the opacity until the matching Restore.
func (c *Canvas) Save() { c.list.Save() }

// Restore returns to the transform and the opacity of the matching Save. With none, it does nothing.
func (c *Canvas) Restore() { c.list.Restore() }

// Translate moves the origin to x, y.
func (c *Canvas) Translate(x, y float64) { c.list.Translate(x, y) }

// Rotate turns what follows clockwise about the origin.
func (c *Canvas) Rotate(radians float64) { c.list.Rotate(radians) }

// Scale stretches what follows away from the origin. A negative factor mirrors it.
func (c *Canvas) Scale(x, y float64) { c.list.Scale(x, y) }

// Fade multiplies the opacity of what follows by a factor from 0 to 1.
func (c *Canvas) Fade(opacity float64) { c.list.Fade(opacity) }

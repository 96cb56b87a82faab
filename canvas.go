package frameloop

import "github.com/frameloop/frameloop/internal/canvas"

// A Canvas is what Draw paints on. The origin is at the top left and y grows
// downward; the units are the scene's, at any size on the page and any pixel ratio.
//
// Every frame starts with no transform, no clip, full opacity, BlendNormal and no Snap. A shape with a NaN or an
// infinity in it draws nothing, and nor does one whose radius or line width is not positive. A clip with a NaN or an
// infinity in it hides everything.
type Canvas struct {
	list *canvas.List
}

// Clear replaces the whole picture with one colour, whatever the transform, the opacity, the blend and the clip.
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
func (c *Canvas) FillPath(p *Path, color Color) { c.list.FillPath(&p.ops, canvas.Color(color)) }

// StrokePath draws a line along a path.
func (c *Canvas) StrokePath(p *Path, lineWidth float64, color Color) {
	c.list.StrokePath(&p.ops, lineWidth, canvas.Color(color))
}

// Image draws an image, scaled to fill a rectangle whose top left corner is at x, y.
//
// A negative width or height moves the rectangle, and does not mirror the image. [Canvas.Sprite] can.
func (c *Canvas) Image(image Image, x, y, width, height float64) {
	c.list.Image(&image.sprite, x, y, width, height)
}

// Sprite draws an image centred on x, y. It is scaled from its [Image.Size], and then turned clockwise.
// A negative scale mirrors it. This is quicker than Save, Translate, Rotate, Image and Restore.
func (c *Canvas) Sprite(image Image, x, y, scaleX, scaleY, radians float64) {
	c.list.Sprite(&image.sprite, x, y, scaleX, scaleY, radians)
}

// Save remembers the transform, the opacity, the blend, the clip and Snap until the matching Restore.
func (c *Canvas) Save() { c.list.Save() }

// Restore returns to the state that the matching Save remembered. Without a Save, it does nothing.
func (c *Canvas) Restore() { c.list.Restore() }

// Translate moves the origin to x, y.
func (c *Canvas) Translate(x, y float64) { c.list.Translate(x, y) }

// Rotate turns what follows clockwise about the origin.
func (c *Canvas) Rotate(radians float64) { c.list.Rotate(radians) }

// Scale stretches what follows away from the origin. A negative factor mirrors it.
func (c *Canvas) Scale(x, y float64) { c.list.Scale(x, y) }

// Fade multiplies the opacity of what follows by a factor from 0 to 1.
func (c *Canvas) Fade(opacity float64) { c.list.Fade(opacity) }

// A BlendMode is how a shape mixes with what is already drawn.
type BlendMode uint8

// The blend modes.
const (
	BlendNormal   BlendMode = iota // covers it
	BlendAdd                       // adds its light: fire, sparks and glows
	BlendMultiply                  // darkens: shadows, and a layer of light and dark
	BlendScreen                    // lightens, more softly than BlendAdd
	BlendErase                     // makes it transparent, as far as the shape is opaque
)

// Blend sets how what follows mixes with what is already drawn. A mode that is not known is BlendNormal.
func (c *Canvas) Blend(mode BlendMode) {
	if mode > BlendErase {
		mode = BlendNormal
	}
	c.list.Blend(uint8(mode))
}

// ClipRect clips later drawing to a rectangle, within any earlier clip. Restore ends it.
func (c *Canvas) ClipRect(x, y, width, height float64) { c.list.ClipRect(x, y, width, height) }

// ClipPath is ClipRect for the inside of a path.
func (c *Canvas) ClipPath(p *Path) { c.list.ClipPath(&p.ops) }

// Snap makes the edges of axis-aligned rectangles, images and ClipRect fall on whole pixels of the screen.
// So does the start of a text. Tiles then meet with no seam at any size, and move a pixel at a time. Nothing becomes thinner than a pixel.
func (c *Canvas) Snap(on bool) { c.list.Snap(on) }

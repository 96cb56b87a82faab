package frametest

import (
	"image"
	"slices"

	"github.com/frameloop/frameloop"
)

// A Kind is a kind of shape.
type Kind string

// The kinds of shape. A line is a Path.
const (
	Rect   Kind = "rect"
	Circle Kind = "circle"
	Path   Kind = "path"
	Text   Kind = "text"
	Image  Kind = "image"
)

// A Shape is one thing that was drawn.
type Shape struct {
	Kind Kind
	// X, Y, Width and Height are a box around it in the scene, after any transform. Under Snap, a unit is a pixel.
	// That of a path holds its control points and the whole circles of its arcs.
	// That of a text is a guess: each letter counts as 0.55 of the font's size.
	X, Y, Width, Height float64
	// Color is unset for an image, unless that is a Silhouette. LineWidth is 0 unless the shape is an outline.
	Color              frameloop.Color
	LineWidth, Opacity float64
	Text               string
	// Region is the part of an image that was drawn, or empty for all of it.
	Region image.Rectangle
	// Tint is an image's, made opaque, as its alpha shows in Opacity. It is unset for white, or none.
	Tint frameloop.Color
	// Silhouette is true for an image that is drawn in Color alone. That is made opaque, like Tint.
	Silhouette bool
	// Layer is what an image shows if it is a layer, and otherwise nil.
	Layer *Layer
	// Mirrored is true if the transform shows the shape as in a mirror.
	Mirrored bool
	Blend    frameloop.BlendMode
	// Clip is a box around where the clips let it show, if Clipped. The shape's own box is not cut to that.
	Clipped bool
	Clip    Box
	// Gradient is what fills a path in place of Color, and otherwise nil.
	Gradient *Gradient
}

// A Gradient is a [frameloop.Gradient] as it was given, before any transform. A radial one has a Radius, and its centre at both points.
type Gradient struct {
	X1, Y1, X2, Y2, Radius float64
	Colors                 []frameloop.Color
}

// A Box is an axis-aligned rectangle in the scene.
type Box struct{ X, Y, Width, Height float64 }

// Center returns the middle of the shape's box.
func (s Shape) Center() (x, y float64) { return s.X + s.Width/2, s.Y + s.Height/2 }

// A Picture is what a frame drew. It includes shapes outside the canvas, which are culled in a browser.
type Picture struct {
	// Background is the colour of the last Clear.
	Background frameloop.Color
	// Shapes are what was drawn after that, in order.
	Shapes []Shape
	// Details has one for each of the Shapes.
	Details []Detail
}

// A Detail tells more of a Shape. It is kept apart, as tests compare whole shapes with ==.
type Detail struct {
	// Image is the name that Env.Image was given or, for a file of Assets, its name in static/.
	// From Env.ImageFromBytes it is "bytes" and a checksum. A layer has none.
	Image     string
	Pixelated bool
	// Transform takes the shape's own units to the scene's. Those of an image are its pixels, from the corner of its Region.
	Transform Transform
	// Path is the outline before the Transform, such as "move 0 0 line 10 0 arc 10 5 5 -1.571 0 close". An image and a text have none.
	Path string
	// ClipPaths are those of the clips around the shape, each with its transform.
	ClipPaths string
	Font      Font
}

// A Transform takes x, y to A*x + C*y + E, B*x + D*y + F.
type Transform struct{ A, B, C, D, E, F float64 }

// Detail returns that of one of the picture's shapes. Of several that are equal, the last counts.
func (p Picture) Detail(s Shape) Detail {
	for i, other := range slices.Backward(p.Shapes) {
		if other == s && i < len(p.Details) {
			return p.Details[i]
		}
	}
	return Detail{}
}

// All returns the shapes of one kind.
func (p Picture) All(kind Kind) []Shape {
	var shapes []Shape
	for _, s := range p.Shapes {
		if s.Kind == kind {
			shapes = append(shapes, s)
		}
	}
	return shapes
}

// Texts returns each text that was drawn. One that was outlined and filled comes twice.
func (p Picture) Texts() []string {
	var texts []string
	for _, s := range p.All(Text) {
		texts = append(texts, s.Text)
	}
	return texts
}

// Picture returns what the latest frame drew.
func (g *Game[S]) Picture() Picture { return g.page.picture }

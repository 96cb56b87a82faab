package world

import (
	"cmp"
	"math"

	"github.com/frameloop/frameloop/internal/options"
)

// A Fit is how a scene has asked to be fitted to its canvas. With the zero Fit it is stretched over all of it.
type Fit struct {
	Expand       bool // it takes the canvas's shape
	IntegerScale bool // a unit is a whole number of pixels
}

// A Screen is what a scene has been told of how it is shown. It is told only the parts that it asks about.
type Screen struct {
	Width, Height float64 // of the canvas in pixels, or 0
	Covered       Insets  // in those pixels
	Full, Locked  bool
}

// ScreenParts are a set of the things that a scene can ask of its Screen.
type ScreenParts uint8

// The parts.
const (
	SizePart ScreenParts = 1 << iota
	CoveredPart
	FullPart
	LockedPart
)

// Insets are how far something reaches in from each edge.
type Insets struct{ Left, Top, Right, Bottom float64 }

// A Box is a rectangle.
type Box struct{ X, Y, Width, Height float64 }

// SetOwnSize gives the size that the scene has where the page gives none.
func (w *World) SetOwnSize(width, height float64) { w.ownWidth, w.ownHeight = width, height }

// LeastShape returns the scene's width and height before it expands.
func (w *World) LeastShape() (width, height float64) {
	return cmp.Or(w.pageWidth, w.ownWidth), cmp.Or(w.pageHeight, w.ownHeight)
}

// Shape returns the scene's width and height.
func (w *World) Shape() (width, height float64) {
	width, height = w.LeastShape()
	if !w.Fit.Expand || w.Screen.Width == 0 {
		return width, height
	}
	scale := w.scale(w.Screen.Width/width, w.Screen.Height/height)
	return min(atLeast(width, w.Screen.Width/scale), options.MaxSize), min(atLeast(height, w.Screen.Height/scale), options.MaxSize)
}

// Size is Shape for the scene itself, and notes if its constructor relies on it.
func (w *World) Size() (width, height float64) {
	if !w.Built() {
		w.builtOnSize = true
	}
	return w.Shape()
}

// rounding is more than a float64 loses in these divisions, and less than can be seen.
const rounding = 1e-9

// atLeast returns a length, or exactly the least one if it is no more than that.
func atLeast(least, length float64) float64 {
	if length < least+rounding {
		return least
	}
	return length
}

// scale returns the pixels a unit, given the most that fit across and down. A canvas that is too small has no whole scale.
func (w *World) scale(across, down float64) float64 {
	scale := min(across, down)
	if whole := math.Floor(scale + rounding); w.Fit.IntegerScale && whole >= 1 {
		return whole
	}
	return scale
}

// Place returns where the scene lies on a canvas of so many pixels. In a replay, that is not the Screen's canvas.
func (w *World) Place(pixelsWide, pixelsHigh float64) Box {
	b := Box{Width: pixelsWide, Height: pixelsHigh}
	if w.Fit == (Fit{}) {
		return b
	}
	width, height := w.Shape()
	scale := w.scale(pixelsWide/width, pixelsHigh/height)
	// The conversions round each product, so that no processor fuses it with a sum, and a test agrees with a browser.
	b.X, b.Width = center(float64(width*scale), pixelsWide)
	b.Y, b.Height = center(float64(height*scale), pixelsHigh)
	return b
}

// center puts a length in the middle of some room, beginning on a whole pixel.
func center(length, room float64) (start, exactLength float64) {
	if length > room-rounding {
		return 0, room
	}
	return math.Floor((room - length) / 2), length
}

// SafeArea returns the part of the scene that is not covered.
func (w *World) SafeArea() Box {
	width, height := w.Size()
	s := &w.Screen
	if s.Width == 0 {
		return Box{Width: width, Height: height}
	}
	place := w.Place(s.Width, s.Height)
	var safe Box
	safe.X, safe.Width = uncovered(width, place.Width, s.Covered.Left-place.X, s.Covered.Right-(s.Width-place.X-place.Width))
	safe.Y, safe.Height = uncovered(height, place.Height, s.Covered.Top-place.Y, s.Covered.Bottom-(s.Height-place.Y-place.Height))
	return safe
}

// uncovered takes one side of the scene, in units and in pixels, and the pixels that are covered at each end.
func uncovered(units, pixels, before, after float64) (start, length float64) {
	start = min(max(0, before)*units/pixels, units)
	return start, max(0, units-start-max(0, after)*units/pixels)
}

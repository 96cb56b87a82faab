package screen

import "github.com/frameloop/frameloop/internal/world"

// CoveredBy returns how much of a canvas a window's insets cover. The canvas lies in a box of the window, and
// is width by height in its own CSS pixels. No side gets more than the window's inset, so scrolling cannot cover all of it.
func CoveredBy(insets world.Insets, windowWidth, windowHeight float64, box world.Box, width, height float64) world.Insets {
	if box.Width <= 0 || box.Height <= 0 {
		return world.Insets{}
	}
	beyond := func(inset, gap float64) float64 { return max(0, inset-max(0, gap)) }
	across, down := width/box.Width, height/box.Height
	return world.Insets{
		Left: beyond(insets.Left, box.X) * across, Right: beyond(insets.Right, windowWidth-box.X-box.Width) * across,
		Top: beyond(insets.Top, box.Y) * down, Bottom: beyond(insets.Bottom, windowHeight-box.Y-box.Height) * down,
	}
}

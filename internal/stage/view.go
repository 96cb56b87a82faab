package stage

import (
	"math"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/options"
	"github.com/frameloop/frameloop/internal/world"
)

// A View is how a canvas is shown. The zero value shows the scene at a pixel a unit.
type View struct {
	Width, Height float64 // in CSS pixels; 0 while the canvas has no box
	PixelRatio    float64
	KeepShape     bool // the browser centres the canvas's pixels in its box, as in full screen, and does not stretch them

	ExactWidth, ExactHeight int          // the box in device pixels, if the browser tells. It depends on where the box lies
	Covered                 world.Insets // in CSS pixels
	Fullscreen, Locked      bool

	// InUnits is for tests: the scene is told of this view, but is drawn and pointed at as in the zero View, with no rounding.
	InUnits bool
}

// SetView records how the canvas is shown, and redraws if that changed.
func (s *Stage) SetView(v View) {
	if v == s.view {
		return
	}
	s.view = v // at once, for a constructor that has just changed the layout
	s.turns.do(func() {
		s.dirty = true
		s.notify(ViewChanged)
	})
}

// Size returns the scene's width and height.
func (s *Stage) Size() (width, height float64) { return s.world.Shape() }

// Pixels returns the size of backing store that makes the picture sharp.
func (v View) Pixels(sceneWidth, sceneHeight float64) (width, height int) {
	w, h := v.size(sceneWidth, sceneHeight)
	ratio := v.PixelRatio
	if ratio <= 0 {
		ratio = 1
	}
	if most := min(options.MaxPixelsASide/max(w, h), math.Sqrt(options.MaxPixels/(w*h))); ratio > most {
		return max(1, int(w*most)), max(1, int(h*most))
	}
	return wholePixels(w*ratio, v.ExactWidth), wholePixels(h*ratio, v.ExactHeight)
}

// wholePixels does not trust an exact figure that is far off: it is out of date, or the browser emulates a device.
func wholePixels(pixels float64, exact int) int {
	if exact > 0 && math.Abs(pixels-float64(exact)) < 1 {
		return exact
	}
	return max(1, int(math.Round(pixels)))
}

// size returns the backing store's size in CSS pixels.
func (v View) size(sceneWidth, sceneHeight float64) (width, height float64) {
	if v.Width <= 0 || v.Height <= 0 {
		return sceneWidth, sceneHeight
	}
	if v.KeepShape {
		scale := min(v.Width/sceneWidth, v.Height/sceneHeight)
		return scale * sceneWidth, scale * sceneHeight
	}
	return v.Width, v.Height
}

// A layout is where a world's scene is in a View.
type layout struct {
	width, height          float64   // the scene's
	pixelsWide, pixelsHigh int       // the backing store's
	store                  world.Box // the backing store, in CSS pixels from the canvas's top left
	picture                world.Box // the scene, in the backing store
	shown                  world.Box // the scene, in CSS pixels from the canvas's top left
}

func layOut(w *world.World, v View) layout {
	var l layout
	v.KeepShape = v.KeepShape && w.Fit == world.Fit{} // any other scene places itself
	l.width, l.height = w.Shape()
	l.pixelsWide, l.pixelsHigh = v.Pixels(l.width, l.height)
	l.store.Width, l.store.Height = v.size(l.width, l.height)
	l.store.X, l.store.Y = max(0, v.Width-l.store.Width)/2, max(0, v.Height-l.store.Height)/2
	wide, high := float64(l.pixelsWide), float64(l.pixelsHigh)
	l.picture = w.Place(wide, high)
	l.shown = world.Box{
		X: l.store.X + l.store.Width*(l.picture.X/wide), Width: l.store.Width * (l.picture.Width / wide),
		Y: l.store.Y + l.store.Height*(l.picture.Y/high), Height: l.store.Height * (l.picture.Height / high),
	}
	return l
}

// layout is that of the picture and the pointer.
func (s *Stage) layout() layout {
	if !s.view.InUnits {
		return layOut(s.world, s.view)
	}
	width, height := s.world.Shape()
	whole := world.Box{Width: width, Height: height}
	return layout{width: width, height: height, pixelsWide: int(math.Ceil(width)), pixelsHigh: int(math.Ceil(height)), store: whole, picture: whole, shown: whole}
}

// inUnits converts a distance in CSS pixels.
func (l *layout) inUnits(dx, dy float64) (float64, float64) {
	return dx * (l.width / l.shown.Width), dy * (l.height / l.shown.Height)
}

// pointAt converts a position in CSS pixels from the canvas's top left. It rounds to an [input.PointerStep], unless that
// is over half a pixel. It rounds down, so that the position stays in the same tile of a grid.
func (s *Stage) pointAt(x, y float64) (float64, float64) {
	l := s.layout()
	x, y = l.inUnits(x-l.shown.X, y-l.shown.Y)
	if halfX, halfY := l.inUnits(0.5, 0.5); s.view.InUnits || min(halfX, halfY) < input.PointerStep {
		return x, y
	}
	return math.Floor(x/input.PointerStep) * input.PointerStep, math.Floor(y/input.PointerStep) * input.PointerStep
}

// shown returns all that a scene could be told of the view.
func (s *Stage) shown() world.Screen {
	v := &s.view
	shown := world.Screen{Full: v.Fullscreen, Locked: v.Locked}
	if v.Width <= 0 || v.Height <= 0 {
		return shown
	}
	l := layOut(s.world, *v)
	shown.Width, shown.Height = float64(l.pixelsWide), float64(l.pixelsHigh)
	across := func(css float64) float64 { return min(max(0, css-l.store.X)/l.store.Width, 1) * shown.Width }
	down := func(css float64) float64 { return min(max(0, css-l.store.Y)/l.store.Height, 1) * shown.Height }
	shown.Covered = world.Insets{Left: across(v.Covered.Left), Top: down(v.Covered.Top), Right: across(v.Covered.Right), Bottom: down(v.Covered.Bottom)}
	return shown
}

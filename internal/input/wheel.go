package input

// A WheelUnit is a WheelEvent.deltaMode.
type WheelUnit int

// The units.
const (
	Pixels WheelUnit = iota
	Lines
	Pages
)

// linePixels makes the usual notch of three lines about what browsers give in pixels.
const linePixels = 40

// A WheelEvent is a turn of the wheel, or a scroll on a trackpad.
type WheelEvent struct {
	X, Y       float64
	Unit       WheelUnit
	Zoom       float64 // the canvas's CSS zoom, which the browser leaves in a distance
	Ctrl, Meta bool
}

// Shortcut reports whether the event zooms the page. A pinch on a trackpad comes with Ctrl too.
func (e WheelEvent) Shortcut() bool { return e.Ctrl || e.Meta }

// InScene returns how far the event scrolls, in the units of a scene that is shown at a size in CSS pixels.
func (e WheelEvent) InScene(cssWidth, cssHeight, width, height float64) (x, y float64) {
	x, y = e.X, e.Y
	switch e.Unit {
	case Pages:
		return x * width, y * height
	case Lines:
		x, y = x*linePixels, y*linePixels
	}
	return x * width / (cssWidth * e.Zoom), y * height / (cssHeight * e.Zoom)
}

// Scroll takes a distance in the scene's units.
func (q *Queue) Scroll(x, y float64) {
	q.wheelX += x
	q.wheelY += y
	q.changed, q.Device = true, Keyboard
}

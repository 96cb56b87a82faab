// Package engine drives Chrome, Firefox and WebKit through one interface, so that a test is written once.
//
// Each browser has a new profile, and a proxy that keeps its traffic on loopback.
package engine

import (
	"context"
	"time"
)

// A Browser is one running engine.
type Browser interface {
	// NewPage opens a blank page that has the focus.
	// In WebKit it also ends the page before it, and storage and the cache are shared between pages.
	NewPage() (Page, error)
	// Close ends the browser and removes its profile.
	Close()
}

// A Page is a window. What an engine cannot do gives an error that wraps [errors.ErrUnsupported].
type Page interface {
	// SetDeadline says when the calls that follow give up, with [context.DeadlineExceeded].
	SetDeadline(time.Time)
	// AddScript runs JavaScript in each document from now on, before the document's own.
	// To leave a name behind, the script must set it on the window.
	AddScript(source string) error
	// Navigate opens url and waits for its load event.
	Navigate(url string) error
	// Eval evaluates an expression, awaits it, and decodes it into result, as from JSON, unless that is nil.
	Eval(expression string, result any) error
	// Resize sets the viewport, in CSS pixels. WebKit has no pixel ratio but 1, and no width under 500.
	Resize(width, height int, pixelRatio float64) error

	// Key presses or releases the key with a KeyboardEvent.code, on a US keyboard. Pressing it again is auto-repeat.
	Key(code string, down bool) error
	// Mouse moves the mouse to a point, and there does what the phase says with a button.
	Mouse(phase Phase, at Point, button Button) error
	// Touch puts down, moves or lifts one finger. WebKit has no touch.
	Touch(phase Phase, at Point, finger int) error

	// Faults returns the errors that the page has thrown or logged since the last call.
	// Chrome and Firefox add some reports of their own, as of a refused request.
	Faults() []string
	// Screenshot returns what the page shows, as a PNG.
	Screenshot() ([]byte, error)
	Close()
}

// A Point is a place in the viewport, in CSS pixels.
type Point struct{ X, Y int }

// A Phase is what a button or a finger does.
type Phase int

// The phases.
const (
	Move Phase = iota
	Down
	Up
)

// A Button is a mouse button, numbered as in MouseEvent.button.
type Button int

// The buttons.
const (
	Left Button = iota
	Middle
	Right
)

// setupTimeout bounds what has no deadline of its own: starting a browser, and opening or closing a page.
const setupTimeout = 2 * time.Minute

// A deadline gives a page its SetDeadline.
type deadline struct{ at time.Time }

func setupDeadline() deadline { return deadline{time.Now().Add(setupTimeout)} }

func (d *deadline) SetDeadline(at time.Time) { d.at = at }

func (d *deadline) context() (context.Context, context.CancelFunc) {
	return context.WithDeadline(context.Background(), d.at)
}

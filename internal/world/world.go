// Package world holds one built scene, and is the only way to reach it.
//
// A [World] begins from an [Origin], and from then on changes only through
// [World.Apply]. Both are plain data, so the same origin and the same changes
// give the same world, whatever the page and the display did in between.
// All that a tick can depend on is here or in the scene, and none of it in a service.
// Nothing here knows when a change comes: that is the work of package stage.
package world

import (
	"cmp"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/options"
	"github.com/frameloop/frameloop/internal/world/params"
	"github.com/frameloop/frameloop/internal/world/timers"
)

// A Scene is a game as a World calls it. Package frameloop makes one from a user's scene. Any field may be nil.
type Scene struct {
	Root any // the user's scene, where a snapshot begins

	Update            func(loop.Tick)
	Draw              func(Frame)
	UpdatePaused      func()
	OnPause, OnResume func()
	Release           func()
	Values            func() map[string]float64
}

// A Frame is what Draw is told.
type Frame struct {
	Tick       int // the number of the latest
	Alpha, FPS float64
	Paused     bool
}

// An Origin is all that a scene can learn from outside as it is built.
type Origin struct {
	Width, Height float64 // from the page; 0 leaves a side to the scene
	Seed          uint32
	Params        params.Values
}

// A World is a scene and all that lives as long as it does. Until Build it has
// no scene, and only keeps its size and parameters up to date.
type World struct {
	Input   input.Reader
	Params  *params.Set
	Timers  timers.Queue
	Saves   Saves
	Fit     Fit
	Screen  Screen
	Pending Pending

	LoopingMusic map[string]Playback // by its path

	// The scene has asked for these. The services give them to it when they may.
	Watched   ScreenParts
	Cursor    string
	TextEntry bool

	scene   Scene
	query   map[string]string // of the page's address, as far as the scene has asked
	seed    uint32
	rng     *rng // nil until the scene asks for random numbers
	looking int  // calls of Draw and Values that are under way
	drawing bool

	current   Change // see UnderWay
	midChange bool

	pageWidth, pageHeight float64
	ownWidth, ownHeight   float64
	builtOnSize           bool // the constructor read the size
	paused                bool // the scene has heard of a pause, and not yet of the resume
	pauseDue              bool
	released              bool
	fault                 string
}

// New returns a World with no scene. It notes in claims the input that the
// scene asks about, and calls refuse with a message for each bad parameter.
func New(o Origin, claims *input.Claims, refuse func(message string)) *World {
	return &World{
		Input: input.Reader{Claims: claims}, Params: params.New(o.Params, refuse), seed: o.Seed,
		pageWidth: o.Width, pageHeight: o.Height, ownWidth: options.DefaultWidth, ownHeight: options.DefaultHeight,
		Saves: Saves{values: map[string]Saved{}, refusals: map[int]string{}, Used: map[string]string{}},
	}
}

// Build runs the scene's constructor.
func (w *World) Build(constructor func() Scene) {
	w.Guard("the constructor", func() { w.scene = constructor() })
	w.Params.Built()
}

// Origin returns what a fresh world needs to begin as this one is about to.
func (w *World) Origin() Origin {
	return Origin{Width: w.pageWidth, Height: w.pageHeight, Seed: w.seed, Params: w.Params.Values()}
}

// Root returns the user's scene, or nil.
func (w *World) Root() any { return w.scene.Root }

// Built reports whether there is a scene.
func (w *World) Built() bool { return w.scene.Update != nil }

// HasMenu reports whether the scene takes input while it is paused.
func (w *World) HasMenu() bool { return w.scene.UpdatePaused != nil }

// Draw has the scene draw itself.
func (w *World) Draw(f Frame) {
	w.drawing = true
	w.look("Draw", func() { w.scene.Draw(f) })
	w.drawing = false
}

// Drawing reports whether Draw is under way. Only that may learn what a recording does not hold.
func (w *World) Drawing() bool { return w.drawing }

// Values returns the numbers that the scene reports.
func (w *World) Values() (values map[string]float64) {
	if w.scene.Values != nil {
		w.look("Values", func() { values = w.scene.Values() })
	}
	return values
}

// RequireTick panics in Draw and in Values. A method calls it if a replay must meet the same calls in the same order.
func (w *World) RequireTick(method string) {
	if w.looking > 0 {
		panic("frameloop: " + method + " cannot be called from Draw or Values, which a replay calls at other times; call it from Update")
	}
}

// look runs code that must not change the world.
func (w *World) look(what string, code func()) {
	w.looking++
	w.Guard(what, code)
	w.looking--
}

// Release lets the scene clean up, even after a panic. The World is of no use after that.
func (w *World) Release() {
	release := w.scene.Release
	w.scene, w.released, w.fault = Scene{}, true, ""
	w.Guard("Release", release)
}

// Released reports whether Release has begun.
func (w *World) Released() bool { return w.released }

// Guard runs code that belongs to the scene, unless it is nil or the scene has panicked before.
func (w *World) Guard(what string, code func()) {
	if code == nil || w.fault != "" {
		return
	}
	w.Fail(Catch(what, code))
}

// Fail notes a panic of the scene's, unless the message is empty or there has been one before.
func (w *World) Fail(message string) { w.fault = cmp.Or(w.fault, message) }

// Fault describes the scene's panic, or is empty if there has been none.
func (w *World) Fault() string { return w.fault }

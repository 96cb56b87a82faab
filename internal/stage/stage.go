// Package stage runs one scene on one loop: it joins timing, run state, options,
// input and drawing, and tells a host what changed. It knows nothing of the
// browser, so package frametest runs the very same code.
//
// Every exported method takes effect before it returns. Called from inside the
// scene's own code, it takes effect as that code returns.
package stage

import (
	"time"

	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/options"
)

// A Host is what a Stage stands in: a page, or a test.
type Host interface {
	// Emit delivers an event. It may call the Stage.
	Emit(Event)
	// Sync is called when the Stage's Needs have changed.
	Sync(Needs)
	// Resize gives the canvas this many pixels. It is called before every picture.
	Resize(width, height int)
	// Now reads a real clock. It only ever ends a frame's work, and adds no game time.
	Now() time.Duration
	// ReducedMotion reports whether the visitor has asked for less of it.
	ReducedMotion() bool
}

// Needs are what a Stage asks of its host.
type Needs struct {
	Frame         bool // call Frame at the next refresh
	Keys, Pointer bool // the scene uses them
	Width, Height float64
}

// An Event is a StateChange, a Ready or an Error.
type Event interface{ event() }

// StateChange reports a new state.
type StateChange struct{ State, Previous loop.State }

// Ready reports that a scene's first picture is drawn.
type Ready struct{}

// Error reports a fault. After a fatal one the Stage has failed.
type Error struct {
	Code, Message string
	Fatal         bool
}

func (StateChange) event() {}
func (Ready) event()       {}
func (Error) event()       {}

// The codes of an Error. Pages rely on them.
const (
	BadOption    = "bad-option"
	BadImage     = "bad-image"
	UnknownScene = "unknown-scene"
	Panic        = "panic"
)

// A Stage runs one scene at a time.
type Stage struct {
	host    Host
	catalog *Catalog
	options options.Options
	params  map[string]string
	loop    *loop.Loop
	run     loop.RunState
	state   loop.State // as last announced
	input   input.State
	list    *canvas.List
	images  images
	view    View

	build Builder
	env   *Env // nil unless a scene is built

	dirty     bool // the picture is out of date
	owesReady bool // a first picture was drawn in this command
	menuInput bool // there is input for the pause menu
	needs     Needs

	depth     int      // of commands under way; the outermost settles
	inScene   bool     // the scene's code is running
	deferred  []func() // commands given while it is
	events    []Event
	emitting  bool
	destroyed bool
}

// New returns a Stage that is loading until [Stage.Open].
func New(catalog *Catalog, host Host, player canvas.Player) *Stage {
	s := &Stage{
		host: host, catalog: catalog, options: options.Defaults(), params: map[string]string{},
		state: loop.Loading, list: canvas.NewList(player), images: images{player: player},
	}
	s.loop = loop.New(s.options.Pace())
	return s
}

// State returns the current state.
func (s *Stage) State() loop.State { return s.state }

// Reason says why the Stage is not running.
func (s *Stage) Reason() loop.Reason { return s.run.Reason() }

// Stats returns the loop's figures.
func (s *Stage) Stats() loop.Stats { return s.loop.Stats() }

// Options returns the settings in force.
func (s *Stage) Options() options.Options { return s.options }

// do runs a command, or keeps it for when the scene's code returns.
func (s *Stage) do(command func()) {
	if s.inScene {
		s.deferred = append(s.deferred, command)
	} else if s.enter() {
		command()
		s.leave()
	}
}

// enter begins a command, unless the Stage is destroyed. Unlike do, it lets the command stay off the heap.
func (s *Stage) enter() bool {
	if !s.destroyed {
		s.depth++
	}
	return !s.destroyed
}

// leave ends a command. The outermost draws, at most once unless the drawing
// itself gives commands, and only then lets the host hear of anything.
func (s *Stage) leave() {
	s.catchUp()
	for s.depth == 1 && s.dirty {
		s.draw()
		s.catchUp()
	}
	if s.depth--; s.depth > 0 {
		return
	}
	if s.owesReady && s.run.Loaded && !s.run.Failed {
		s.events = append(s.events, Ready{})
	}
	s.owesReady = false
	s.syncHost()
	s.emit()
}

// catchUp follows a change of state, and runs the commands that the scene gave.
func (s *Stage) catchUp() {
	for s.transition(); len(s.deferred) > 0 && !s.destroyed; s.transition() {
		command := s.deferred[0]
		s.deferred = s.deferred[1:]
		command()
	}
}

func (s *Stage) syncHost() {
	needs := Needs{
		Frame: s.state == loop.Running || s.menuInput && s.inMenu(),
		Keys:  s.input.Claims.Keys, Pointer: s.input.Claims.Pointer && s.listening(),
		Width: s.options.Width, Height: s.options.Height,
	}
	if needs != s.needs && !s.destroyed {
		s.needs = needs
		s.host.Sync(needs)
	}
}

// emit delivers events in order, also those that a listener causes.
func (s *Stage) emit() {
	if s.emitting {
		return
	}
	s.emitting = true
	for len(s.events) > 0 && !s.destroyed {
		event := s.events[0]
		s.events = s.events[1:]
		s.host.Emit(event)
	}
	s.emitting = false
}

func (s *Stage) warn(code, message string) {
	s.events = append(s.events, Error{Code: code, Message: message})
}

// fail ends the scene. Only the first failure is reported: the rest follow from it.
func (s *Stage) fail(code, message string) {
	if !s.run.Failed {
		s.run.Failed = true
		s.events = append(s.events, Error{Code: code, Message: message, Fatal: true})
		s.dropScene()
		s.images.sweep()
		s.list.Forget()
	}
}

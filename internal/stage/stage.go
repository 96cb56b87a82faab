// Package stage runs one scene on one loop. It decides when the scene is built,
// ticked and drawn, and tells a host what changed. It knows nothing of the
// browser, so package frametest runs the very same code.
//
// Every exported method takes effect before it returns. Called from inside the
// scene's own code, it takes effect as that code returns; see sequencer.go.
//
// All that reaches a scene passes through change.go, and mode.go says what may leave it.
package stage

import (
	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/canvas/images"
	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/options"
	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
	"github.com/frameloop/frameloop/internal/world"
	"github.com/frameloop/frameloop/internal/world/params"
)

// A Stage runs one scene at a time.
type Stage struct {
	host     Host
	needs    Needs // as the host last heard them
	turns    sequencer
	catalog  *Catalog
	options  options.Options
	services []Service

	run   lifecycle.Run
	state lifecycle.State // as last announced
	mode  mode
	held  bool // the pause is a viewer's

	controls
	wakes

	view   View
	list   *canvas.List
	images *images.Cache

	// Each scene gets a world and a loop of its own. While there is none, these are empty.
	scene      string // the name of the one to build: the page's, unless a recording has named another
	world      *world.World
	loop       *loop.Loop
	pageParams *params.Set // follows the page while the world has a recording's parameters

	recorder *recording.Recorder // of the current scene, or of the one that failed; nil without the option record
	secrets  []string            // of all live scenes so far, as one may save a token that the next reads
	replay   replay
	opening  *opening // or nil

	vitals    Vitals
	stopwatch stopwatch

	played    bool // the scene or its figures are no longer as they were built
	dirty     bool // the picture is out of date
	owesReady bool // the host has not heard of this scene's first picture
}

// New returns a Stage that is loading until [Stage.Open].
func New(catalog *Catalog, host Host, renderer canvas.Renderer) *Stage {
	s := &Stage{
		host: host, catalog: catalog, options: options.Defaults(), state: lifecycle.Loading,
		list: canvas.NewList(renderer),
	}
	s.images = s.list.Images
	s.turns = sequencer{react: s.react, finish: s.finish, runaway: s.failRunaway, deliver: host.Emit}
	s.world, s.loop = s.emptyWorld(nil), loop.New(s.options.Pace())
	return s
}

// Verbatim has the renderer sent all that is drawn, also what changes no pixel. It is for tests.
func (s *Stage) Verbatim() { s.list.Verbatim = true }

// State returns the current state.
func (s *Stage) State() lifecycle.State { return s.state }

// Reason says why the Stage is not running.
func (s *Stage) Reason() lifecycle.Reason { return s.run.Reason() }

// Stats returns the loop's figures.
func (s *Stage) Stats() loop.Stats { return s.loop.Stats() }

// Options returns the settings in force.
func (s *Stage) Options() options.Options {
	inForce := s.options
	inForce.Width, inForce.Height = s.world.LeastShape()
	return inForce
}

// Values returns the numbers that the scene reports.
func (s *Stage) Values() map[string]float64 {
	if s.turns.begin() {
		defer s.turns.end()
	}
	return s.world.Values()
}

// react follows every command and every tick with its consequences: a failure, a first picture, a new state.
func (s *Stage) react() {
	if s.replay.waiting && !s.servicesLoading() {
		s.followReplay()
	}
	s.checkForPanic()
	if s.world.Built() && !s.run.Loaded && s.opening == nil && !s.images.Decoding() && !s.servicesLoading() {
		s.run.Loaded = true
		s.draw() // first, so that a scene which cannot be drawn is never announced as running
		s.checkForPanic()
	}
	for s.state != s.run.State() { // twice if the scene panics as it hears of the first
		s.enterState(s.run.State())
		s.checkForPanic()
	}
	s.followSight()
}

// finish ends a turn: it draws once, however much has changed, and brings the host up to date.
func (s *Stage) finish() {
	if s.dirty && !s.loop.InBackground() {
		s.draw()
		s.react()
	}
	if s.owesReady && s.run.Loaded && !s.run.Failed {
		s.owesReady = false
		s.turns.post(Ready{})
	}
	s.announceReplayEnd()
	s.notify(TurnEnding)
	s.syncHost()
}

func (s *Stage) syncHost() {
	width, height := s.world.LeastShape()
	needs := Needs{
		Wakes: s.loop.InBackground() || s.opening != nil,
		Hurry: s.loop.Behind() || s.opening != nil || s.loop.InBackground() && s.hasMessage,
		Frame: s.state == lifecycle.Running && !s.run.OutOfSight() || s.menuHasInput() || s.pollsPads(),
		Keys:  s.claims.NeedFocus() || s.run.NeedsFocus(), Pointer: s.claims.Pointer && s.listening(),
		Fonts: s.list.NamesFonts() && s.world.Built(),
		Width: width, Height: height, Fill: s.world.Fit != world.Fit{},
	}
	if needs != s.needs {
		s.needs = needs
		s.host.Sync(needs)
	}
}

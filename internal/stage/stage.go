// Package stage runs one scene on one loop. It decides when the scene is built,
// ticked and drawn, and tells a host what changed. It knows nothing of the
// browser, so package frametest runs the very same code.
//
// Every exported method takes effect before it returns. Called from inside the
// scene's own code, it takes effect as that code returns; see sequencer.go.
//
// All that reaches a scene passes through source.go, and effects.go says what may leave it.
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
	devices  Devices // nil for a Stage that only verifies
	needs    Needs   // as the host last heard them
	turns    sequencer
	catalog  *Catalog
	options  options.Options
	services []Service

	cycle lifecycle.Cycle
	state lifecycle.State // as last announced

	replay  *replay // the source of the ticks, or nil while that is the player
	allowed effects
	opening *opening // the next source, or nil
	onEnd   func()   // see Rehearse
	past    past     // nil without KeepHistory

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
	secrets  []secret            // of all live scenes so far, as one may save a token that the next reads

	vitals    Vitals
	stopwatch stopwatch

	played    bool // the scene or its figures are no longer as they were built
	dirty     bool // the picture is out of date
	owesReady bool // the host has not heard of this scene's first picture
}

// New returns a Stage that is loading until [Stage.Open]. One that will only [Stage.Verify] needs no devices.
func New(catalog *Catalog, host Host, devices Devices, renderer canvas.Renderer) *Stage {
	s := &Stage{
		host: host, devices: devices, allowed: whileLive, catalog: catalog, options: options.Defaults(), state: lifecycle.Loading,
		list: canvas.NewList(renderer),
	}
	s.images = s.list.Images
	s.turns = sequencer{react: s.react, finish: s.finish, runaway: s.failRunaway, deliver: host.Emit, holds: s.worksInSlices}
	s.world, s.loop = s.emptyWorld(nil), loop.New(s.options.Pace())
	return s
}

// Verbatim has the renderer sent all that is drawn, as it was given, also what changes no pixel. It is for tests.
func (s *Stage) Verbatim() { s.list.KeepsAll, s.list.Verbatim = true, true }

// State returns the current state.
func (s *Stage) State() lifecycle.State { return s.state }

// Reason says why the Stage is not running.
func (s *Stage) Reason() lifecycle.Reason { return s.cycle.Reason() }

// World returns that of the current scene, for package state to look at between two turns.
func (s *Stage) World() *world.World { return s.world }

// Settled reports whether there is a scene, and no seek is on its way through it.
func (s *Stage) Settled() bool { return s.world.Built() && !s.seeking() }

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
	if s.waitsForFiles() && !s.servicesLoading() {
		s.replay.follow()
	}
	if s.Restored() {
		s.past.review()
	}
	s.checkForPanic()
	if s.world.Built() && !s.cycle.Loaded && !s.loading() {
		s.cycle.Loaded = true
		s.draw() // first, so that a scene which cannot be drawn is never announced as running
		s.checkForPanic()
	}
	for s.state != s.cycle.State() { // twice if the scene panics as it hears of the first
		s.enterState(s.cycle.State())
		s.checkForPanic()
	}
	s.followSight()
}

// loading reports whether a first picture would have to wait. Once there is one, only a replay makes the Stage load again.
func (s *Stage) loading() bool { return s.isOpening() || s.images.Decoding() || s.servicesLoading() }

// finish ends a turn: it draws once, however much has changed, and brings the host up to date.
func (s *Stage) finish() {
	if s.dirty && !s.loop.InBackground() {
		s.draw()
		s.react()
	}
	if s.owesReady && s.cycle.Loaded && !s.cycle.Failed {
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
		Wakes: s.loop.InBackground() || s.worksInSlices(),
		Hurry: s.loop.Behind() || s.worksInSlices() || s.loop.InBackground() && s.hasMessage,
		Frame: s.state == lifecycle.Running && !s.cycle.OutOfSight() || s.menuHasInput() || s.pollsPads(),
		Keys:  s.claims.NeedFocus() || s.cycle.NeedsFocus(), Pointer: s.claims.Pointer && s.listening(),
		Fonts: s.list.NamesFonts() && s.world.Built(),
		Width: width, Height: height, Fill: s.world.Fit != world.Fit{},
	}
	if needs != s.needs {
		s.needs = needs
		s.host.Sync(needs)
	}
}

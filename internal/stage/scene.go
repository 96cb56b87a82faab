package stage

import (
	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
	"github.com/frameloop/frameloop/internal/world"
	"github.com/frameloop/frameloop/internal/world/params"
)

// chooseScene makes the scene that the options name the next to be built, as the page's new choice.
func (s *Stage) chooseScene() {
	s.scene = s.options.Scene
	s.setSource(nil, whileLive)
	s.claims, s.menuHasRun = input.Claims{}, false
	s.input.ReleasePads() // nobody reads them until the new scene asks
	s.owesReady = true
	if !s.cycle.Playing() {
		s.cycle.Stop("")
		s.autoplay()
	}
}

func (s *Stage) autoplay() {
	switch {
	case !s.options.Autoplay:
	case s.host.ReducedMotion():
		s.cycle.Stop(lifecycle.ReducedMotion)
	default:
		s.cycle.Start()
	}
}

// rebuild replaces the scene with a fresh one of the same kind, or ends a replay with the page's own.
func (s *Stage) rebuild() {
	s.dropScene(s.paramValues())
	if !s.live() {
		s.scene = s.options.Scene
		s.setSource(nil, whileLive)
	}
	s.build()
}

// build gives the empty world its scene, at game time zero. The Stage is loading until its images are decoded.
func (s *Stage) build() {
	if s.cycle.Failed {
		return // the scene before panicked in Release
	}
	s.loop = s.loop.Fresh(s.options.Pace())
	s.cycle.Loaded, s.played = false, false
	s.input.Reset()
	s.recorder, s.vitals = nil, Vitals{}
	build, name, fault := s.catalog.find(s.scene)
	if build == nil {
		s.fail(UnknownScene, fault)
		return
	}
	if s.options.Record {
		s.beginRecording(name)
	}
	if !s.live() {
		s.replay.Begin(s.replay)
	}
	env := Env{World: s.world, stage: s}
	s.world.Build(func() world.Scene { return build(env) })
	if s.recorder != nil {
		s.recorder.Built()
	}
	s.notify(SceneBuilt)
	s.images.Sweep()
}

// dropScene releases the scene, and leaves an empty world with these parameters.
// The scene's images stay until the next sweep, in case a fresh one wants them.
func (s *Stage) dropScene(values params.Values) {
	old := s.world
	s.images.Unmark()
	s.list.Repaint()
	old.Release()
	s.world, s.pageParams = s.emptyWorld(values), nil
	s.inbox.DropPosted()
	s.notify(SceneEnded)
	if fault := old.Fault(); fault != "" {
		s.fail(Panic, fault)
	}
}

// endScene is dropScene when no other scene follows.
func (s *Stage) endScene() {
	s.dropScene(s.paramValues())
	s.images.Sweep()
}

func (s *Stage) emptyWorld(values params.Values) *world.World {
	origin := world.Origin{Seed: uint32(s.options.Seed), Params: values}
	origin.Width, origin.Height = s.options.PageSize()
	if !s.options.HasSeed {
		origin.Seed = s.host.FreshSeed()
	}
	return s.newWorld(origin, func(message string) { s.warn(BadOption, message) })
}

// paramValues returns the page's parameters.
func (s *Stage) paramValues() params.Values {
	if s.pageParams != nil {
		return s.pageParams.Values()
	}
	return s.world.Params.Values()
}

func (s *Stage) newWorld(origin world.Origin, refuse func(message string)) *world.World {
	w := world.New(origin, &s.claims, refuse)
	w.Input.Source = s.devices
	return w
}

func (s *Stage) warn(code, message string) { s.turns.post(Error{Code: code, Message: message}) }

// fail ends the scene. Only the first failure is reported: the rest follow from it.
func (s *Stage) fail(code, message string) {
	if s.cycle.Failed {
		return
	}
	s.cycle.Failed = true
	s.turns.post(Error{Code: code, Message: message, Fatal: true})
	s.endScene()
	s.list.Forget()
}

func (s *Stage) checkForPanic() {
	if fault := s.world.Fault(); fault != "" {
		s.fail(Panic, fault)
	}
}

func (s *Stage) failRunaway() {
	s.fail(Panic, "The scene keeps starting, pausing or stopping its loop in answer to its own commands, and would freeze the page. "+
		"Look at the calls of Start, Pause, Stop and Restart in its constructor, OnPause, OnResume and Draw.")
}

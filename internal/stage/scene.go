package stage

import (
	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/suggest"
)

// A Scene is a game as the Stage calls it. Package frameloop makes one from a
// user's scene; all but Update and Draw may be nil.
type Scene struct {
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

// A Builder makes a fresh scene.
type Builder func(*Env) Scene

// Adapt turns a func(*frameloop.Env) frameloop.Scene into a Builder. Package
// frameloop sets it, so that package frametest needs nothing exported from there.
var Adapt func(build any) Builder

// A Catalog holds a program's scenes by name. Spaces around a name and its case are ignored.
type Catalog struct {
	names    []string
	builders map[string]Builder
}

// Add adds a scene, and reports false if its name is empty or taken.
func (c *Catalog) Add(name string, build Builder) bool {
	key := suggest.Fold(name)
	if key == "" || c.builders[key] != nil {
		return false
	}
	if c.builders == nil {
		c.builders = map[string]Builder{}
	}
	c.names, c.builders[key] = append(c.names, name), build
	return true
}

// find returns the named scene, the first for no name, or else what to tell the user.
func (c *Catalog) find(name string) (build Builder, fault string) {
	if len(c.names) == 0 {
		return nil, "The program has no scenes. Call frameloop.Register before frameloop.Run."
	}
	if suggest.Fold(name) == "" {
		name = c.names[0]
	}
	if build = c.builders[suggest.Fold(name)]; build == nil {
		fault = "There is no scene " + suggest.Quote(name) + ". " + suggest.DidYouMean(name, c.names) +
			" Use " + suggest.List(c.names) + "."
	}
	return build, fault
}

// Values returns the numbers that the scene reports.
func (s *Stage) Values() (values map[string]float64) {
	if s.env == nil || s.env.scene.Values == nil {
		return nil
	}
	report := s.env.scene.Values
	if s.inScene {
		if message := guard("Values", func() { values = report() }); message != "" {
			s.do(func() { s.fail(Panic, message) })
		}
		return values
	}
	s.do(func() { s.call("Values", func() { values = report() }) })
	return values
}

// load starts the chosen scene afresh. The Stage is loading until its images are decoded.
func (s *Stage) load() {
	s.run.Failed, s.run.Loaded = false, false
	if !s.run.Playing() {
		s.run.Stop("")
		s.autoplay()
	}
	var fault string
	if s.build, fault = s.catalog.find(s.options.Scene); s.build == nil {
		s.loop.Reset()
		s.fail(UnknownScene, fault)
		return
	}
	s.rebuild()
}

func (s *Stage) autoplay() {
	switch {
	case !s.options.Autoplay:
	case s.host.ReducedMotion():
		s.run.Stop(loop.ReducedMotion)
	default:
		s.run.Start()
	}
}

// rebuild replaces the scene with a fresh one, at game time zero.
func (s *Stage) rebuild() {
	if s.dropScene(); s.run.Failed {
		return // in Release
	}
	s.loop.Reset()
	s.input.Reset()
	env := &Env{stage: s, building: true, waiting: !s.run.Loaded}
	s.env = env
	s.call("the constructor", func() { env.scene = s.build(env) })
	env.building = false
	s.images.sweep()
	s.dirty = true
	s.finishLoading()
}

// finishLoading draws the first picture once there is nothing left to wait for.
func (s *Stage) finishLoading() {
	if s.env == nil || !s.env.waiting || s.images.pending() {
		return
	}
	s.env.waiting, s.run.Loaded = false, true
	s.owesReady = true
	s.draw()
}

func (s *Stage) dropScene() {
	env := s.env
	if env == nil {
		return
	}
	s.env = nil
	s.images.unmark()
	s.runScene("Release", env.scene.Release)
}

// call runs the current scene's code, unless the scene has just failed.
func (s *Stage) call(what string, code func()) {
	if s.env != nil {
		s.runScene(what, code)
	}
}

// runScene runs a scene's code, if it has any. A panic there fails this Stage alone.
func (s *Stage) runScene(what string, code func()) {
	if code == nil {
		return
	}
	s.inScene = true
	message := guard(what, code)
	s.inScene = false
	if message != "" {
		s.fail(Panic, message)
	}
}

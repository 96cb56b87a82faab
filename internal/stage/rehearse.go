package stage

import (
	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
	"github.com/frameloop/frameloop/internal/world"
)

// In a rehearsal a test plays one live scene on from the same moments again and again, to search for faults.
// Snapshots cannot reach all of every scene, so whatever it finds must then be played afresh.

// A Mark is the Stage's own part of a moment. A snapshot has the rest.
type Mark struct {
	cycle      lifecycle.Cycle
	state      lifecycle.State
	view       View
	input      input.Queue
	claims     input.Claims
	noPads     bool
	menuHasRun bool
}

// Rehearse keeps the current scene from now on: its Stop and Restart only call ended. It is silent, and tells the page nothing.
func (s *Stage) Rehearse(ended func()) {
	s.onEnd, s.allowed = ended, whileLive&^(sounds|messages)
}

// Mark returns this moment, and what a snapshot must hold with it. Call it between two turns.
func (s *Stage) Mark() (_ *Mark, parts []any) {
	return &Mark{s.cycle, s.state, s.view, s.input.Clone(), s.claims, s.noPads, s.menuHasRun}, []any{s.world, s.loop}
}

// ReturnTo goes back or on to a moment of a rehearsal, once its snapshot is restored.
func (s *Stage) ReturnTo(m *Mark) {
	s.cycle, s.state, s.view, s.input, s.claims, s.noPads, s.menuHasRun = m.cycle, m.state, m.view, m.input.Clone(), m.claims, m.noPads, m.menuHasRun
	s.claims.TakeAsked()
	s.syncHost()
}

// TakeAsked returns the input that the scene has asked about, with the buttons since the last call. A recording is not whole after that.
func (s *Stage) TakeAsked() input.Asked { return s.claims.TakeAsked() }

// Wrap returns a Catalog whose scenes pass through a function as they are built.
func (c *Catalog) Wrap(wrap func(*world.World, world.Scene) world.Scene) *Catalog {
	wrapped := func(build Builder) Builder {
		return func(env Env) world.Scene { return wrap(env.World, build(env)) }
	}
	if c.only != nil {
		return CatalogOf(wrapped(c.only))
	}
	other := &Catalog{names: c.names, builders: map[string]Builder{}}
	for key, build := range c.builders {
		other.builders[key] = wrapped(build)
	}
	return other
}

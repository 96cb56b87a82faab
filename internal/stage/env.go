package stage

import (
	"cmp"

	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/canvas/images"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
	"github.com/frameloop/frameloop/internal/world"
)

// An Env is what one built scene can reach: its World for all that comes in, and its Stage for all that goes out.
type Env struct {
	World *world.World
	stage *Stage
}

// Current reports false once the scene is being released.
func (e Env) Current() bool { return !e.World.Released() }

// Link returns the way to the services.
func (e Env) Link() Link { return Link{e.stage} }

func (e Env) mayCommand() bool { return e.Current() && e.stage.allows(commands) }

// Control calls f with the Stage, if this scene may give commands.
func (e Env) Control(f func(*Stage)) {
	if e.mayCommand() {
		f(e.stage)
	}
}

// Pause pauses the loop. A recording has that pause, so a replay only notes that it is due.
func (e Env) Pause() {
	e.World.AskForPause()
	e.Control(func(s *Stage) { s.Pause(lifecycle.ByScene) })
}

// End stops the scene, and starts a fresh one if asked to. A recording ends there, so in a replay it is a divergence if more follows.
func (e Env) End(restart bool) {
	switch s := e.stage; {
	case s.onEnd != nil:
		s.onEnd()
	case e.mayCommand():
		s.Stop(lifecycle.ByScene)
		if restart {
			s.Start()
		}
	case e.Current() && e.World.Built():
		s.replay.sceneEnded = true
	}
}

// Fit says how the scene is fitted to its canvas, and has the host lay that out at once.
func (e Env) Fit(fit world.Fit) {
	e.World.Fit = fit
	e.stage.syncHost()
}

// Post gives the host a message. A scene may do so as it is released, too.
func (e Env) Post(m Message) {
	if e.stage.allows(messages) {
		e.stage.turns.post(m)
	}
}

// List returns the list that Draw fills.
func (e Env) List() *canvas.List { return e.stage.list }

// Image begins to decode an image, unless the Stage has these bytes already.
// A scene that has been released gets nil, which draws nothing.
func (e Env) Image(name string, data []byte) *images.Image {
	if !e.Current() {
		return nil
	}
	s := e.stage
	return s.images.Load(name, data, func(fault string) {
		s.turns.do(func() {
			if fault != "" {
				s.warn(BadImage, "The browser could not decode "+cmp.Or(name, "the bytes given to ImageFromBytes")+" ("+fault+"). Use a PNG, JPEG, GIF, WebP or AVIF file.")
			}
			s.list.Forget()
			s.dirty = true
		})
	})
}

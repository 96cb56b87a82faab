package stage

import (
	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/canvas/images"
	"github.com/frameloop/frameloop/internal/world"
)

// An Env is what one built scene can reach: its World for all that comes in, and its Stage for all that goes out.
type Env struct {
	World *world.World
	stage *Stage
}

// Current reports false once the scene has been released.
func (e Env) Current() bool { return e.stage.world == e.World }

// Live reports whether the scene is current, and is not being replayed.
func (e Env) Live() bool { return e.Current() && e.stage.replay == nil }

// Control calls f with the Stage, if this scene is live. A replay has what its commands led to.
func (e Env) Control(f func(*Stage)) {
	if e.Live() {
		f(e.stage)
	}
}

// Host returns the Stage's host.
func (e Env) Host() Host { return e.stage.host }

// Post gives the host an event, but not from a replay.
func (e Env) Post(event Event) {
	if e.stage.replay == nil {
		e.stage.turns.post(event)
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
	return s.images.Load(data, func(fault string) {
		s.turns.do(func() {
			if fault != "" {
				s.warn(BadImage, "The browser could not decode "+name+" ("+fault+"). Use a PNG, JPEG, GIF or WebP file.")
			}
			s.list.Forget()
			s.dirty = true
		})
	})
}

package screen

import (
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

// A FullscreenHost is a stage's host that can fill the screen.
type FullscreenHost interface {
	GestureHost
	// EnterFullscreen asks the browser, and calls refused, now or later, if that needs another gesture.
	// Where there is no full screen at all, it does nothing.
	EnterFullscreen(refused func())
	// LeaveFullscreen does nothing unless it is this game that fills the screen.
	LeaveFullscreen()
}

type fullscreen struct {
	request
	link stage.Link
}

// SetFullscreen enters or leaves full screen.
func SetFullscreen(env stage.Env, on bool) {
	if !env.Allows(stage.Screen) {
		return
	}
	stage.Use(env, func(link stage.Link) *fullscreen {
		host := link.Host().(FullscreenHost)
		f := &fullscreen{request{enter: host.EnterFullscreen, leave: host.LeaveFullscreen}, link}
		host.OnGesture(f.retry)
		return f
	}).set(on)
}

// Notice implements [stage.Service]. Full screen outlasts a restart, but not the game.
func (f *fullscreen) Notice(n stage.Notice) {
	over := n == stage.Destroyed || n == stage.StateChanged && f.link.State() == lifecycle.Failed
	if over && f.wanted {
		f.set(false)
	}
}

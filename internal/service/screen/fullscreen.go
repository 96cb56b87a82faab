package screen

import (
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

type fullscreen struct{ request }

// SetFullscreen enters or leaves full screen.
func SetFullscreen(env stage.Env, on bool) {
	if _, open := env.Link().Screen(); !open || !env.Current() {
		return
	}
	stage.Use(env.Link(), func(link stage.Link) *fullscreen {
		return &fullscreen{request{link: link, enter: stage.Screen.EnterFullscreen, leave: stage.Screen.LeaveFullscreen}}
	}).set(on)
}

// Notice implements [stage.Service]. Full screen outlasts a restart, but not the game.
func (f *fullscreen) Notice(n stage.Notice) {
	over := n == stage.Destroyed || n == stage.StateChanged && f.link.Status().State == lifecycle.Failed
	if over && f.wanted {
		f.set(false)
	}
}

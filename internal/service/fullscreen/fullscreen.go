// Package fullscreen puts a game on the whole screen, as soon as the browser allows.
package fullscreen

import (
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

// A Host is a stage's host that can fill the screen.
type Host interface {
	// EnterFullscreen asks the browser, and calls refused, now or later, if that needs another gesture.
	// Where there is no full screen at all, it does nothing.
	EnterFullscreen(refused func())
	// LeaveFullscreen does nothing unless it is this game that fills the screen.
	LeaveFullscreen()
	// OnGesture calls f during each click, tap or key press on the game.
	OnGesture(f func())
}

// A Service is one loop's use of the screen.
type Service struct {
	link    stage.Link
	host    Host
	wanted  bool // the scene's latest word
	waiting bool // for a gesture
}

// Of returns a scene's Service.
func Of(env stage.Env) *Service {
	return stage.Use(env, func(link stage.Link) *Service {
		s := &Service{link: link, host: link.Host().(Host)}
		s.host.OnGesture(s.retry)
		return s
	})
}

// Set enters or leaves full screen.
func (s *Service) Set(on bool) {
	s.wanted, s.waiting = on, false
	if on {
		s.host.EnterFullscreen(func() { s.waiting = s.wanted })
	} else {
		s.host.LeaveFullscreen()
	}
}

// retry tries once more. If even a gesture does not do, the visitor is not asked at each key.
func (s *Service) retry() {
	if s.waiting {
		s.waiting = false
		s.host.EnterFullscreen(func() {})
	}
}

// Notice implements [stage.Service]. Full screen outlasts a restart, but not the game.
func (s *Service) Notice(n stage.Notice) {
	over := n == stage.Destroyed || n == stage.StateChanged && s.link.State() == lifecycle.Failed
	if over && s.wanted {
		s.Set(false)
	}
}

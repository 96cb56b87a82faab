// Package textentry lets a player type through a hidden text field. Only a field
// brings up a phone's keyboard, and only there do dead keys and an IME make text.
package textentry

import "github.com/frameloop/frameloop/internal/stage"

type service struct {
	link stage.Link
	open bool
}

// Set opens or closes the field. Saying the same again does nothing, so a scene may do that in each tick.
// A replay gets no field until it goes live.
func Set(env stage.Env, on bool) {
	env.World.TextEntry = on
	stage.Use(env.Link(), func(link stage.Link) *service { return &service{link: link} }).follow()
}

// Notice implements [stage.Service]. The field goes with the scene that asked for it.
func (s *service) Notice(n stage.Notice) {
	if n == stage.WentLive || n == stage.SceneEnded || n == stage.Rewinding {
		s.follow()
	}
}

func (s *service) follow() {
	host, allowed := s.link.Screen()
	if !allowed || s.open == s.link.World().TextEntry {
		return
	}
	if s.open = !s.open; s.open {
		host.OpenField()
	} else {
		host.CloseField()
	}
}

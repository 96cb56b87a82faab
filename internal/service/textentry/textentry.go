// Package textentry lets a player type through a hidden text field. Only a field
// brings up a phone's keyboard, and only there do dead keys and an IME make text.
package textentry

import "github.com/frameloop/frameloop/internal/stage"

// A Host is a stage's host that has such a field.
type Host interface {
	// OpenField has the field hold the focus in the canvas's place, now and whenever the canvas gets it.
	OpenField()
	// CloseField removes the field, and gives the canvas the focus if the field had it.
	CloseField()
}

// A Service is one loop's use of the field.
type Service struct {
	link   stage.Link
	host   Host
	wanted bool // by the scene
	open   bool
}

// Of returns a scene's Service.
func Of(env stage.Env) *Service {
	return stage.Use(env, func(link stage.Link) *Service { return &Service{link: link, host: link.Host().(Host)} })
}

// Set opens or closes the field. Saying the same again does nothing, so a scene may do that in each tick.
// A replay gets no field until it goes live.
func (s *Service) Set(wanted bool) {
	s.wanted = wanted
	open := wanted && s.link.Allows(stage.Screen)
	if open == s.open {
		return
	}
	s.open = open
	if open {
		s.host.OpenField()
	} else {
		s.host.CloseField()
	}
}

// Notice implements [stage.Service]. The field goes with the scene that asked for it.
func (s *Service) Notice(n stage.Notice) {
	switch n {
	case stage.WentLive:
		s.Set(s.wanted)
	case stage.SceneEnded:
		s.Set(false)
	}
}

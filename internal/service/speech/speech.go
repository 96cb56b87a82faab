// Package speech gives a scene's announcements to a screen reader.
package speech

import (
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

// maxWaiting is how many announcements wait to be spoken. Older ones are dropped.
const maxWaiting = 8

type service struct {
	link    stage.Link
	waiting []string
}

// Announce has a text spoken, at the end of the turn or when the scene starts.
func Announce(env stage.Env, text string) {
	if _, open := env.Link().Screen(); !open || !env.Current() || text == "" {
		return
	}
	s := stage.Use(env.Link(), func(link stage.Link) *service { return &service{link: link} })
	s.waiting = append(s.waiting[max(0, len(s.waiting)-maxWaiting+1):], text)
	s.link.Poke()
}

// Notice implements [stage.Service].
func (s *service) Notice(n stage.Notice) {
	switch n {
	case stage.TurnEnding:
		s.speak()
	case stage.SceneEnded, stage.Rewinding:
		s.speak()
		s.waiting = nil
	}
}

// speak holds back a game that has not started, or is out of sight, as the visitor is reading something else.
func (s *service) speak() {
	host, open := s.link.Screen()
	status := s.link.Status()
	if !open || status.InBackground || status.State == lifecycle.Loading || status.State == lifecycle.Stopped {
		return
	}
	for _, text := range s.waiting {
		host.Announce(text)
	}
	s.waiting = s.waiting[:0]
}

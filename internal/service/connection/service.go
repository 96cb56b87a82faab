// Package connection keeps a live match connected to its relay, and level with the relay's clock.
//
// All that depends on real time is decided here, and given to the match as records, through the world. So a match
// that is given the same records again, by a recording, does the same.
package connection

import (
	"slices"

	"github.com/frameloop/frameloop/internal/netplay/wire"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

type service struct {
	link   stage.Link
	open   []*Connection // of the current scene
	ended  []*Connection // with the last scene, and still to be closed
	claims []*claim
}

// A claim is to a seat in one room. It outlasts a scene, as a seek builds the scene again.
type claim struct {
	url     string
	token   wire.Token
	hasLeft bool
}

// claimFor returns one that no other connection is using.
func (s *service) claimFor(url string, newToken func(url string) string) *claim {
	for _, found := range s.claims {
		if found.url == url && !slices.ContainsFunc(s.open, func(c *Connection) bool { return c.claim == found }) {
			return found
		}
	}
	fresh := &claim{url: url, token: wire.Token(newToken(url))}
	s.claims = append(s.claims, fresh)
	return fresh
}

func (s *service) forget(c *claim) {
	s.claims = slices.DeleteFunc(s.claims, func(other *claim) bool { return other == c })
}

// Notice implements [stage.Service].
func (s *service) Notice(n stage.Notice) {
	switch n {
	case stage.StateChanged:
		for _, c := range s.open {
			c.pace.leader.Reset() // so the scene does not make up for the time. The match does, in slices
			if s.link.Status().State != lifecycle.Running {
				c.Send(wire.Record{Kind: wire.Away})
			}
		}
	case stage.SceneEnded:
		s.open, s.ended = nil, append(s.ended, s.open...)
	case stage.SceneBuilt, stage.TurnEnding, stage.Destroyed:
		// Only now is it known whether a replay follows. That may go live again, and then wants the seat.
		for _, c := range s.ended {
			c.close(s.link.Status().Live)
		}
		s.ended = nil
	}
}

package frametest

import (
	"time"

	"github.com/frameloop/frameloop/internal/netplay/rooms"
	"github.com/frameloop/frameloop/internal/netplay/wire"
)

// A game that Explore plays gets a relay of its own. Its other seats are taken by followers, which
// each do what the one before did, a little later. So the game gets past a lobby, and has rollbacks.

const (
	exploredRoundTrip = 100 * time.Millisecond
	followerDelay     = 300 * time.Millisecond
)

func (l *link) openOwnRelay(now time.Duration) {
	*l = link{relay: NewRelay(nil), roundTrip: exploredRoundTrip, clockLead: -now, hasFollowers: true, made: l.made}
}

// lead has the followers copy a message that the relay has just had from the game.
func (s *socket) lead(room string, message []byte) {
	r := s.link.relay
	switch record, _ := wire.Parse(message); record.Kind {
	case wire.Hello:
		g, _ := wire.ParseGreeting(record.Data)
		for range g.Seats - 1 {
			g.Token, g.HasLeft = g.Token+"+", false
			follower := r.hub.Connect(r.now, room, "follower", func() {})
			follower.Receive(r.now, g.Record().Append(nil))
			s.followers = append(s.followers, follower)
		}
	case wire.Input, wire.Ping, wire.Away:
		s.passOn(record, s.followers)
	case wire.Leave:
		for _, follower := range s.followers {
			follower.Receive(r.now, message)
			follower.Disconnect(r.now)
		}
	}
}

func (s *socket) passOn(record wire.Record, followers []*rooms.Client) {
	if len(followers) == 0 {
		return
	}
	r := s.link.relay
	s.following.parcels = append(s.following.parcels, parcel{r.now + followerDelay, func() {
		record.Seat++
		followers[0].Receive(r.now, record.Append(nil))
		s.passOn(record, followers[1:])
	}})
}

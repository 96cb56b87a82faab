package frametest

import (
	"strconv"
	"time"

	"github.com/frameloop/frameloop/internal/netplay/rooms"
	"github.com/frameloop/frameloop/internal/service/transfer"
)

// The sizes of the header of a short WebSocket frame. One from a browser has a mask.
const upHeaderBytes, downHeaderBytes = 6, 2

// A socket joins a page to a Relay.
type socket struct {
	link     *link
	now      *time.Duration          // the page's clock
	listener transfer.SocketListener // nil once the page has closed it
	client   *rooms.Client           // nil unless the relay has it
	woken    bool
	up, down line

	room      string
	followers []*rooms.Client
	following line // from one of them to the next
}

// A line carries things one way, in order.
type line struct {
	link    *link
	toPage  bool
	parcels []parcel
}

type parcel struct {
	due    time.Duration
	arrive func()
}

func (l *line) send(arrive func()) {
	r := l.link.relay
	delay := max(0, l.link.roundTrip/2) + time.Duration(r.random.Int64N(int64(max(0, l.link.jitter))+1))
	l.parcels = append(l.parcels, parcel{r.now + delay, arrive})
}

// due returns the relay's time at which the first parcel arrives.
func (l *line) due() (at time.Duration, found bool) {
	if len(l.parcels) == 0 {
		return 0, false
	}
	at = max(l.parcels[0].due, l.link.stalledUntil)
	if l.toPage {
		at = max(at, l.link.frozenUntil)
	}
	return at, true
}

func (l *line) deliver() {
	first := l.parcels[0]
	l.parcels = l.parcels[1:]
	first.arrive()
}

// Dial implements [transfer.Relays].
func (p *page) Dial(address string, listener transfer.SocketListener) transfer.Socket {
	l := &p.link
	if p.watched && l.relay == nil {
		l.openOwnRelay(p.Now())
	}
	s := &socket{link: l, now: p.now, listener: listener, up: line{link: l}, down: line{link: l, toPage: true}, following: line{link: l}}
	room, err := serverURL().Parse(address)
	switch r := l.relay; {
	case err != nil:
		listener.Closed(transfer.Invalid)
	case r == nil || r.now < l.cutUntil:
		listener.Closed(transfer.Unreachable)
	default:
		r.sockets, s.room = append(r.sockets, s), room.Path
		s.up.send(func() {
			s.client = r.hub.Connect(r.now, s.room, strconv.Itoa(l.number), func() { s.woken = true })
			s.tellPage(transfer.SocketListener.Opened)
		})
	}
	return s
}

func (s *socket) tellPage(tell func(transfer.SocketListener)) {
	s.down.send(func() {
		if s.listener != nil {
			*s.now = s.link.relay.now - s.link.clockLead
			tell(s.listener)
		}
	})
}

// Send implements [transfer.Socket].
func (s *socket) Send(message []byte) {
	s.link.traffic += upHeaderBytes + len(message)
	s.up.send(func() {
		if s.client != nil {
			s.client.Receive(s.link.relay.now, message)
		}
		if s.link.hasFollowers {
			s.lead(s.room, message)
		}
	})
}

// Close implements [transfer.Socket].
func (s *socket) Close() {
	if s.listener != nil && s.link.relay != nil {
		s.up.send(s.disconnect)
	}
	s.listener = nil
}

func (s *socket) disconnect() {
	if s.client != nil {
		s.client.Disconnect(s.link.relay.now)
		s.client = nil
	}
}

// flush sends what the relay has for the page.
func (s *socket) flush() {
	for s.woken && s.client != nil {
		s.woken = false
		message, last := s.client.Next(nil)
		if len(message) > 0 {
			s.link.traffic += downHeaderBytes + len(message)
			s.tellPage(func(l transfer.SocketListener) { l.Received(message) })
		}
		if last {
			s.hangUp()
		}
	}
}

// hangUp closes the socket at the relay's end.
func (s *socket) hangUp() {
	s.disconnect()
	s.tellPage(func(l transfer.SocketListener) {
		s.listener = nil
		l.Closed(transfer.Unreachable)
	})
}

// breakOff is hangUp, and loses what is on its way.
func (s *socket) breakOff() {
	s.up.parcels, s.down.parcels = nil, nil
	s.hangUp()
}

func (s *socket) isOver() bool {
	return s.client == nil && len(s.up.parcels)+len(s.down.parcels) == 0
}

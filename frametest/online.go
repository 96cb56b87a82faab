package frametest

import (
	"maps"
	"slices"
	"strconv"
	"time"
)

// Online connects a game to a Relay. Without it, a match ends as if there were no connection.
// [Explore] needs none: it gives each play a relay, with players in the other seats who copy its moves.
func Online(r *Relay) Option { return func(s *setup) { s.link.relay = r } }

// Lag gives a game's messages a round trip to the Relay. Each way takes half of it, and up to jitter more.
// They stay in order, as on a WebSocket.
func Lag(roundTrip, jitter time.Duration) Option {
	return func(s *setup) { s.link.roundTrip, s.link.jitter = roundTrip, jitter }
}

// Build names the game's build. Games whose names differ cannot play together.
func Build(name string) Option { return func(s *setup) { s.link.build = name } }

// A link is a page's way to a Relay.
type link struct {
	relay             *Relay
	roundTrip, jitter time.Duration
	build             string
	hasFollowers      bool
	closed            bool // its tab

	number    int           // among the relay's pages
	clockLead time.Duration // of the relay's clock over the page's
	frameAt   time.Duration // the relay's time of the next frame

	stalledUntil, cutUntil, frozenUntil time.Duration // by the relay's clock
	traffic                             int

	tokens, reloaded map[string]string // by URL: those of this page, and those that it has yet to take from the one before
	made             int               // tokens
}

// join puts the game on its relay's clock, if it has one.
func (g *Game[S]) join() {
	l := &g.page.link
	if r := l.relay; r != nil {
		r.pages++
		r.displays = append(r.displays, g)
		l.number, l.clockLead, l.frameAt = r.pages, r.now, r.now
	}
}

func (g *Game[S]) nextFrame() time.Duration {
	return max(g.page.link.frameAt, g.page.link.frozenUntil)
}

func (g *Game[S]) frameAt(now time.Duration) {
	g.t.Helper()
	l := &g.page.link
	g.frames++
	l.frameAt = now + g.gaps[g.frames%len(g.gaps)]
	g.now = now - l.clockLead
	g.frame()
}

// pass lets time pass with no frame. The other games of a relay run on meanwhile.
func (g *Game[S]) pass(d time.Duration) {
	l := &g.page.link
	if l.relay == nil {
		g.now += d
		return
	}
	g.t.Helper()
	at := l.relay.now + max(0, d)
	for more := true; more; {
		more = l.relay.runNextFrame(at, g)
	}
	l.frameAt, g.now = at+g.gaps[g.frames%len(g.gaps)], at-l.clockLead
}

// getsFrames reports false for a page that is frozen or closed.
func (l *link) getsFrames() bool { return l.relay == nil || !l.closed && l.relay.now >= l.frozenUntil }

func (g *Game[S]) relayLink() *link {
	g.t.Helper()
	if g.page.link.relay == nil {
		g.fail("the game has no relay; give it the option Online")
	}
	return &g.page.link
}

// SetLag changes the [Lag], for the messages that are sent from now on.
func (g *Game[S]) SetLag(roundTrip, jitter time.Duration) {
	g.page.link.roundTrip, g.page.link.jitter = roundTrip, jitter
}

// Stall holds up the game's messages both ways for the next d, as a lost packet does. Then they all arrive.
func (g *Game[S]) Stall(d time.Duration) {
	g.t.Helper()
	l := g.relayLink()
	l.stalledUntil = l.relay.now + d
}

// Cut closes the game's sockets, and loses the messages that are on their way. For the next d, no other opens.
func (g *Game[S]) Cut(d time.Duration) {
	g.t.Helper()
	l := g.relayLink()
	l.cutUntil = l.relay.now + d
	for _, s := range l.relay.sockets {
		if s.link == l {
			s.breakOff()
		}
	}
}

// Freeze has the game run no frame and hear nothing for the next d, as on a machine that is busy.
func (g *Game[S]) Freeze(d time.Duration) {
	g.t.Helper()
	l := g.relayLink()
	l.frozenUntil = l.relay.now + d
}

// CloseTab is Leave for good: the game's sockets close, and it runs no more frames. The relay holds its seat for a while.
func (g *Game[S]) CloseTab() {
	g.t.Helper()
	l := g.relayLink()
	g.Leave()
	l.closed = true
	for _, s := range l.relay.sockets {
		if s.link == l {
			s.Close()
		}
	}
	l.relay.displays = slices.DeleteFunc(l.relay.displays, func(d display) bool { return d == g })
}

// Reload closes the tab of a game, and returns an option for the game that a reload gives. That has the same Relay and
// Lag, and comes back to the same seats.
func (g *Game[S]) Reload() Option {
	g.t.Helper()
	g.CloseTab()
	old := g.page.link
	return func(s *setup) {
		s.link = link{relay: old.relay, roundTrip: old.roundTrip, jitter: old.jitter, build: old.build, reloaded: map[string]string{}}
		maps.Copy(s.link.reloaded, old.reloaded)
		maps.Copy(s.link.reloaded, old.tokens)
	}
}

// Traffic returns how many bytes the game and its Relay have sent each other, with the headers of WebSocket frames.
func (g *Game[S]) Traffic() int { return g.page.link.traffic }

// Program implements [transfer.Relays].
func (p *page) Program() string { return p.link.build }

// SeatToken implements [transfer.Relays].
func (p *page) SeatToken(url string) string {
	l := &p.link
	token, kept := l.reloaded[url]
	delete(l.reloaded, url)
	if !kept {
		l.made++
		token = "seat-token-" + strconv.Itoa(l.number) + "-" + strconv.Itoa(l.made)
	}
	if l.tokens == nil {
		l.tokens = map[string]string{}
	}
	l.tokens[url] = token
	return token
}

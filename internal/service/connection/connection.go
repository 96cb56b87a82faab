package connection

import (
	"encoding/base64"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/netplay/wire"
	"github.com/frameloop/frameloop/internal/service/transfer"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/text/suggest"
	"github.com/frameloop/frameloop/internal/world"
)

const (
	// maxSilence is how long a socket may bring nothing before it counts as dead. A relay speaks twenty times a second.
	maxSilence = 5 * time.Second
	maxOpening = 20 * time.Second
	// A cut is followed by tries to connect, further and further apart, and in the end by an error.
	firstRetry, longestRetry = 100 * time.Millisecond, 2 * time.Second
	giveUpAfter              = time.Minute
)

// Progress is how far a match has got.
type Progress struct {
	Match                  uint64 // 0 before its Welcome
	LogBytes, Head, Closed int
	Begun                  bool
}

// A Connection joins one match to a room. It has no socket until its first live tick.
type Connection struct {
	service *service
	env     stage.Env
	inWorld *world.Connection
	url     string
	rules   wire.Rules
	claim   *claim

	socket   transfer.Socket // nil between two tries
	greeting wire.Greeting
	isOpen   bool
	heard    []byte // records for the match's next tick
	closed   int    // the latest closed tick, until it is among those
	pace     pace

	// These count the scene's ticks as time, so a tab that was frozen or hidden does not blame the relay.
	silent, cutFor, retryIn time.Duration
	heardAt                 time.Duration // by the host's clock

	reached  bool // a socket has opened
	welcomed bool // the relay has given a place
	over     bool
}

// Open returns a Connection. The rules get their tick rate from the first tick.
func Open(env stage.Env, url string, rules wire.Rules) *Connection {
	s := stage.Use(env.Link(), func(link stage.Link) *service { return &service{link: link} })
	c := &Connection{service: s, env: env, inWorld: env.World.Pending.AddConnection(), url: url, rules: rules, over: !env.Current()}
	s.link.RefuseRewinds("the scene has joined an online match.")
	if !c.over {
		s.open = append(s.open, c)
	}
	return c
}

// Tick calls run with the records that have come since the last tick. Call it during the scene's tick.
func (c *Connection) Tick(tick *world.Change, p Progress, run func(heard []byte)) {
	link := c.service.link
	relays, live := link.Relays()
	if live = live && !c.over; live {
		c.rules.TickRate = tick.TickRate
		c.listen(relays, tick, p)
	}
	var heard []byte
	for _, text := range c.inWorld.Heard {
		heard, _ = base64.RawURLEncoding.AppendDecode(heard, []byte(text)) // a damaged recording gives the match damaged records
	}
	c.inWorld.Heard = nil
	if !live || !c.pace.catchingUp {
		run(heard)
		return
	}
	began := link.Now()
	run(heard)
	c.pace.sliceTook(link.Now() - began)
}

// listen gives the world what the match is to hear.
func (c *Connection) listen(relays transfer.Relays, tick *world.Change, p Progress) {
	link := c.service.link
	now := link.Now()
	c.keepConnected(relays, now, tick.Tick.Length, p)
	if c.isOpen && c.pace.pingIsDue(now) {
		c.ping(now)
	}
	if c.closed > p.Closed && c.pace.match == p.Match {
		c.tell(wire.Record{Kind: wire.ClosedMore, Number: c.closed - p.Closed})
		p.Closed, c.closed = c.closed, 0
	}
	p.Closed = max(p.Closed, c.closed)
	c.tellClosed()
	c.heard = c.pace.steer(c.heard, link, now, tick, p)
	if len(c.heard) > 0 {
		link.Send(world.Change{Kind: world.Heard, Number: c.inWorld.Number, Body: base64.RawURLEncoding.EncodeToString(c.heard)})
	}
	c.heard = nil
}

func (c *Connection) keepConnected(relays transfer.Relays, now, step time.Duration, p Progress) {
	c.silent += step
	c.cutFor += step
	c.retryIn -= step
	switch silence := min(c.silent, now-c.heardAt); {
	case c.isOpen && silence > maxSilence, c.socket != nil && silence > maxOpening:
		c.Closed(transfer.Unreachable)
	case c.socket == nil && c.retryIn <= 0 && len(c.heard) == 0: // the Progress must include all that was heard
		c.dial(relays, now, p)
	}
}

func (c *Connection) dial(relays transfer.Relays, now time.Duration, p Progress) {
	if c.claim == nil {
		c.claim = c.service.claimFor(c.url, relays.SeatToken)
		c.greeting.Match = p.Match
		c.tell(wire.Record{Kind: wire.Cut}) // a replay that has gone live was last told otherwise
	}
	c.greeting.Rules, c.greeting.Build = c.rules, wire.Hash(relays.Program())
	c.greeting.Token, c.greeting.HasLeft, c.greeting.LogBytes = c.claim.token, c.claim.hasLeft, 0
	if c.greeting.Match == p.Match {
		c.greeting.LogBytes = p.LogBytes
	}
	c.silent, c.heardAt, c.retryIn = 0, now, 0
	if socket := relays.Dial(c.url, c); c.retryIn == 0 { // or it has closed already
		c.socket = socket
	}
}

func (c *Connection) tell(r wire.Record) { c.heard = r.Append(c.heard) }

// tellClosed passes on only the latest Closed, or a hidden tab would gather thousands.
func (c *Connection) tellClosed() {
	if c.closed > 0 {
		c.tell(wire.Record{Kind: wire.Closed, Number: c.closed})
		c.closed = 0
	}
}

// Send sends a record, if a socket is open.
func (c *Connection) Send(r wire.Record) {
	if c.isOpen {
		c.socket.Send(r.Append(nil))
	}
}

func (c *Connection) ping(now time.Duration) { c.Send(c.pace.ping(now)) }

// Opened implements [transfer.SocketListener].
func (c *Connection) Opened() {
	c.isOpen, c.reached = true, true
	now := c.service.link.Now()
	c.silent, c.heardAt = 0, now
	c.pace.restart(now)
	c.Send(c.greeting.Record())
	c.ping(now)
}

// Received implements [transfer.SocketListener].
func (c *Connection) Received(message []byte) {
	now := c.service.link.Now()
	c.silent, c.heardAt = 0, now
	for len(message) > 0 && c.isOpen {
		r, size := wire.Parse(message)
		if size == 0 {
			r = wire.Broken.Record(0)
		}
		message = message[size:]
		c.receive(now, r)
	}
}

func (c *Connection) receive(now time.Duration, r wire.Record) {
	switch r.Kind {
	case wire.Input, wire.Released, wire.Joined, wire.Left:
		c.tell(r)
	case wire.Welcome:
		place, _ := wire.ParsePlace(r.Data) // the match reports a bad one
		c.greeting.Match, c.welcomed, c.claim.hasLeft = place.Match, true, false
		c.pace.match = place.Match
		c.tell(r)
	case wire.Current:
		c.pace.current = true
		c.tell(r)
	case wire.Closed:
		c.closed = r.Number
	case wire.Pong:
		c.pace.pong(now, r)
	case wire.Ended:
		c.end(r)
	default:
		c.end(wire.Broken.Record(0))
	}
}

func (c *Connection) end(r wire.Record) {
	c.hangUp()
	switch why := wire.Reason(r.Number); {
	case !c.welcomed && c.greeting.Match != 0 && (why == wire.Gone || why == wire.OtherBuild):
		c.greeting.Match = 0 // a replay has gone live, and its match is over, so it joins the room afresh
		return
	case why == wire.Replaced:
		c.service.forget(c.claim) // or leaving would take the seat from the other page
	case why == wire.Slow:
		c.retryIn = firstRetry
		return
	}
	c.tellClosed()
	c.tell(r)
	c.retryIn = giveUpAfter // the match closes the connection at its next tick
}

// Closed implements [transfer.SocketListener].
func (c *Connection) Closed(fault transfer.Fault) {
	if c.pace.match != 0 {
		c.cutFor = 0
		c.tell(wire.Record{Kind: wire.Cut})
	}
	c.hangUp()
	c.retryIn = max(firstRetry, min(c.cutFor/2, longestRetry))
	if !c.reached || c.cutFor > giveUpAfter {
		c.service.link.Log("No relay answers at " + suggest.Quote(c.url) + ". " + remedies[fault])
		c.end(wire.Unreachable.Record(0))
	}
}

var remedies = [...]string{
	transfer.Invalid:  "Check the room's URL. A page that came by https needs a relay that has it too.",
	transfer.FromDisk: "A page that was opened from disk has no server. Run the game from one, or give the room a whole URL.",
	transfer.Unreachable: `Check the connection. "frameloop serve" and "frameloop host" have a relay under rooms/. ` +
		"One on another origin must list the page's, and a Content-Security-Policy must list it in connect-src.",
}

func (c *Connection) hangUp() {
	if c.socket != nil {
		c.socket.Close()
	}
	c.socket, c.isOpen = nil, false
	c.pace.match, c.pace.current = 0, false
}

// Leave gives up the seat, and ends the Connection.
func (c *Connection) Leave() {
	c.env.World.Pending.EndConnection(c.inWorld)
	c.service.open = slices.DeleteFunc(c.service.open, func(other *Connection) bool { return other == c })
	c.close(true)
}

func (c *Connection) close(leave bool) {
	if leave && c.claim != nil && !c.over {
		c.Send(wire.Record{Kind: wire.Leave})
		c.claim.hasLeft = true
	}
	c.hangUp()
	c.over = true
	c.service.link.Unfollow(&c.pace.leader)
}

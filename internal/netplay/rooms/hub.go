// Package rooms is a relay with no sockets and no clock: messages and the time are arguments.
// Package relay puts it on a network, and frametest on a clock that a test moves.
//
// It runs no game code. It gives out seats and the seed, puts each input in a match's log at the first tick that is
// still open, and closes the ticks as time passes. A client has no queue, only a position in the log. So one that
// reads slowly costs no memory, and holds up no other.
//
// Nothing here is safe for concurrent use.
package rooms

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/netplay/wire"
)

// Beat is how often to call [Hub.Advance]. It is a fraction of closeEvery, so that the rooms do not all send at once.
const Beat = 10 * time.Millisecond

const (
	greetingTime = 10 * time.Second // for a client to say Hello
	maxSilence   = time.Second      // of a player who holds something. A game that runs sends several pings in that time
	maxNameBytes = 256
)

// Config has the fields of relay.Config, which describes them. A zero means the default.
type Config struct {
	Rooms, PerAddress, Watchers, MessagesPerSecond int
	MatchBytes, TotalBytes, DownloadBytes          int
	MatchLength, SeatHold                          time.Duration
	MixBuilds                                      bool
}

func (c Config) withDefaults() Config {
	c.Rooms = cmp.Or(c.Rooms, 1000)
	c.PerAddress = cmp.Or(c.PerAddress, 64)
	c.Watchers = cmp.Or(c.Watchers, 16)
	c.MessagesPerSecond = cmp.Or(c.MessagesPerSecond, 300)
	c.MatchBytes = min(cmp.Or(c.MatchBytes, 16<<20), wire.MaxNumber/2)
	c.TotalBytes = cmp.Or(c.TotalBytes, 256<<20)
	c.DownloadBytes = cmp.Or(c.DownloadBytes, 64<<20)
	c.MatchLength = min(cmp.Or(c.MatchLength, 2*time.Hour), wire.MaxNumber/2*time.Millisecond)
	c.SeatHold = cmp.Or(c.SeatHold, 2*time.Minute)
	return c
}

// A Hub has all the rooms of one relay.
type Hub struct {
	config Config
	random func() uint64

	rooms    map[roomKey]*room
	greeting map[*Client]bool // those that have yet to say Hello
	uses     map[string]use   // by address
	// downloads has, for each address, when it has its whole DownloadBytes again. That outlasts its connections.
	downloads map[string]time.Duration
	clients   int
	draining  bool
}

// A roomKey has Rules only with MixBuilds.
type roomKey struct {
	name  string
	rules wire.Rules
}

// use is what one address has. A room counts as well as a connection, as it outlasts one.
type use struct{ clients, rooms int }

// New returns a Hub that takes its seeds and the IDs of its matches from random.
func New(c Config, random func() uint64) *Hub {
	return &Hub{
		config: c.withDefaults(), random: random,
		rooms: map[roomKey]*room{}, greeting: map[*Client]bool{}, uses: map[string]use{}, downloads: map[string]time.Duration{},
	}
}

// Connect adds a client that asks for a room. The Hub calls wake whenever [Client.Next] may have something new.
func (h *Hub) Connect(now time.Duration, name, address string, wake func()) *Client {
	c := &Client{hub: h, name: name, address: address, wake: wake, seat: wire.NoSeat, heardAt: now, allowance: h.burst()}
	h.clients++
	h.count(address, use{clients: 1})
	h.greeting[c] = true
	switch {
	case h.uses[address].clients > h.config.PerAddress:
		c.end(now, wire.TooManyFromHere, 0)
	case len(h.greeting) > h.config.Rooms*wire.MaxSeats:
		c.end(now, wire.Full, 0)
	case len(name) > maxNameBytes:
		c.end(now, wire.Broken, 0)
	}
	return c
}

// burst is how many messages may come at once, as they do after a stall.
func (h *Hub) burst() float64 { return 2 * float64(h.config.MessagesPerSecond) }

func (h *Hub) count(address string, more use) {
	u := h.uses[address]
	u.clients += more.clients
	u.rooms += more.rooms
	if h.uses[address] = u; u == (use{}) {
		delete(h.uses, address)
	}
}

// allowDownload counts the part of a log that a client lacks, unless its address has had too much in the last minute.
// An address that has had none may have a log of any size. So may one that lacks little, as a player does after a cut.
func (h *Hub) allowDownload(now time.Duration, address string, bytes int) bool {
	if bytes <= chunkBytes {
		return true
	}
	until := max(now, h.downloads[address])
	cost := time.Duration(float64(time.Minute) * float64(bytes) / float64(h.config.DownloadBytes))
	if until > now && until+cost > now+time.Minute {
		return false
	}
	h.downloads[address] = until + cost
	return true
}

// admit puts a client in its room, or returns why it cannot.
func (h *Hub) admit(now time.Duration, c *Client, g wire.Greeting) (refusal wire.Reason) {
	key := roomKey{name: c.name}
	if h.config.MixBuilds {
		key.rules = g.Rules
	}
	if r := h.rooms[key]; r != nil && g.HasLeft {
		r.giveUp(now, g.Token)
	}
	// A match that nobody is in must not keep a newer build out of its room.
	if r := h.rooms[key]; r != nil && len(r.clients) == 0 && g.Match == 0 && r.differs(g) != 0 {
		r.end(now, wire.Gone, 0)
	}
	r := h.rooms[key]
	switch {
	case g.Match != 0 && (r == nil || r.id != g.Match):
		return wire.Gone
	case r != nil:
	case h.draining:
		return wire.Closing
	case len(h.rooms) >= h.config.Rooms:
		return wire.Full
	case h.uses[c.address].rooms >= h.config.PerAddress:
		return wire.TooManyFromHere
	case g.LogBytes != 0:
		return wire.Broken
	default:
		r = h.open(now, key, c.address, g)
	}
	return r.admit(now, c, g)
}

func (h *Hub) open(now time.Duration, key roomKey, address string, g wire.Greeting) *room {
	r := &room{
		hub: h, key: key, opener: address, rules: g.Rules, build: g.Build,
		id: h.random() | 1, seed: h.random(), began: now, seats: make([]seat, g.Seats),
	}
	h.rooms[key] = r
	h.count(address, use{rooms: 1})
	return r
}

// Advance closes the ticks whose time has passed, and ends what has gone on too long.
func (h *Hub) Advance(now time.Duration) {
	for c := range h.greeting {
		if now-c.heardAt > greetingTime {
			c.end(now, wire.Slow, 0)
		}
	}
	for _, r := range h.rooms {
		r.advance(now)
	}
	h.limitBytes(now)
	maps.DeleteFunc(h.downloads, func(_ string, until time.Duration) bool { return until <= now })
}

// limitBytes ends the largest matches, so that those who fill the memory are the ones to lose by it.
func (h *Hub) limitBytes(now time.Duration) {
	for excess := h.Stats().Bytes - h.config.TotalBytes; excess > 0 && len(h.rooms) > 0; {
		var largest *room
		for _, r := range h.rooms {
			if largest == nil || r.bytes() > largest.bytes() {
				largest = r
			}
		}
		excess -= largest.bytes()
		largest.end(now, wire.TooLong, 0)
	}
}

// Drain has the Hub open no more rooms.
func (h *Hub) Drain() { h.draining = true }

// Close drains the Hub, and ends every match.
func (h *Hub) Close(now time.Duration) {
	h.Drain()
	for c := range h.greeting {
		c.end(now, wire.Closing, 0)
	}
	for _, r := range h.rooms {
		r.end(now, wire.Closing, 0)
	}
}

// Stats are what a Hub holds now.
type Stats struct{ Rooms, Connections, Bytes int }

// Stats counts it.
func (h *Hub) Stats() Stats {
	s := Stats{Rooms: len(h.rooms), Connections: h.clients}
	for _, r := range h.rooms {
		s.Bytes += r.bytes()
	}
	return s
}

// A History is a match so far.
type History struct {
	Seed          uint64
	Seats, Closed int
	Log           []byte
}

// History returns that of the newest match in a room, and false if there is none.
func (h *Hub) History(name string) (_ History, found bool) {
	var newest *room
	for key, r := range h.rooms {
		if key.name == name && (newest == nil || r.began > newest.began) {
			newest = r
		}
	}
	if newest == nil {
		return History{}, false
	}
	return History{Seed: newest.seed, Seats: len(newest.seats), Closed: newest.closed, Log: slices.Clone(newest.log)}, true
}

package rooms

import (
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/netplay/wire"
)

const (
	// maxLead is how far ahead of the relay a player may ask for an input to be.
	maxLead = 2 * time.Second
	// closeEvery is how often clients are told which ticks have closed.
	closeEvery = 50 * time.Millisecond
)

// A room has one match. It ends with it.
type room struct {
	hub    *Hub
	key    roomKey
	opener string // the address that it counts against

	rules    wire.Rules
	build    uint64 // with MixBuilds, that of the latest to come
	id, seed uint64
	began    time.Duration

	log      []byte
	latest   wire.Ticks     // of the log
	closed   int            // the latest tick that clients are told is closed
	closedAt time.Duration  // when that last changed
	sums     map[int]uint64 // by tick: the first that a player gave
	seats    []seat
	clients  []*Client
	over     bool
}

type seat struct {
	token     wire.Token
	client    *Client
	heldUntil time.Duration // for its token, while it has no client
	holding   bool          // its latest record is an input other than the zero one
}

func (s *seat) free(now time.Duration) bool { return s.client == nil && now >= s.heldUntil }

// tickAt returns the latest tick whose deadline has passed.
func (r *room) tickAt(now time.Duration) int {
	return int((now - r.began).Seconds() * r.rules.TickRate)
}

func (r *room) bytes() int {
	const sumBytes = 32 // with its share of the map
	return cap(r.log) + sumBytes*len(r.sums)
}

// differs returns why a game cannot play this match, or 0.
func (r *room) differs(g wire.Greeting) wire.Reason {
	switch {
	case g.TickRate != r.rules.TickRate:
		return wire.OtherTickRate
	case g.Rules != r.rules || g.Build != r.build && !r.hub.config.MixBuilds:
		return wire.OtherBuild
	}
	return 0
}

func (r *room) admit(now time.Duration, c *Client, g wire.Greeting) (refusal wire.Reason) {
	if refusal := r.differs(g); refusal != 0 {
		return refusal
	}
	if g.LogBytes > len(r.log) {
		return wire.Broken
	}
	number := r.seatFor(now, g.Token)
	if number == wire.NoSeat && r.watchers() >= r.hub.config.Watchers {
		return wire.Full
	}
	if !r.hub.allowDownload(now, c.address, len(r.log)-g.LogBytes) {
		return wire.TooManyFromHere
	}
	if g.Build != r.build {
		r.build, r.sums = g.Build, nil
	}
	c.room, c.seat, c.build, c.sentBytes = r, number, g.Build, g.LogBytes
	c.welcome = &wire.Place{Match: r.id, Seed: r.seed, Seat: number, Seats: len(r.seats), Layout: r.rules.Layout}
	r.clients = append(r.clients, c)
	if number != wire.NoSeat {
		s := &r.seats[number]
		replaced := s.client
		s.token, s.client = g.Token, c
		if replaced != nil {
			replaced.end(now, wire.Replaced, 0)
		} else {
			r.add(now, wire.Record{Kind: wire.Joined, Seat: number})
		}
	}
	c.wake()
	return 0
}

// seatFor returns the seat that a token had, or else the first that is free, or else NoSeat.
func (r *room) seatFor(now time.Duration, token wire.Token) int {
	if own := r.seatOf(token); own != wire.NoSeat {
		return own
	}
	return slices.IndexFunc(r.seats, func(s seat) bool { return s.free(now) })
}

func (r *room) seatOf(token wire.Token) int {
	return slices.IndexFunc(r.seats, func(s seat) bool { return s.token == token })
}

func (r *room) watchers() (n int) {
	for _, c := range r.clients {
		if c.seat == wire.NoSeat {
			n++
		}
	}
	return n
}

// add puts a record in the log, at its own tick or else at the first that is open to its seat.
// So each input lasts at least one tick, however late it comes.
func (r *room) add(now time.Duration, record wire.Record) {
	record.Number = max(min(record.Number, r.tickAt(now+maxLead)), r.tickAt(now)+1, r.latest[record.Seat]+1)
	r.seats[record.Seat].holding = record.Data != ""
	r.log = r.latest.Omit(record).Append(r.log)
	r.closeTicks(now, closeEvery/2) // early, as it then needs no message of its own
	for _, c := range r.clients {
		if c.seat != record.Seat || record.Kind != wire.Input { // a player's own input can wait for the next message
			c.wake()
		}
	}
}

// closeTicks closes those whose deadline has passed, unless some were closed less than a gap ago.
func (r *room) closeTicks(now, gap time.Duration) {
	if closed := r.tickAt(now); closed > r.closed && now-r.closedAt >= gap {
		r.closed, r.closedAt = closed, now
		for _, c := range r.clients {
			c.wake()
		}
	}
}

// backedUp reports whether a seat has more inputs waiting for their ticks than a game sends.
func (r *room) backedUp(now time.Duration, number int) bool {
	return r.latest[number] > r.tickAt(now+maxLead)+2*wire.MaxUnanswered
}

func (r *room) release(now time.Duration, number int) {
	if r.seats[number].holding {
		r.add(now, wire.Record{Kind: wire.Released, Seat: number})
	}
}

// remove takes a client out. Its seat is held for it.
func (r *room) remove(now time.Duration, c *Client) {
	r.clients = slices.DeleteFunc(r.clients, func(other *Client) bool { return other == c })
	if c.seat != wire.NoSeat && r.seats[c.seat].client == c {
		s := &r.seats[c.seat]
		s.client, s.heldUntil = nil, now+r.hub.config.SeatHold
		r.add(now, wire.Record{Kind: wire.Left, Seat: c.seat})
	}
}

// giveUp frees the seat of a token, if it has one.
func (r *room) giveUp(now time.Duration, token wire.Token) {
	number := r.seatOf(token)
	if number == wire.NoSeat {
		return
	}
	s := &r.seats[number]
	if s.client != nil {
		s.client.end(now, wire.Gone, 0)
	}
	s.token, s.heldUntil = "", 0
	r.endIfDeserted(now)
}

func (r *room) endIfDeserted(now time.Duration) {
	if !slices.ContainsFunc(r.seats, func(s seat) bool { return !s.free(now) }) {
		r.end(now, wire.Gone, 0)
	}
}

// compare takes a checksum. A watcher's can end the match only for that watcher.
func (r *room) compare(now time.Duration, c *Client, tick int, sum uint64) {
	first, known := r.sums[tick]
	switch {
	case c.build != r.build, known && sum == first:
	case known && c.seat == wire.NoSeat:
		c.end(now, wire.Diverged, tick)
	case known:
		r.end(now, wire.Diverged, tick)
	case c.seat != wire.NoSeat:
		if r.sums == nil {
			r.sums = map[int]uint64{}
		}
		r.sums[tick] = sum
	}
}

func (r *room) advance(now time.Duration) {
	config := &r.hub.config
	for number, s := range r.seats {
		if s.client != nil && now-s.client.heardAt > maxSilence {
			r.release(now, number)
		}
	}
	r.closeTicks(now, closeEvery)
	if now-r.began >= config.MatchLength || len(r.log) > config.MatchBytes {
		r.end(now, wire.TooLong, 0)
	}
	r.endIfDeserted(now)
}

func (r *room) end(now time.Duration, why wire.Reason, tick int) {
	if r.over {
		return
	}
	r.over = true
	delete(r.hub.rooms, r.key)
	r.hub.count(r.opener, use{rooms: -1})
	for len(r.clients) > 0 {
		r.clients[0].end(now, why, tick)
	}
}

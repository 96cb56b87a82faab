package frametest

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/netplay/plain"
	"github.com/frameloop/frameloop/internal/netplay/rooms"
	"github.com/frameloop/frameloop/internal/netplay/wire"
	"github.com/frameloop/frameloop/online"
)

// A Relay joins games that use package online. It is the real relay with its default limits, on a clock that the test
// moves, and a network that the test controls. It answers for every URL.
//
//	relay := frametest.NewRelay(t)
//	a := frametest.New(t, newGame, frametest.Online(relay), frametest.Lag(150*time.Millisecond, 20*time.Millisecond))
//	b := frametest.New(t, newGame, frametest.Online(relay))
//	a.Hold(frameloop.KeyRight)
//	relay.Run(10 * time.Minute)
//
// Its games share its clock, so Run or Frame of any one runs them all. If their worlds come to differ, the test ends with
// the tick and the field.
type Relay struct {
	t      reporter
	config rooms.Config
	hub    *rooms.Hub
	random *rand.Rand

	now, beatAt time.Duration
	displays    []display
	sockets     []*socket
	pages       int // how many have joined
	listings    map[listingKey][]listing
}

// A display is a Game, whatever its scene.
type display interface {
	// nextFrame returns the relay's time at which one is due.
	nextFrame() time.Duration
	// frameAt runs it.
	frameAt(now time.Duration)
}

// A RelayOption changes one of a Relay's limits, which package relay describes.
type RelayOption func(*rooms.Config)

// MaxRooms limits how many matches there may be at once.
func MaxRooms(n int) RelayOption { return func(c *rooms.Config) { c.Rooms = n } }

// MaxWatchers limits how many a room may have.
func MaxWatchers(n int) RelayOption { return func(c *rooms.Config) { c.Watchers = cmp.Or(n, -1) } }

// MatchLength limits how long a match may last.
func MatchLength(d time.Duration) RelayOption { return func(c *rooms.Config) { c.MatchLength = d } }

// MixBuilds lets a match go on while its players load a new [Build], as the relay of "frameloop serve" does.
func MixBuilds() RelayOption { return func(c *rooms.Config) { c.MixBuilds = true } }

// NewRelay returns a Relay with no rooms. Its seeds and its jitter are the same each time that the test runs.
func NewRelay(t testing.TB, options ...RelayOption) *Relay {
	r := &Relay{t: noTest{}, random: rand.New(rand.NewPCG(1, 2)), listings: map[listingKey][]listing{}}
	if t != nil {
		r.t = t
	}
	for _, option := range options {
		option(&r.config)
	}
	r.Restart()
	return r
}

// Restart is a server that has crashed and started again: it has forgotten its matches, and every socket closes.
func (r *Relay) Restart() {
	for _, s := range r.sockets {
		s.client = nil
		s.breakOff()
	}
	r.hub = rooms.New(r.config, r.random.Uint64)
}

// Run runs all the relay's games, each at its display's rate, for d of simulated time.
func (r *Relay) Run(d time.Duration) {
	r.t.Helper()
	r.RunUntil(d, func() bool { return false })
}

// RunUntil is Run, but calls done before each frame of any game and after the last, and ends once that returns true.
// It reports whether done did. Done may give input.
func (r *Relay) RunUntil(most time.Duration, done func() bool) bool {
	r.t.Helper()
	for end := r.now + most; !done(); {
		if !r.runNextFrame(end, nil) {
			return done()
		}
	}
	return true
}

// runNextFrame runs the first frame of any game but one. If none is due by a time, it moves on to that and reports false.
func (r *Relay) runNextFrame(by time.Duration, but display) bool {
	r.t.Helper()
	var first display
	for _, d := range r.displays {
		if d != but && d.nextFrame() <= by && (first == nil || d.nextFrame() < first.nextFrame()) {
			first = d
		}
	}
	if first == nil {
		r.advance(by)
		return false
	}
	r.advance(first.nextFrame())
	first.frameAt(r.now)
	return true
}

// advance delivers the messages that are due by a time, in the order of their times.
func (r *Relay) advance(to time.Duration) {
	for {
		at, next := r.beatAt, (*line)(nil)
		for _, s := range r.sockets {
			for _, l := range [...]*line{&s.up, &s.down, &s.following} {
				if due, found := l.due(); found && due < at {
					at, next = due, l
				}
			}
		}
		if at > to {
			break
		}
		r.now = max(r.now, at)
		if next != nil {
			next.deliver()
		} else {
			r.hub.Advance(r.now)
			r.beatAt += rooms.Beat
		}
		for _, s := range r.sockets {
			s.flush()
		}
		r.sockets = slices.DeleteFunc(r.sockets, (*socket).isOver)
	}
	r.now = max(r.now, to)
}

// Log returns the seed of the match in a room, and its players in each tick that the relay has closed, from the first.
// I is the type of the match's input. The test ends if the room has no match.
func Log[I comparable](r *Relay, url string) (seed uint64, ticks [][]online.Player[I]) {
	r.t.Helper()
	codec, err := plain.New[I]()
	room, badURL := serverURL().Parse(url)
	if err := errors.Join(err, badURL); err != nil {
		r.t.Fatal("frametest: " + err.Error())
	}
	history, found := r.hub.History(room.Path)
	if !found {
		r.t.Fatal("frametest: the relay has no match in " + room.Path)
	}
	changes := map[int][]wire.Record{}
	var latest wire.Ticks
	for log := history.Log; len(log) > 0; {
		record, size := wire.Parse(log)
		record = latest.Fill(record)
		changes[record.Number], log = append(changes[record.Number], record), log[size:]
	}
	players := make([]online.Player[I], history.Seats)
	for tick := 1; tick <= history.Closed; tick++ {
		for seat := range players {
			players[seat].Previous = players[seat].Input
		}
		for _, record := range changes[tick] {
			players[record.Seat].Input, players[record.Seat].Present = codec.Decode(record.Data), record.Kind != wire.Left
		}
		ticks = append(ticks, slices.Clone(players))
	}
	return history.Seed, ticks
}

package online

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/bridge"
	"github.com/frameloop/frameloop/internal/netplay/plain"
	"github.com/frameloop/frameloop/internal/netplay/timeline"
	"github.com/frameloop/frameloop/internal/netplay/wire"
	"github.com/frameloop/frameloop/internal/service/connection"
	"github.com/frameloop/frameloop/internal/stage"
)

var adapter = bridge.Get(frameloop.Env{})

// A Match runs a World for one scene, and ends with it.
//
// A match that was joined cannot be paused. While the scene is paused or hidden, its player holds nothing and the
// others play on. It then catches up.
type Match[W World[I], I comparable] struct {
	world W
	tick  int           // the latest that the world has run
	begun bool          // the world is there to be shown
	time  time.Duration // that Local has run
	seats timeline.Seats
	over  bool
	err   error

	movedIn                 int // the scene's latest tick in which the world ran on
	events, confirmedEvents []string

	env    stage.Env
	runner *runner[W, I] `frameloop:"-"`
	remote *remote       `frameloop:"-"` // nil for Local
	own    own[I]        `frameloop:"-"`
}

// Join takes a seat in a room, or watches if none is free. It connects at the first Update. Build makes the world
// from the match's seed, which is the same for everyone, and must depend on nothing else that can differ.
//
// A player who is cut off, or who reloads the page, comes back to the same seat. All need the same build and the
// same fixed step. Join panics in Draw, for an input type that is not plain data, and for seats that are not from 1 to 8.
func Join[W World[I], I comparable](env *frameloop.Env, room Room, build func(seed uint64) W) *Match[W, I] {
	m := newMatch[W](env, "Join", room.Seats, build)
	rules := wire.Rules{Seats: room.Seats, Layout: m.runner.codec.Layout()}
	m.remote = &remote{connection: connection.Open(m.env, room.URL, rules), rules: rules, world: m.runner, seat: wire.NoSeat}
	m.own = newOwn(m.runner.codec)
	return m
}

// Local is Join for players at one machine. It needs no relay, has begun when it returns, and pauses with its scene.
// The seed comes from [frameloop.Env.Rand].
func Local[W World[I], I comparable](env *frameloop.Env, seats int, build func(seed uint64) W) *Match[W, I] {
	m := newMatch[W](env, "Local", seats, build)
	m.world, m.begun = build(env.Rand().Uint64()), true
	return m
}

func newMatch[W World[I], I comparable](env *frameloop.Env, function string, seats int, build func(uint64) W) *Match[W, I] {
	m := &Match[W, I]{env: adapter.EnvOf(env)}
	m.env.World.RequireTick("online." + function)
	codec, err := plain.New[I]()
	switch {
	case err != nil:
		panic("frameloop: online." + function + ": " + err.Error())
	case seats < 1 || seats > wire.MaxSeats:
		panic("frameloop: online." + function + " needs from 1 to " + strconv.Itoa(wire.MaxSeats) + " seats, and got " + strconv.Itoa(seats))
	case build == nil:
		panic("frameloop: online." + function + " needs a function that builds the world")
	}
	m.runner = &runner[W, I]{world: &m.world, build: build, codec: codec, probe: m.env.Link().MatchProbe(), players: make([]Player[I], seats)}
	return m
}

// Update moves the match on. Call it once in each of the scene's ticks, from the scene's Update.
//
// After Join it takes this player's input, which the world has in the same tick. It is ignored while the player
// watches, or the match has not begun. After Local it takes one input for each seat, and seats past the last are absent.
// Update panics if it is given more inputs than that.
func (m *Match[W, I]) Update(t frameloop.Tick, inputs ...I) {
	m.env.World.RequireTick("Match.Update")
	m.events, m.confirmedEvents = nil, nil
	before := m.tick
	switch {
	case m.remote != nil && len(inputs) > 1:
		panic("frameloop: Update of a match that was joined takes one input, which is this player's")
	case len(inputs) > len(m.runner.players):
		panic("frameloop: Update got " + strconv.Itoa(len(inputs)) + " inputs for " + strconv.Itoa(len(m.runner.players)) + " seats")
	case m.over:
	case m.remote == nil:
		m.updateLocal(t, inputs)
	default:
		var input I
		if len(inputs) > 0 {
			input = inputs[0]
		}
		m.updateJoined(input)
	}
	if m.tick > before {
		m.movedIn = t.Number
	}
}

func (m *Match[W, I]) updateLocal(t frameloop.Tick, inputs []I) {
	before := m.seats
	m.seats = timeline.Seats{}
	for seat := range inputs {
		m.seats[seat] = timeline.Seat{Input: m.runner.codec.Encode(&inputs[seat]), Present: true}
	}
	m.tick++
	m.time += stepOf(t.Seconds)
	m.events = m.runner.run(frameloop.Tick{Number: m.tick, Seconds: t.Seconds, Time: m.time}, &m.seats, &before)
	m.confirmedEvents = m.events
}

// stepOf rounds up, as the loop does.
func stepOf(seconds float64) time.Duration {
	return time.Duration(math.Ceil(seconds * float64(time.Second)))
}

func (m *Match[W, I]) updateJoined(input I) {
	r, change := m.remote, m.env.World.UnderWay()
	if change == nil || change.Tick.Number <= r.sceneTick {
		panic("frameloop: Update of a match that was joined must be called from the scene's Update, and once in a tick")
	}
	r.sceneTick = change.Tick.Number
	if r.rules.TickRate == 0 {
		r.rules.TickRate, m.runner.seconds = change.TickRate, change.Tick.Seconds
	}
	if rate := change.TickRate; rate == 0 || rate > wire.MaxTickRate || rate != r.rules.TickRate {
		m.end(errStep)
		return
	}
	r.connection.Tick(change, r.progress(), func(heard []byte) {
		target := r.hear(heard)
		if r.plays() {
			if encoded, send := m.own.next(input, r.latestInput(), r.isBackedUp(target)); send {
				r.give(target, encoded)
			}
		}
		news := r.runTo(target)
		m.events, m.confirmedEvents = news.Events, news.ConfirmedEvents
		for i := 0; i < len(news.Sums) && m.runner.probe != nil; i++ {
			m.runner.probe.ConfirmMatch(r.match, news.Sums[i].Tick)
		}
	})
	m.tick, m.begun = r.progress().Head, r.begun
	if r.ending != 0 {
		m.end(m.errorOfEnding())
	}
}

func (m *Match[W, I]) errorOfEnding() error {
	r := m.remote
	if r.ending != wire.Diverged {
		return errorFor(r.ending)
	}
	where := ""
	if probe := m.runner.probe; probe != nil {
		where = probe.MatchDiverged(r.match, r.endingTick)
	}
	err := divergence(r.endingTick, where)
	m.env.Link().Log("A match has ended, as " + err.Error() + ". Run it under frametest, which names the field.")
	return err
}

func (m *Match[W, I]) end(err error) {
	if m.over {
		return
	}
	m.over, m.err = true, err
	if m.remote != nil {
		m.remote.leave()
	}
}

// Leave gives up the seat for another to take, and ends the match for this scene. The world stays as it is.
// A scene that ends leaves by itself. Leave panics in Draw.
func (m *Match[W, I]) Leave() {
	m.env.World.RequireTick("Match.Leave")
	m.end(nil)
}

// World returns the world, to read and never to change. Keep nothing that points into it past the next Update.
// Until the match has connected and caught up, begun is false and the world is the zero W.
func (m *Match[W, I]) World() (world W, begun bool) {
	if !m.begun {
		return world, false
	}
	return m.world, true
}

// Frame returns the frame to give to the world's [frameloop.Smooth] values, which count the match's ticks and not
// the scene's. They show only the latest tick's move, and never a correction.
func (m *Match[W, I]) Frame(f frameloop.Frame) frameloop.Frame {
	f, sceneTick := adapter.Retick(f, m.tick)
	if sceneTick != m.movedIn {
		f.Alpha = math.Nextafter(1, 0) // a world that stands still is drawn as it is
	}
	return f
}

// Seat returns this player's, from 0. It is -1 before the relay has answered, for a watcher, and once the match
// is over. For Local it is 0.
func (m *Match[W, I]) Seat() int {
	switch {
	case m.over:
		return wire.NoSeat
	case m.remote == nil:
		return 0
	}
	return m.remote.seat
}

// Events yields what the world has emitted in the latest Update, as soon as it is predicted. It is for sounds and shakes.
// An event comes once, however often its tick is run, also if a correction moves it to another tick. One may come
// that a rollback then takes back. Those of ticks that are long past, as after joining late, are left out.
func (m *Match[W, I]) Events() iter.Seq[string] { return slices.Values(m.events) }

// ConfirmedEvents yields the events that the latest Update has made final, in order. It is for saving a win.
// Each comes once, when no rollback can undo it. A player who joins late, or reloads, gets all since the match began.
func (m *Match[W, I]) ConfirmedEvents() iter.Seq[string] { return slices.Values(m.confirmedEvents) }

// Err returns why the match has ended, or nil. The world then stays at its last confirmed tick.
// A cut is no error while the match tries to come back: see [Stats].
func (m *Match[W, I]) Err() error { return m.err }

// Stats say how a match is doing. They are recorded, so a scene may act on them.
type Stats struct {
	// Connected is false at first, during a cut, and once the match is over.
	Connected bool
	// Tick is the latest that the world has run, and Confirmed the latest that no rollback can undo. When the relay
	// falls silent, the world stops about two thirds of a second past that.
	Tick, Confirmed int
	// Behind is how many ticks have yet to be caught up on.
	Behind int
	// RoundTrip is the usual time to the relay and back.
	RoundTrip time.Duration
	// Rollbacks counts them, and TicksRunAgain what they have cost.
	Rollbacks, TicksRunAgain int
}

// Stats returns them as of the latest Update.
func (m *Match[W, I]) Stats() Stats {
	if m.remote == nil {
		return Stats{Connected: !m.over, Tick: m.tick, Confirmed: m.tick}
	}
	return m.remote.stats()
}

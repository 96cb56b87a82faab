package online

import (
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/netplay/plain"
	"github.com/frameloop/frameloop/internal/netplay/timeline"
	"github.com/frameloop/frameloop/internal/netplay/wire"
	"github.com/frameloop/frameloop/internal/snapshot"
	"github.com/frameloop/frameloop/internal/stage"
)

// A runner is a game's World as a timeline sees it. It keeps nothing from one tick to the next that a tick depends on.
type runner[W World[I], I comparable] struct {
	world *W
	build func(seed uint64) W
	codec *plain.Codec[I]
	probe stage.MatchProbe // nil but in a test

	match   uint64
	seconds float64 // of a tick

	players []Player[I]
	events  []string
	decoded [wire.MaxSeats]decoded[I] // the latest input of each seat, as most last many ticks
}

type decoded[I any] struct {
	encoded string
	input   I
}

// Begin builds the world of a match.
func (r *runner[W, I]) Begin(match, seed uint64) { r.match, *r.world = match, r.build(seed) }

// Root implements [timeline.World].
func (r *runner[W, I]) Root() any { return r.world }

// Checksum implements [timeline.World].
func (r *runner[W, I]) Checksum(tick int) uint64 {
	if r.probe != nil {
		r.probe.SumMatch(r.world, r.match, tick)
	}
	return snapshot.Checksum(r.world)
}

// Step implements [timeline.World].
func (r *runner[W, I]) Step(tick int, now, before *timeline.Seats) []string {
	return r.run(frameloop.Tick{Number: tick, Seconds: r.seconds, Time: time.Duration(tick) * stepOf(r.seconds)}, now, before)
}

func (r *runner[W, I]) run(t frameloop.Tick, now, before *timeline.Seats) (events []string) {
	if r.probe == nil {
		r.update(t, now, before)
	} else {
		now, before := *now, *before // copies, or the caller's would be on the heap in every game
		r.probe.RunMatchTick(r.world, t.Number, func() { r.update(t, &now, &before) })
	}
	return r.events
}

func (r *runner[W, I]) update(t frameloop.Tick, now, before *timeline.Seats) {
	for seat := range r.players {
		previous := r.decode(seat, before[seat].Input)
		r.players[seat] = Player[I]{Input: r.decode(seat, now[seat].Input), Previous: previous, Present: now[seat].Present}
	}
	r.events = nil
	(*r.world).Update(Tick[I]{Tick: t, Players: r.players, events: &r.events})
}

func (r *runner[W, I]) decode(seat int, encoded string) I {
	d := &r.decoded[seat]
	if d.encoded != encoded {
		d.encoded, d.input = encoded, r.codec.Decode(encoded)
	}
	return d.input
}

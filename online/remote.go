package online

import (
	"time"

	"github.com/frameloop/frameloop/internal/netplay/timeline"
	"github.com/frameloop/frameloop/internal/netplay/wire"
	"github.com/frameloop/frameloop/internal/service/connection"
)

// A remote is the part of a joined match that follows the relay. It changes only by the records that its connection
// gives it and by the player's input, so a replay brings it to the same state.
type remote struct {
	connection *connection.Connection
	rules      wire.Rules
	world      interface {
		timeline.World
		Begin(match, seed uint64)
	}

	sceneTick int // of the latest Update

	match    uint64
	timeline *timeline.Timeline // nil until a Welcome that fits the rules
	logBytes int
	latest   wire.Ticks // of the log
	seat     int

	current   bool // the relay has sent all of its log, and takes inputs
	begun     bool
	roundTrip time.Duration

	unanswered []wire.Record // own inputs that the log has yet to show, with the ticks that were wished for
	guesses    []wire.Record // the same, at the ticks that they are now likely to get
	sent       wire.Ticks

	ending     wire.Reason // or 0
	endingTick int
}

func (r *remote) progress() connection.Progress {
	if r.timeline == nil {
		return connection.Progress{}
	}
	return connection.Progress{Match: r.match, LogBytes: r.logBytes, Head: r.timeline.Head(), Closed: r.timeline.Closed(), Begun: r.begun}
}

// hear takes some records, and returns the tick to run to.
func (r *remote) hear(records []byte) (target int) {
	asked := -1
	for len(records) > 0 && r.ending == 0 {
		record, size := wire.Parse(records)
		records = records[size:]
		switch {
		case size == 0 || !r.take(record, size):
			r.ending = wire.Broken
		case record.Kind == wire.RunTo:
			asked = record.Number
		}
	}
	at := r.progress()
	switch {
	case r.ending != 0:
		target = min(at.Closed, at.Head+wire.MaxAhead(r.rules.TickRate))
	case asked >= 0:
		target = max(at.Head, min(asked, at.Head+wire.MaxSlice))
	case r.begun:
		target = at.Head + 1
	default:
		target = at.Head
	}
	return min(target, at.Closed+wire.MaxAhead(r.rules.TickRate))
}

// take reports false for a record that no relay would send.
func (r *remote) take(record wire.Record, size int) (valid bool) {
	switch kind := record.Kind; {
	case kind == wire.Welcome:
		place, ok := wire.ParsePlace(record.Data)
		if ok {
			r.welcome(place)
		}
		return ok
	case kind == wire.Ended:
		var tick uint64
		wire.Unpack(record.Data, &tick)
		r.ending, r.endingTick = wire.Reason(record.Number), int(tick)
		return r.ending != 0
	case r.timeline == nil:
	case kind.InLog():
		r.logBytes += size
		if kind == wire.Input && record.Seat == r.seat && len(r.unanswered) > 0 {
			r.unanswered = r.unanswered[1:]
		}
		return record.Seat < r.rules.Seats && r.timeline.Add(r.latest.Fill(record))
	case kind == wire.Closed:
		r.timeline.Close(record.Number)
	case kind == wire.ClosedMore:
		r.timeline.Close(r.timeline.Closed() + record.Number)
	case kind == wire.Current:
		// The log now has each input that got through before a cut, so the rest are sent again.
		r.current = true
		for _, input := range r.unanswered {
			r.connection.Send(r.sent.Omit(input))
		}
	case kind == wire.Cut:
		r.current = false
	case kind == wire.Begin:
		r.begun = true
	case kind == wire.RoundTrip:
		r.roundTrip = time.Duration(record.Number) * time.Millisecond
	}
	return true
}

func (r *remote) welcome(place wire.Place) {
	if place.Match != r.match || place.Seat != r.seat {
		r.seat, r.unanswered = place.Seat, nil
	}
	r.current = false
	if place.Match == r.match {
		return
	}
	r.match, r.timeline, r.logBytes, r.latest, r.begun = place.Match, nil, 0, wire.Ticks{}, false
	// A recording from a build with other rules gives no world. The match joins afresh if that goes live.
	if place.Seats == r.rules.Seats && place.Layout == r.rules.Layout {
		r.world.Begin(place.Match, place.Seed)
		r.timeline = timeline.New(r.world, wire.MaxAhead(r.rules.TickRate))
	}
}

// plays reports whether the player's input counts now. In a long cut, what they hold waits until there is room for it.
func (r *remote) plays() bool {
	return r.begun && r.seat != wire.NoSeat && r.ending == 0 && len(r.unanswered) < wire.MaxUnanswered
}

// latestInput is what the seat will hold when all that it has been given has had its tick.
func (r *remote) latestInput() string {
	if n := len(r.unanswered); n > 0 {
		return r.unanswered[n-1].Data
	}
	_, seat := r.timeline.Last(r.seat)
	return seat.Input
}

// isBackedUp reports whether an input that wishes for a tick would have to wait for a later one.
func (r *remote) isBackedUp(tick int) bool { return r.guess() >= tick }

// guess places the unanswered inputs as the relay will, and returns the last tick that is taken.
func (r *remote) guess() (last int) {
	r.guesses = r.guesses[:0]
	if r.seat == wire.NoSeat || r.ending != 0 {
		return 0
	}
	last, _ = r.timeline.Last(r.seat)
	for _, input := range r.unanswered {
		last = max(last+1, input.Number)
		input.Number = last
		r.guesses = append(r.guesses, input)
	}
	return last
}

func (r *remote) give(tick int, encoded string) {
	// A world that stands still has run that tick already.
	input := wire.Record{Kind: wire.Input, Seat: r.seat, Number: max(tick, r.timeline.Head()+1), Data: encoded}
	r.unanswered = append(r.unanswered, input)
	if r.current {
		r.connection.Send(r.sent.Omit(input))
	}
}

func (r *remote) runTo(target int) timeline.News {
	if r.timeline == nil {
		return timeline.News{}
	}
	r.timeline.Postpone(r.guess())
	news := r.timeline.RunTo(target, r.guesses)
	for _, sum := range news.Sums {
		if r.current {
			r.connection.Send(wire.Record{Kind: wire.Sum, Number: sum.Tick, Data: wire.Pack(sum.Value)})
		}
	}
	return *news
}

func (r *remote) leave() {
	r.connection.Leave()
	r.current = false
}

func (r *remote) stats() Stats {
	t := r.timeline
	if t == nil {
		return Stats{}
	}
	return Stats{
		Connected: r.current, Tick: t.Head(), Confirmed: t.Confirmed(), Behind: max(0, t.Closed()-t.Head()),
		RoundTrip: r.roundTrip, Rollbacks: t.Rollbacks, TicksRunAgain: t.TicksRunAgain,
	}
}

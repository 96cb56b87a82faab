// Package timeline runs a world ahead on guessed inputs, and rolls it back when a guess was wrong.
//
//	oldest snapshot      confirmed                 head
//	──────┼──────────────────┼───────────────────────┼──────▶ ticks
//	      ├── final, kept to run again ──┼── guessed ──┤
//
// The guess for a seat is that it holds what it held.
package timeline

import (
	"cmp"
	"slices"

	"github.com/frameloop/frameloop/internal/netplay/wire"
	"github.com/frameloop/frameloop/internal/snapshot"
)

// snapshotTicks is how far apart snapshots are. One costs about as much as a tick, and at 2 a rollback runs half a tick more.
const snapshotTicks = 2

// A Seat is one player in one tick.
type Seat struct {
	Input   string
	Present bool
}

// After returns the seat as a record of the log leaves it.
func After(r wire.Record) Seat { return Seat{Input: r.Data, Present: r.Kind != wire.Left} }

// Seats are all the players in one tick.
type Seats [wire.MaxSeats]Seat

// A World is what a Timeline runs.
type World interface {
	// Root points to all of its state.
	Root() any
	// Step runs one tick, and returns its events.
	Step(tick int, now, before *Seats) (events []string)
	// Checksum sums it after a tick.
	Checksum(tick int) uint64
}

// A Sum is the checksum after a confirmed tick.
type Sum struct {
	Tick  int
	Value uint64
}

// News is what one call of [Timeline.RunTo] has brought.
type News struct {
	Events, ConfirmedEvents []string
	Sums                    []Sum
}

// A Timeline has one world.
type Timeline struct {
	Rollbacks, TicksRunAgain int

	world  World
	recent int // ticks that lie further behind the closed one get no checksum, and no events but confirmed ones

	log     [wire.MaxSeats][]wire.Record // that are not confirmed
	guesses []wire.Record                // which the log is expected to get
	closed  int

	confirmed int
	first     int   // the number of ticks[0]
	ticks     []ran // up to the head
	snapshots []saved
	spare     []*snapshot.Snapshot

	undone      []event // that the scene has been given, and a rollback has taken back
	postponedTo int
	news        News
}

// ran is a tick that has been run.
type ran struct {
	seats  Seats
	events []string
	sum    uint64
	summed bool
}

type saved struct {
	tick int // after which it was taken
	*snapshot.Snapshot
}

type event struct {
	tick int // once that is confirmed, the event is not expected back
	name string
}

// New returns the Timeline of a world that has run no tick.
func New(world World, recentTicks int) *Timeline {
	return &Timeline{world: world, recent: recentTicks, ticks: make([]ran, 1)}
}

// Head returns the latest tick that has been run.
func (t *Timeline) Head() int { return t.first + len(t.ticks) - 1 }

// Closed returns the latest tick whose inputs are all known.
func (t *Timeline) Closed() int { return t.closed }

// Confirmed returns the latest tick that has been run and is final.
func (t *Timeline) Confirmed() int { return t.confirmed }

// Add takes a record of the log. It reports false, and does nothing, for one that is out of order or closed.
func (t *Timeline) Add(r wire.Record) bool {
	if last, _ := t.Last(r.Seat); r.Number <= last {
		return false
	}
	t.log[r.Seat] = append(t.log[r.Seat], r)
	return true
}

// Close notes that the log is complete up to a tick.
func (t *Timeline) Close(tick int) { t.closed = max(t.closed, tick) }

// Last returns the seat as the log leaves it, and the last tick at which it can get no more records.
func (t *Timeline) Last(seat int) (tick int, _ Seat) {
	if log := t.log[seat]; len(log) > 0 {
		last := log[len(log)-1]
		return max(last.Number, t.closed), After(last)
	}
	return t.closed, t.at(t.confirmed).seats[seat]
}

func (t *Timeline) at(tick int) *ran { return &t.ticks[tick-t.first] }

// RunTo corrects the world, and leaves it as it is after a tick, which must not be before the confirmed one.
// Guesses are records of one seat that follow its log, in order. The News is good until the next call.
func (t *Timeline) RunTo(target int, guesses []wire.Record) *News {
	t.guesses = guesses
	t.news = News{Events: t.news.Events[:0], ConfirmedEvents: t.news.ConfirmedEvents[:0], Sums: t.news.Sums[:0]}
	if wrong := min(t.firstWrong(), target+1); wrong <= t.Head() {
		t.rollBack(wrong, min(t.Head(), target))
	}
	for t.Head() < target {
		if t.Head() >= t.closed && (len(t.snapshots) == 0 || t.Head()-t.snapshots[len(t.snapshots)-1].tick >= snapshotTicks) {
			t.save()
		}
		t.runNext()
	}
	t.confirm()
	return &t.news
}

// firstWrong returns the first tick that ran on other inputs than it has now, or else the one after the head.
func (t *Timeline) firstWrong() int {
	tick := t.confirmed + 1
	for tick <= t.Head() && t.at(tick).seats == t.seatsAt(tick) {
		tick++
	}
	return tick
}

// seatsAt takes a tick that is not confirmed, and that follows one that has been run.
func (t *Timeline) seatsAt(tick int) Seats {
	seats := t.at(tick - 1).seats
	apply := func(records []wire.Record) {
		if i, found := slices.BinarySearchFunc(records, tick, byTick); found {
			seats[records[i].Seat] = After(records[i])
		}
	}
	for _, records := range t.log {
		if len(records) > 0 && records[0].Number <= tick {
			apply(records)
		}
	}
	apply(t.guesses)
	return seats
}

func byTick(r wire.Record, tick int) int { return cmp.Compare(r.Number, tick) }

// rollBack undoes the ticks from a wrong one on, and runs them again up to another.
func (t *Timeline) rollBack(wrong, upTo int) {
	for tick := wrong; tick <= t.Head(); tick++ {
		for _, name := range t.at(tick).events {
			t.undone = append(t.undone, event{tick, name})
		}
	}
	t.ticks = t.ticks[:wrong-t.first]
	for t.snapshots[len(t.snapshots)-1].tick >= wrong {
		t.drop(len(t.snapshots) - 1)
	}
	from := t.snapshots[len(t.snapshots)-1]
	from.Restore()
	for tick := from.tick + 1; tick < wrong; tick++ {
		t.world.Step(tick, &t.at(tick).seats, &t.at(tick-1).seats)
	}
	// One snapshot on the way is enough: the next correction is likely to be for a tick just after this one.
	saveAt := max(wrong, t.closed)
	for t.Head() < upTo {
		if t.Head() == saveAt {
			t.save()
		}
		t.runNext()
	}
	t.Rollbacks++
	t.TicksRunAgain += upTo - from.tick
}

func (t *Timeline) runNext() {
	tick := t.Head() + 1
	t.ticks = append(t.ticks, ran{seats: t.seatsAt(tick)})
	r := t.at(tick)
	r.events = t.world.Step(tick, &r.seats, &t.at(tick-1).seats)
	if tick < t.closed-t.recent {
		return
	}
	if tick%wire.CheckTicks == 0 {
		r.sum, r.summed = t.world.Checksum(tick), true
	}
	for _, name := range r.events {
		// A correction may move an event to another tick, and it is still the same event.
		if i := slices.IndexFunc(t.undone, func(e event) bool { return e.name == name }); i >= 0 {
			t.undone = slices.Delete(t.undone, i, i+1)
		} else {
			t.news.Events = append(t.news.Events, name)
		}
	}
}

func (t *Timeline) save() {
	var s *snapshot.Snapshot
	if last := len(t.spare) - 1; last >= 0 {
		s, t.spare = t.spare[last], t.spare[:last]
	} else {
		s = new(snapshot.Snapshot)
	}
	s.Take(t.world.Root())
	t.snapshots = append(t.snapshots, saved{t.Head(), s})
}

func (t *Timeline) drop(i int) {
	t.spare = append(t.spare, t.snapshots[i].Snapshot)
	t.snapshots = slices.Delete(t.snapshots, i, i+1)
}

// Postpone says that inputs which have been run may be run again as late as a tick. Their events are then still the same ones.
func (t *Timeline) Postpone(tick int) { t.postponedTo = tick }

// confirm reports the ticks that have become final, and forgets what no rollback can need.
func (t *Timeline) confirm() {
	for t.confirmed < min(t.closed, t.Head()) {
		t.confirmed++
		r := t.at(t.confirmed)
		t.news.ConfirmedEvents = append(t.news.ConfirmedEvents, r.events...)
		if r.summed {
			t.news.Sums = append(t.news.Sums, Sum{t.confirmed, r.sum})
		}
	}
	for i := 0; i < len(t.undone) && t.postponedTo > t.Head(); i++ {
		t.undone[i].tick = t.postponedTo
	}
	t.undone = slices.DeleteFunc(t.undone, func(e event) bool { return e.tick <= t.confirmed })
	for seat, records := range t.log {
		done, _ := slices.BinarySearchFunc(records, t.confirmed+1, byTick)
		t.log[seat] = records[done:]
	}
	for len(t.snapshots) > 1 && t.snapshots[1].tick <= t.confirmed || len(t.snapshots) == 1 && t.confirmed == t.Head() {
		t.drop(0)
	}
	keepFrom := t.confirmed
	if len(t.snapshots) > 0 {
		keepFrom = t.snapshots[0].tick
	}
	t.ticks, t.first = slices.Delete(t.ticks, 0, keepFrom-t.first), keepFrom
}

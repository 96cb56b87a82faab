package lab

import (
	"math"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/lab/sim"
	"github.com/frameloop/frameloop/internal/netplay/timeline"
	"github.com/frameloop/frameloop/internal/netplay/wire"
)

const (
	you, friend   = 0, 1
	pacePerTick   = 2
	lostEveryTick = 150 // of the friend's packets, which is then sent again a round trip later
)

// turnTicks is how long each player holds one direction.
var turnTicks = [2]int{you: 70, friend: 50}

// rollback shows your screen in a match with a friend: as it is if each tick waits for the friend's input, and under
// the timeline that package online runs.
type rollback struct {
	tripTicks float64
	tick      int // the latest that is due
	heard     int // the latest whose input from the friend has come

	keys     pacers // where the inputs so far lead
	waiting  pacers
	guessing pacers
	timeline *timeline.Timeline

	waitingMs, guessingMs history // from each of your turns until it shows
	corrections           history
}

// pacers are two players who each walk left or right.
type pacers struct {
	x    [2]float64
	tick int
}

func heldAt(seat, tick int) string { return [...]string{"right", "left"}[(tick-1)/turnTicks[seat]%2] }

func (p *pacers) Root() any           { return p }
func (p *pacers) Checksum(int) uint64 { return 0 } // there is no other world to compare with

func (p *pacers) Step(tick int, now, _ *timeline.Seats) (events []string) {
	p.tick = tick
	for seat := range p.x {
		switch now[seat].Input {
		case "right":
			p.x[seat] += pacePerTick
		case "left":
			p.x[seat] -= pacePerTick
		}
	}
	return nil
}

// stepKnowing runs the next tick on its true inputs.
func (p *pacers) stepKnowing() {
	tick := p.tick + 1
	p.Step(tick, &timeline.Seats{you: {Input: heldAt(you, tick)}, friend: {Input: heldAt(friend, tick)}}, nil)
}

func newRollback(s setup) experiment {
	e := &rollback{tripTicks: s.ParamFloat("lag", 200, 0, 400) / 1000 / sim.Step.Seconds()}
	e.timeline = timeline.New(&e.guessing, 0)
	return e
}

// hasCome reports whether the friend's input for a tick has.
func (e *rollback) hasCome(tick int) bool {
	trips := 0.5
	if tick%lostEveryTick == 0 {
		trips++
	}
	return tick+int(math.Round(trips*e.tripTicks)) <= e.tick
}

func (e *rollback) frame(now, _ time.Duration) {
	for e.tick < int(now/sim.Step) {
		e.tick++
		e.keys.stepKnowing()
		e.timeline.Add(wire.Record{Seat: you, Number: e.tick, Data: heldAt(you, e.tick)})
		for e.hasCome(e.heard + 1) {
			e.heard++
			e.timeline.Add(wire.Record{Seat: friend, Number: e.heard, Data: heldAt(friend, e.heard)})
			e.waiting.stepKnowing()
			e.timeTurn(&e.waitingMs, e.waiting.tick)
		}
		e.timeline.Close(e.heard)
		guessed := e.guessing.x[friend]
		e.timeline.RunTo(e.tick-1, nil)
		e.corrections.add(math.Abs(e.guessing.x[friend] - guessed))
		e.timeline.RunTo(e.tick, nil)
		e.timeTurn(&e.guessingMs, e.guessing.tick)
	}
}

// timeTurn takes a tick that a world has just run.
func (e *rollback) timeTurn(delaysMs *history, tick int) {
	if tick > 1 && heldAt(you, tick) != heldAt(you, tick-1) {
		delaysMs.add(1000 * sim.Step.Seconds() * float64(e.tick-tick))
	}
}

func (e *rollback) draw(b board) {
	for i, world := range []*pacers{&e.waiting, &e.guessing} {
		delayMs := [...]history{e.waitingMs, e.guessingMs}[i].last()
		l := b.lane(i, 100, [...]verdict{wrong, right}[i], [...]string{"Waiting for input", "Rollback"}[i], figure(delayMs, 0, " ms to see your turn"))
		left := b.width/2 - 60
		for seat, name := range []string{you: "You", friend: "Friend"} {
			y := l.top + 18 + 34*float64(seat)
			l.note(name, left-56, y-7)
			l.FillRect(left-20, y-1, 180, 2, l.rule)
			l.runner(left+world.x[seat], y, runnerSize, 1)
			l.StrokeCircle(left+e.keys.x[seat], y, runnerSize/2+4, 1.5, l.faint)
		}
	}
}

func (e *rollback) report(results map[string]float64) {
	results["waitingMs"], results["rollbackMs"] = e.waitingMs.last(), e.guessingMs.last()
	results["rollbacks"], results["correction"] = float64(e.timeline.Rollbacks), slices.Max(append(history{0}, e.corrections...))
}

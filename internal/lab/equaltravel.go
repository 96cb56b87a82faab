package lab

import (
	"math/rand/v2"
	"time"

	"github.com/frameloop/frameloop/internal/loop"
)

const (
	travelPerSecond = 120
	travelFor       = 2 * time.Second
	travelRest      = skipFor - travelFor + time.Second/2 // so that a still picture is of a finished race
)

// equalTravel moves three squares for the same time, cut into steps of different lengths.
type equalTravel struct {
	rng     *rand.Rand
	beganAt time.Duration
	walks   [3]walk
	totals  [3]float64 // of the latest finished race
}

type walk struct {
	*mover
	step  func() time.Duration
	next  time.Duration // the timestamp of its next frame
	marks []float64     // where each step left it
}

func newEqualTravel(setup) experiment {
	e := &equalTravel{rng: rand.New(rand.NewPCG(0, 3))}
	e.shuffle(0)
	return e
}

func (e *equalTravel) receive(now time.Duration, name, _ string) {
	if name == "shuffle" {
		e.shuffle(now)
	}
}

// shuffle forgets the result, and begins a race. Each race has new uneven steps.
func (e *equalTravel) shuffle(now time.Duration) {
	e.totals = [...]float64{unknown, unknown, unknown}
	e.begin(now)
}

func (e *equalTravel) begin(now time.Duration) {
	e.beganAt = now
	for i, step := range [...]func() time.Duration{
		func() time.Duration { return loop.FromMs(1000.0 / 60) },
		func() time.Duration { return loop.FromMs(1000.0 / 30) },
		func() time.Duration { return loop.FromMs(8 + 92*e.rng.Float64()) },
	} {
		e.walks[i] = walk{mover: newMover(travelPerSecond, variableStep), step: step}
	}
}

func (e *equalTravel) frame(now, _ time.Duration) {
	if now-e.beganAt > travelFor+travelRest {
		e.begin(now)
	}
	for i := range e.walks {
		w := &e.walks[i]
		for w.next <= min(now-e.beganAt, travelFor) {
			w.frame(w.next)
			w.marks = append(w.marks, w.after)
			if w.next == travelFor {
				e.totals[i] = w.after
				w.next++
			} else {
				w.next = min(w.next+w.step(), travelFor) // the last step is cut to fit
			}
		}
	}
}

func (e *equalTravel) draw(b board) {
	for i := range e.walks {
		w := &e.walks[i]
		l := b.lane(i, laneHeight, neutral, [...]string{"Steps of 1/60 s", "Steps of 1/30 s", "Uneven steps"}[i], figure(w.after, 1, " units"))
		at := func(units float64) float64 {
			return l.left + runnerSize/2 + units/(travelPerSecond*travelFor.Seconds())*(l.length-runnerSize)
		}
		l.FillRect(l.left, l.middle(), l.length, 1, l.rule)
		for _, units := range w.marks {
			l.FillRect(at(units)-0.5, l.middle()-6, 1, 12, l.faint)
		}
		l.FillRect(at(w.after)-runnerSize/2, l.middle()-runnerSize/2, runnerSize, runnerSize, b.verdicts[right])
	}
}

func (e *equalTravel) report(results map[string]float64) {
	results["sixtieths"], results["thirtieths"], results["uneven"] = e.totals[0], e.totals[1], e.totals[2]
}

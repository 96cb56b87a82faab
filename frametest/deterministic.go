package frametest

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/snapshot"
)

// Deterministic plays a recording several times, with and without Draw and at several refresh rates, and compares all that
// the scene can reach after each tick. The test fails with the first tick and field that differ, both values and
// the likely cause. It also fails for all that [Replay] does.
//
// It finds the order of a map, math/rand, time.Now, package variables and a Draw that changes the scene. A field tagged
// `frameloop:"-"` is not compared. It also rolls each match of package online back as it goes, and names the state that a
// rollback misses. After the first five plays, it goes on while its [Budget] lasts, for up to a hundred.
func Deterministic[S frameloop.Scene](t testing.TB, build func(*frameloop.Env) S, recording string, options ...Option) {
	t.Helper()
	b, err := newBudget(options)
	if err != nil {
		t.Fatal("frametest: " + err.Error())
		return
	}
	s := &subject{catalog: catalogOf(build), options: options, budget: b}
	if f, divergence := s.examine(recording, never); f != nil {
		t.Fatal("frametest: " + f.message)
	} else if divergence != "" {
		t.Fatal("frametest: The replay has diverged from the recording: " + divergence + "\n" + playsAgree)
	}
}

const playsAgree = "All plays here gave the same world. So the code has changed since the run was recorded, or a package variable was\n" +
	"set only once, or the game magnifies the last bits in which this processor's floats differ from a browser's."

const (
	// maxPlays is for a map of two entries, which comes in its rarer order once in eight times.
	maxPlays = 100
	// maxTries bounds the plays that look for the field of a difference that has been seen.
	maxTries = 40
)

// A play is one way to play a run. It can be repeated.
type play struct {
	draws bool
	run   func(plan) *watcher
}

func (p play) watch(how plan) *watcher {
	how.draws, how.sums = p.draws, true
	return p.run(how).finish()
}

// replays returns a play of a recording up to a tick, or with never to its end. At a rate of 0 it does not draw.
func (s *subject) replays(recording string, lastTick int, hz float64) play {
	display := Hz(60)
	if hz > 0 {
		display = Hz(hz)
	}
	return play{draws: hz > 0, run: func(p plan) *watcher {
		w := s.watch(p, display, Attr("speed", "1"), Attr("max-fps", "0"))
		w.beginReplay(w.settings, recording)
		for !w.done && w.replaying() && (lastTick == never || w.tick <= lastTick) {
			w.frame()
		}
		return w
	}}
}

// examine returns the fault of a recording's game, or else how its plays differ from the recording, if they do.
func (s *subject) examine(recording string, lastTick int) (_ *fault, divergence string) {
	plain := s.replays(recording, lastTick, 0)
	c := newComparison(plain, false)
	for _, hz := range [...]float64{0, 60, 24, 144} {
		c.add(s.replays(recording, lastTick, hz))
	}
	for plays := 0; plays < maxPlays && c.fault == nil && !s.budget.over(); plays++ {
		c.add(plain)
	}
	if c.fault == nil && s.budget.ticks == 0 && !s.budget.over() {
		// A scene may read no more of the clock than its seconds.
		time.Sleep(time.Until(s.budget.began.Truncate(time.Second).Add(time.Second)))
		c.add(plain)
	}
	return c.explained(), c.first.page.divergence
}

// A comparison checks plays of one run against the first.
type comparison struct {
	plain play // with no Draw

	first, other         *watcher
	firstPlay, otherPlay play
	fault                *fault // of the other
}

func newComparison(first play, hurries bool) *comparison {
	w := first.watch(plan{listAt: never, keeps: true, hurries: hurries})
	return &comparison{plain: first, first: w, firstPlay: first, other: w, otherPlay: first, fault: w.fault}
}

// add plays once more, unless a fault is known.
func (c *comparison) add(p play) {
	if c.fault != nil {
		return
	}
	c.other, c.otherPlay = p.watch(plan{listAt: never, against: c.first}), p
	c.fault = c.other.fault
	if n, differs := firstDifference(c.first, c.other); differs && (c.fault == nil || n <= c.fault.moment) {
		c.fault = &fault{kind: twoResults, moment: n}
	}
}

// firstDifference compares the moments that both plays had.
func firstDifference(a, b *watcher) (n int, differs bool) {
	for n := range min(len(a.moments), len(b.moments)) {
		if a.moments[n] != b.moments[n] {
			return n, true
		}
	}
	return 0, false
}

// explained returns the fault with its message, which may take more plays.
func (c *comparison) explained() *fault {
	switch f := c.fault; {
	case f == nil:
	case f.kind == changedByDraw:
		f.message = c.explainDraw()
	case f.kind == twoResults:
		f.message = c.explainResults()
	}
	return c.fault
}

func (c *comparison) explainDraw() string {
	n, what := c.fault.moment, "the scene"
	for range maxTries {
		if w := c.otherPlay.watch(plan{listAt: n}); w.drawn != nil {
			if d, found := snapshot.FirstDifference(w.lists[n], w.drawn); found {
				before, after := d.Values()
				what = fmt.Sprintf("%s from %s to %s", d.Path(), before, after)
			}
			break
		}
	}
	return fmt.Sprintf("After tick %d, Draw changed %s.\nDraw runs more often on some screens than on others, so make the change in Update. If only Draw reads the field, %s.",
		c.other.moments[n].tick, what, tagIt)
}

const (
	sameInput = "The same input gave two results. The usual causes are the order of a map, math/rand in place of Env.Rand,\n" +
		"time.Now, a package variable and a goroutine."
	onlyWithDraw = "It differs only with how the scene is drawn. So Draw changed something that Update reads: a package variable,\n" +
		"a closure's variable or a tagged field. Make that change in Update."
	onlyAtFirst = "The same input gave two results, but later plays agreed. The likely cause is a package variable that an earlier play changed.\n" +
		"Make it a field of the scene, and copy what the constructor takes from one."
)

func (c *comparison) explainResults() string {
	if text, found := c.repeat(c.plain, c.plain); found {
		return text + "\n" + sameInput
	}
	if text, found := c.repeat(c.firstPlay, c.otherPlay); found && c.firstPlay.draws != c.otherPlay.draws {
		return text + "\n" + onlyWithDraw
	}
	// The first play cannot be had again, so only the few listings that it kept are left.
	first := c.first.moments[c.fault.moment]
	for _, n := range slices.Sorted(maps.Keys(c.other.lists)) {
		switch text, found := describe(c.first.lists[n], c.other.lists[n]); {
		case found && n == c.fault.moment:
			return fmt.Sprintf("%v, %s\n%s", first, text, onlyAtFirst)
		case found:
			return fmt.Sprintf("%v, two plays began to differ. By tick %d, %s\n%s", first, c.first.moments[n].tick, text, onlyAtFirst)
		}
	}
	return fmt.Sprintf("%v, two plays began to differ.\n%s", first, onlyAtFirst)
}

// repeat has two plays differ again, at the fault's moment or before, and describes the earliest difference.
func (c *comparison) repeat(first, other play) (text string, found bool) {
	n := c.fault.moment
	a := first.watch(plan{listAt: n})
	for try := 0; try < maxTries && (try < 2 || !found || !a.budget.over()); try++ {
		b := other.watch(plan{listAt: n})
		switch at, differs := firstDifference(a, b); {
		case !differs || at > n:
		case at < n:
			n, a = at, first.watch(plan{listAt: at})
		default:
			if what, named := describe(a.lists[n], b.lists[n]); named {
				text, found, c.fault.moment = fmt.Sprintf("%v, %s", a.moments[n], what), true, n
			}
		}
	}
	return text, found
}

func describe(a, b *snapshot.Node) (text string, differ bool) {
	if a == nil || b == nil {
		return "", false
	}
	d, differ := snapshot.FirstDifference(a, b)
	if !differ {
		return "", false
	}
	one, other := d.Values()
	return fmt.Sprintf("%s was %s in one play and %s in another.", d.Path(), one, other), true
}

package frametest

import (
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/frameloop/frameloop"
	format "github.com/frameloop/frameloop/internal/recording"
)

// Explore plays a game by itself, and looks for faults. It needs no hints: it uses the keys, pointer, pads, wheel and text that the
// scene asks about, with pauses and resizes. It returns to states that were new, so it gets through menus and deep into play.
//
// The test fails on a panic, on a NaN in the scene, on an error from check, and on all that [Deterministic] finds. Explore then
// shrinks the run, saves it under testdata/failures, and prints the command that shows it.
//
// Check may be nil. It is called after each tick, and must judge the scene as it is, with no memory of earlier calls:
// Explore goes back and forth in time. [Seed] chooses other moves, and [Budget] gives it more than two seconds.
func Explore[S frameloop.Scene](t testing.TB, build func(*frameloop.Env) S, check func(S) error, options ...Option) {
	t.Helper()
	b, err := newBudget(options)
	if err != nil {
		t.Fatal("frametest: " + err.Error())
		return
	}
	s := &subject{catalog: catalogOf(build), options: options, findNaN: true, budget: b}
	if check != nil {
		s.check = func(scene any) error { return check(scene.(S)) }
	}
	p := &player{random: rand.New(rand.NewPCG(seedOf(options), 0))}
	e := &explorer{subject: s, player: p, quick: search{subject: s, player: p}, exact: search{subject: s, player: p, fromStart: true}}
	moves, f := e.explore()
	if f == nil {
		t.Log("frametest: " + e.summary())
		return
	}
	s.budget = b.toShrink()
	f = e.shrink(moves, f)
	t.Fatal("frametest: " + f.message + "\n\n" + saveRun(t.Name(), f))
}

func seedOf(options []Option) (seed uint64) {
	for _, setting := range newSetup(options).settings {
		if setting.Name == "seed" {
			seed = uint64(crc32.ChecksumIEEE([]byte(*setting.Text)))
		}
	}
	return seed
}

// An explorer searches, and now and then audits: it plays a path afresh, looks at each tick, and compares replays with that.
type explorer struct {
	*subject
	*player
	quick, exact search
	falseAlarms  int // of the quick search

	audits, auditSpent int
	first              *watcher // the first play of all
	unsteady           bool     // two fresh plays have differed, and no audit has shown how
}

const (
	searchesAnAudit = 5 // by what they cost
	maxFalseAlarms  = 10
	// A difference may show only in some plays. So many more are made once one is suspected.
	suspectPlays = 24
)

// explore returns a fault that a fresh game has had, and the moves that led to it.
func (e *explorer) explore() ([]move, *fault) {
	// The first play is watched closely, as it may leave a package variable changed for all the others.
	moves := []move{firstMove, {frames: 60}}
	f := e.audit(moves, false)
	for f == nil && !e.budget.over() {
		s := e.nextSearch()
		switch end, suspect := s.trip(); {
		case suspect:
			moves = end.path()
			if f = e.confirm(moves); f == nil {
				e.distrust(s)
			}
		case e.unsteady && s.fromStart || e.auditSpent*searchesAnAudit < e.budget.spent-e.auditSpent:
			moves = end.path()
			for range tripMoves {
				moves = append(moves, e.next(&moves[len(moves)-1], &end.situation))
			}
			f = e.audit(moves, false)
		}
	}
	e.quick.dropGames(0)
	e.exact.dropGames(0)
	return moves, f
}

// nextSearch takes the quick one alone until its snapshots prove to miss a part of the game. The two then share the budget.
func (e *explorer) nextSearch() *search {
	if e.falseAlarms > maxFalseAlarms || e.quick.drifts && e.exact.spent < e.quick.spent {
		return &e.exact
	}
	return &e.quick
}

// distrust follows a suspicion that a fresh game did not bear out.
func (e *explorer) distrust(s *search) {
	if s.fromStart {
		e.unsteady = true
		return
	}
	e.falseAlarms++
	s.drifts = true
}

// confirm plays moves afresh, first as the search does.
func (e *explorer) confirm(moves []move) *fault {
	if f := e.live(moves).run(plan{listAt: never}).finish().fault; f != nil {
		return f
	}
	return e.audit(moves, true)
}

// live returns the play of some moves.
func (s *subject) live(moves []move) play {
	return play{draws: true, run: func(p plan) *watcher {
		w := s.watch(p, Attr("record", "on"))
		w.start(w.settings)
		for last := new(move); w.moves < len(moves) && !w.done && (!p.hurries || !s.budget.over()); w.moves++ {
			w.perform(last, &moves[w.moves])
			if last = &moves[w.moves]; !w.sums && !w.done {
				w.sum()
			}
		}
		w.recording, _ = w.stage.PrivateRecording()
		return w
	}}
}

func (e *explorer) audit(moves []move, suspect bool) *fault {
	before := e.budget.spent
	defer func() { e.auditSpent += e.budget.spent - before }()
	e.audits++
	plainPlays := 1
	if suspect {
		plainPlays = suspectPlays
	}
	c := e.compareLive(moves, plainPlays, !suspect && e.first != nil)
	if c.fault == nil && e.audits%4 == 0 && !e.budget.over() {
		c.add(e.replays(c.first.recording, never, oneOf(e.player, []float64{24, 144})))
	}
	if c.fault != nil {
		e.budget = toExplain()
		return c.report()
	}
	if e.first == nil {
		e.first = c.first
	}
	// By now the search may have changed all that it will of a package variable, so that later plays agree.
	if text, differ := describe(e.first.built, c.first.built); differ {
		return &fault{kind: builtOtherwise, message: fmt.Sprintf("%v, %s\n%s", moment{}, text, onlyAtFirst), recording: c.first.recording}
	}
	return nil
}

// compareLive plays moves, and then their recording with no Draw. If it hurries, it leaves out the moves that the budget has no room for.
func (s *subject) compareLive(moves []move, plainPlays int, hurries bool) *comparison {
	c := newComparison(s.live(moves), hurries)
	c.plain = s.replays(c.first.recording, never, 0)
	for i := 0; i < plainPlays && (i == 0 || !s.budget.over()); i++ {
		c.add(c.plain)
	}
	return c
}

// report returns the explained fault of a comparison whose first play was live.
func (c *comparison) report() *fault {
	f := c.explained()
	if f.kind == twoResults {
		f.recording = c.first.recording
	}
	return f
}

func (e *explorer) summary() string {
	const framesASecond = 60
	text := fmt.Sprintf("found no fault in about %d ticks, up to %d s into the game.", e.budget.spent, max(e.quick.deepest, e.exact.deepest)/framesASecond)
	switch {
	case e.unsteady:
		text += " The same moves gave two worlds at times, but each recording replayed exactly. A task or a server can cause that."
	case e.quick.drifts:
		text += " Many runs began at the start, which is slower, as the scene has state that a snapshot cannot reach, such as a closure's variable or a channel."
	}
	return text
}

var notInFileName = regexp.MustCompile(`[^A-Za-z0-9_-]+`)

// saveRun writes a fault's recording, and says how to see it.
func saveRun(test string, f *fault) string {
	run, err := format.Open(f.recording)
	if err != nil {
		return "There is no recording of it."
	}
	text, file := format.Public(f.recording), filepath.Join("testdata", "failures", notInFileName.ReplaceAllString(test, "-")+".txt")
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(text), 0o666)); err != nil {
		return fmt.Sprintf("The run could not be saved (%v). Here it is:\n%s", err, text)
	}
	folder, _ := os.Getwd() // go test may have been run in any other
	return fmt.Sprintf("A run of %d ticks leads to it. To watch that:\n\tgo tool frameloop serve --replay %s %s", run.Ticks, quoted(filepath.Join(folder, file)), quoted(folder))
}

func quoted(path string) string {
	if strings.ContainsAny(path, " &;()'") {
		return `"` + path + `"`
	}
	return path
}

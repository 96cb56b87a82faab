package frametest

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/snapshot"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/world"
	worldstate "github.com/frameloop/frameloop/internal/world/state"
)

// A subject is a game that Explore or Deterministic plays many times.
type subject struct {
	catalog *stage.Catalog
	options []Option
	check   func(scene any) error // or nil
	findNaN bool
	budget  *budget
}

// A fault is what is wrong with a game.
type fault struct {
	kind    string // equal for two sightings of one fault
	message string
	// recording ends with the fault. It is "" if the game was not recorded.
	recording string
	moment    int
}

// The kinds of fault, but for a panic, whose kind is its place.
const (
	failedCheck    = "check"
	holdsNaN       = "NaN"
	changedByDraw  = "Draw"
	twoResults     = "two results"
	builtOtherwise = "constructor"
)

// A moment is the state after one call of a scene that may change it. The first is the constructor's.
type moment struct {
	tick   int
	method string
	sum    uint64
}

func (s moment) String() string {
	switch s.method {
	case "":
		return "In the constructor"
	case "Update":
		return fmt.Sprint("At tick ", s.tick)
	}
	return fmt.Sprint("In ", s.method, " after tick ", s.tick)
}

// A plan says how closely a watcher looks.
type plan struct {
	draws bool // without it, Draw is not called
	sums  bool // it notes each moment, and what Draw changes

	hurries bool // a live play ends with the budget

	listAt  int      // a moment to list and to stop at, or never
	keeps   bool     // it lists a few moments, for later plays to compare with
	against *watcher // it stops at the first listing of that play which follows a difference
}

const never = -1

// A watcher is a Game that notes its faults, where another would end the test.
type watcher struct {
	*Game[frameloop.Scene]
	settings []stage.Setting
	*subject
	plan

	world   *world.World
	scene   any
	tick    int
	moments []moment // of the latest scene
	lists   map[int]*snapshot.Node
	stale   bool           // the world may have changed since the last moment: by an answer, or by Values
	differs bool           // from the play that it is against
	drawn   *snapshot.Node // the listing after a Draw that changed the moment listAt

	built     *snapshot.Node // the listing of its first scene as the constructor left it, if it keeps any
	moves     int            // how many it has begun
	recording string         // of a live play, at its end
	asksToEnd bool           // in a rehearsal

	fault   *fault
	done    bool
	cleanup func()
}

func (s *subject) watch(p plan, more ...Option) *watcher {
	w := &watcher{subject: s, plan: p, Game: new(Game[frameloop.Scene])}
	w.settings = w.setUp(w, s.catalog.Wrap(w.wrap), slices.Concat(s.options, more, []Option{Online(nil)}))
	w.page.watched, w.page.blind, w.page.stretches, w.page.budget = true, true, map[any]*stretch{}, s.budget
	return w
}

// Helper, Log, Fatal and Cleanup make a watcher the reporter of its Game.
func (*watcher) Helper()            {}
func (*watcher) Log(...any)         {}
func (w *watcher) Cleanup(f func()) { w.cleanup = f }

func (w *watcher) Fatal(args ...any) {
	message := strings.TrimPrefix(fmt.Sprint(args...), "frametest: ")
	_, places, _ := strings.Cut(message, "\n")
	place, _, _ := strings.Cut(places, "\n")
	w.found("error"+place, message)
}

// found keeps the first fault, and ends the play.
func (w *watcher) found(kind, message string) {
	if w.fault == nil {
		w.fault, w.done = &fault{kind: kind, message: message, moment: len(w.moments) - 1}, true
		w.fault.recording, _ = w.stage.PrivateRecording()
	}
}

func (w *watcher) wrap(of *world.World, scene world.Scene) world.Scene {
	if w.done {
		return scene
	}
	w.world, w.scene, w.tick, w.moments, w.lists = of, scene.Root, 0, nil, map[int]*snapshot.Node{}
	w.note("")
	w.built = cmp.Or(w.built, w.lists[0])
	wrapped := scene
	wrapped.Update = func(t loop.Tick) {
		w.tick = t.Number
		scene.Update(t)
		w.note("Update")
	}
	wrapped.UpdatePaused = w.noting("UpdatePaused", scene.UpdatePaused)
	wrapped.OnPause, wrapped.OnResume = w.noting("OnPause", scene.OnPause), w.noting("OnResume", scene.OnResume)
	wrapped.Draw = func(f world.Frame) { w.draw(func() { scene.Draw(f) }) }
	if scene.Values != nil {
		wrapped.Values = func() map[string]float64 {
			w.stale = true
			return scene.Values()
		}
	}
	return wrapped
}

func (w *watcher) noting(method string, call func()) func() {
	if call == nil {
		return nil
	}
	return func() {
		call()
		w.note(method)
	}
}

// note follows each call that may change the scene.
func (w *watcher) note(method string) {
	if w.done {
		return
	}
	now := moment{tick: w.tick, method: method}
	if w.sums {
		w.addMoment(now)
	}
	if w.subject.check != nil && method != "" {
		if err := w.subject.check(w.scene); err != nil {
			w.found(failedCheck, fmt.Sprintf("%v, the check failed: %v", now, err))
		}
	}
}

func (w *watcher) addMoment(now moment) {
	n := len(w.moments)
	w.moments = append(w.moments, now)
	w.moments[n].sum = w.sum()
	w.stale = n == 0 || len(w.world.Pending.Requests) > 0

	if other := w.against; other != nil {
		w.differs = w.differs || n >= len(other.moments) || other.moments[n] != w.moments[n]
		if w.differs && other.lists[n] != nil {
			w.lists[n], w.done = w.list(), true
		}
	}
	if n == w.listAt || w.keeps && bits.OnesCount(uint(n)) <= 1 {
		w.lists[n] = w.list()
	}
	if w.listAt != never && n > w.listAt {
		w.done = true
	}
}

// sum returns the world's checksum, and notes a NaN in it.
func (w *watcher) sum() (sum uint64) {
	w.budget.spent++
	var hasNaN bool
	if w.world.Built() {
		sum, hasNaN = worldstate.Inspect(w.world)
	} else {
		sum, hasNaN = snapshot.Inspect(w.scene)
	}
	if hasNaN && w.findNaN {
		last := moment{tick: w.tick, method: "Update"}
		if len(w.moments) > 0 {
			last = w.moments[len(w.moments)-1]
		}
		w.found(holdsNaN, fmt.Sprintf("%v, %s became NaN. The usual causes are 0/0, as in scaling a vector of length 0, and the square root of a negative number. "+
			"If the field is meant to hold one, %s.", last, pathOfNaN(w.list()), tagIt))
	}
	return sum
}

const tagIt = "tag it `frameloop:\"-\"`"

func (w *watcher) list() *snapshot.Node {
	if w.world.Built() {
		return worldstate.List(w.world)
	}
	return snapshot.List(w.scene)
}

func pathOfNaN(root *snapshot.Node) string {
	for queue := []*snapshot.Node{root}; len(queue) > 0; queue = queue[1:] {
		if n, _ := queue[0].Number(); math.IsNaN(n) {
			return queue[0].Path()
		}
		queue = append(queue, queue[0].Children()...)
	}
	return "the key of a map"
}

func (w *watcher) draw(call func()) {
	if !w.draws || w.done {
		return
	}
	w.budget.spent++
	if !w.sums {
		call()
		return
	}
	n := len(w.moments) - 1
	before := w.moments[n].sum
	if w.stale {
		before = w.sum()
	}
	var listed *snapshot.Node
	if n == w.listAt {
		listed = w.list()
	}
	if call(); w.sum() != before {
		if listed != nil {
			w.lists[n], w.drawn = listed, w.list()
		}
		w.found(changedByDraw, "")
	}
}

// frame runs the display's next frame.
func (w *watcher) frame() {
	w.budget.spent++
	w.Frame(w.gaps[w.frames%len(w.gaps)])
	w.frames++
}

// finish ends a play, and releases its scene.
func (w *watcher) finish() *watcher {
	if last := len(w.moments) - 1; last >= 0 && w.world.Built() && !w.done && (w.keeps || w.differs) {
		w.lists[last] = w.list()
	}
	w.done = true
	w.cleanup()
	return w
}

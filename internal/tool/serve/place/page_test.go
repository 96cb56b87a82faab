package place_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/tool/serve/place"
)

// A build is a version of a game, with at most one fault.
type build struct {
	fault string // "panic", "exited", "hang", "restart" or ""
	at    int    // the tick; 0 is the constructor
}

// A browser is one author's tab, with a page that behaves as web/src/dev/served.ts and a loop do.
type browser struct {
	t        testing.TB
	keeper   *place.Keeper
	now      time.Time
	client   string
	settings place.Settings
	visits   int
	page
}

type page struct {
	visit string
	build build
	note  string
	steps []place.Step
	taken int
	deaf  bool // the next reply is lost

	state     string
	tick      int
	whole     string // the recording, while it replays
	held      bool
	hung      bool
	errors    []place.Error
	sought    *int
	startOver bool
}

func newBrowser(t testing.TB) *browser {
	b := &browser{t: t, keeper: &place.Keeper{}, client: "desk", now: time.Unix(1, 0)}
	b.load(build{}, "")
	return b
}

func runOf(ticks int) string {
	return fmt.Sprintf("frameloop recording 1\nscene game\nseed 1\nsize 0 0\n0 rate 60\n%d end\n", ticks)
}

func (b *browser) load(next build, previous string) {
	b.visits++
	b.page = page{visit: b.client + strconv.Itoa(b.visits), build: next, state: "running"}
	b.obey(place.Report{Previous: &previous})
	if len(b.steps) == 0 {
		b.advance(0)
	}
}

// save has the page leave and load again. One that hangs cannot, so the author opens a new tab.
func (b *browser) save(next build) {
	if b.hung {
		b.now = b.now.Add(time.Minute)
		if hung := b.keeper.Hung(b.now); len(hung) != 1 {
			b.t.Fatalf("the pages that hang are at %v", hung)
		}
		b.load(next, "")
		return
	}
	b.report(true)
	b.load(next, b.visit)
}

func (b *browser) report(leaving bool) {
	if b.hung {
		return
	}
	r := place.Report{
		Tail: b.run(), State: b.state, Tick: b.tick, Replaying: b.whole != "", Held: b.held,
		Busy: len(b.steps) > 0, Sought: b.sought, StartOver: b.startOver, Leaving: leaving,
	}
	if b.sought = nil; !r.Busy {
		r.Errors, b.errors = b.errors, nil
	}
	b.obey(r)
}

func (b *browser) obey(r place.Report) {
	b.now = b.now.Add(time.Millisecond)
	r.Visit, r.Settings, r.Taken = b.visit, b.settings, b.taken
	reply := b.keeper.Hear(b.client, r, b.now)
	if b.deaf {
		b.deaf = false
		return
	}
	if reply.Steps != nil {
		b.taken++
	}
	b.note, b.steps = reply.Note, append(b.steps, reply.Steps...)
	for len(b.steps) > 0 && b.steps[0].Do != "seek" && !b.hung { // only a seek takes time
		b.step()
	}
}

func (b *browser) run() string {
	if b.whole != "" {
		return b.whole
	}
	return runOf(b.tick)
}

func (b *browser) ticks() int {
	r, err := recording.Open(b.run())
	if err != nil {
		b.t.Fatal(err, b.run())
	}
	return r.Ticks
}

// settle takes steps and reports until the server has no more to say.
func (b *browser) settle() *browser {
	for range 100 {
		if b.report(false); len(b.steps) == 0 || b.hung {
			b.report(false)
			return b
		}
		b.step()
	}
	b.t.Fatal("the steps never end")
	return b
}

func (b *browser) step() {
	if len(b.steps) == 0 || b.hung {
		return
	}
	s := b.steps[0]
	b.steps = b.steps[1:]
	switch {
	case s.Do == "replay":
		if b.state != "failed" || b.build.fault == "panic" {
			b.whole, b.tick, b.state = s.Text, 0, "running"
			b.advance(0)
		}
	case b.state == "failed":
	case s.Do == "seek":
		b.state, b.tick = "paused", 0
		b.advance(min(s.Tick, b.ticks()))
	case s.Do == "stop":
		b.state, b.tick, b.whole = "stopped", 0, ""
	case s.Do == "watch":
		b.state = "running"
	case s.Do == "start":
		if b.state, b.held = "running", false; b.tick == b.ticks() {
			b.whole = ""
		}
	default:
		b.state, b.held = "paused", s.Do == "hold"
	}
}

// advance runs up to a tick, or into the build's fault.
func (b *browser) advance(to int) {
	fault := b.build.fault
	if meets := b.build.at <= to && (b.build.at > b.tick || b.build.at == 0); !meets || fault == "restart" && b.whole == "" {
		fault = ""
	}
	switch b.tick = to; fault {
	case "hang":
		b.hung = true
	case "panic", "exited":
		b.state, b.tick = "failed", b.build.at
		b.errors = append(b.errors, place.Error{Code: fault, Message: "boom", Fatal: true})
	case "restart":
		b.errors = append(b.errors, place.Error{Code: "diverged", Cause: "scene-stopped"})
	}
}

// idle reports whether the toolbar's controls are enabled.
func (b *browser) idle() bool { return len(b.steps) == 0 && !b.hung && b.state != "failed" }

// play takes over, if this is a replay, and plays on.
func (b *browser) play(ticks int) *browser {
	b.whole, b.state, b.held = "", "running", false
	b.report(false)
	b.advance(b.tick + ticks)
	return b.settle()
}

// seek begins a seek, as the slider does.
func (b *browser) seek(tick int) *browser {
	b.whole, b.held, b.sought = b.run(), true, &tick
	b.steps = []place.Step{{Do: "seek", Tick: tick}}
	b.report(false)
	return b
}

func (b *browser) is(state string, tick, ticks int, note string) {
	b.t.Helper()
	if b.settle(); b.state != state || b.tick != tick || b.ticks() != ticks || !strings.HasPrefix(b.note, note) || note == "" && b.note != "" {
		b.t.Fatalf("it is %s at %d of %d with the note %q, want %s at %d of %d with %q", b.state, b.tick, b.ticks(), b.note, state, tick, ticks, note)
	}
}

package stage_test

import (
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
	"github.com/frameloop/frameloop/internal/world"
	"github.com/frameloop/frameloop/internal/world/inspect"
	"github.com/frameloop/frameloop/internal/world/state"
)

// A tally is a scene whose fields depend on its input, its pauses, its timers and its random numbers.
type tally struct {
	held, pauses, fired int
	time                time.Duration
	rolls               map[int]int
	bulk                []byte
	extra               any
}

// A tallyRig plays a tally. Given some memory, it keeps a history.
type tallyRig struct {
	*rig
	inspector       inspect.Inspector
	refusal         func() string
	builds, updates int
}

// A variant is a kind of tally.
type variant struct {
	bulkBytes int
	onTimer   func(scene *tally, env stage.Env, fired int) // fired is counted in a closure
}

func newTallyRig(v variant, maxBytes int) *tallyRig {
	r := &tallyRig{rig: newRig()}
	var catalog stage.Catalog
	catalog.Add("tally", func(env stage.Env) world.Scene {
		r.builds++
		s, fired := &tally{rolls: map[int]int{}, bulk: make([]byte, v.bulkBytes)}, 0
		env.World.Timers.After(0, 700*time.Millisecond, func() {
			s.rolls[env.World.Rand().IntN(5)]++
			if fired++; v.onTimer != nil {
				v.onTimer(s, env, fired)
			}
		})
		return world.Scene{
			Root: s, Draw: func(world.Frame) {}, OnPause: func() { s.pauses++ },
			Values: func() map[string]float64 {
				return map[string]float64{"held": float64(s.held), "fired": float64(s.fired)}
			},
			Update: func(t loop.Tick) {
				r.updates++
				if s.time = t.End; env.World.Input.Button("Space").Held {
					s.held++
				}
			},
		}
	})
	r.Stage = stage.New(&catalog, host{rig: r.rig}, r.rig, r.rig)
	if maxBytes > 0 {
		r.refusal = r.KeepHistory(&r.inspector, maxBytes)
	}
	r.Open([]stage.Setting{{Name: "record", Text: new("")}}, r.Start)
	return r
}

// settle gives the wakes that the Stage asks for.
func (r *tallyRig) settle() {
	for r.needs.Hurry {
		r.Wake()
	}
}

// play runs some ticks, or fewer if the loop stops running.
func (r *tallyRig) play(ticks int) {
	r.settle()
	for until := r.Stats().Ticks + ticks; r.Stats().Ticks < until && r.State() == lifecycle.Running; r.settle() {
		r.clock += time.Second / 60
		r.Frame(r.clock)
	}
}

func (r *tallyRig) seek(tick int) {
	for r.Seek(tick); !r.SeekOn(); {
		r.Wake()
	}
}

func (r *tallyRig) sum() uint64 { return state.Checksum(r.World()) }

var variants = map[string]variant{
	"large":                {bulkBytes: 100_000},
	"a counter":            {onTimer: func(s *tally, _ stage.Env, fired int) { s.fired = fired }},
	"large with a counter": {bulkBytes: 100_000, onTimer: func(s *tally, _ stage.Env, fired int) { s.fired = fired }},
	"a counter that shows late": {onTimer: func(s *tally, _ stage.Env, fired int) {
		if fired == 9 {
			s.fired++
		}
	}},
}

func TestExtended_AStageWithAHistoryHasTheWorldOfOneWithout(t *testing.T) {
	for name, v := range variants {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			fast, plain := newTallyRig(v, 1<<20), newTallyRig(v, 0)
			both := func(act func(*tallyRig)) {
				for _, r := range []*tallyRig{fast, plain} {
					act(r)
					r.settle()
				}
			}
			t.Repeat(map[string]func(*rapid.T){
				"play": func(t *rapid.T) {
					ticks := rapid.IntRange(1, 150).Draw(t, "ticks")
					both(func(r *tallyRig) {
						// Steps, as a rebuild shifts which frames have a tick.
						r.Hold()
						for range ticks {
							r.Step()
							r.settle()
						}
					})
					if _, _, replaying := fast.Replaying(); replaying { // a checksum may be some ticks away
						both(func(r *tallyRig) { r.seek(r.Stats().Ticks) })
					}
				},
				"key": func(t *rapid.T) {
					down := rapid.Bool().Draw(t, "down")
					both(func(r *tallyRig) { r.Key(input.KeyEvent{Code: "Space", Down: down}) })
				},
				"seek": func(t *rapid.T) {
					tick := max(0, plain.Stats().Ticks+rapid.IntRange(-200, 100).Draw(t, "by"))
					both(func(r *tallyRig) { r.seek(tick) })
				},
				"pause":     func(*rapid.T) { both(func(r *tallyRig) { r.Pause(lifecycle.ByPage) }) },
				"start":     func(*rapid.T) { both((*tallyRig).Start) },
				"take over": func(*rapid.T) { both((*tallyRig).TakeOver) },
				"watch":     func(*rapid.T) { fast.inspector.Watch = !fast.inspector.Watch },
				"": func(t *rapid.T) {
					_, _, replaying := fast.Replaying()
					_, _, wantReplaying := plain.Replaying()
					if fast.Stats().Ticks != plain.Stats().Ticks || fast.State() != plain.State() || replaying != wantReplaying || fast.sum() != plain.sum() {
						t.Fatalf("it is %s at %d with %+v, want %s at %d with %+v",
							fast.State(), fast.Stats().Ticks, fast.World().Root().(*tally).fired, plain.State(), plain.Stats().Ticks, plain.World().Root().(*tally).fired)
					}
					if len(fast.errors()) > 0 || v.onTimer == nil && fast.refusal() != "" {
						t.Fatal(fast.errors(), fast.refusal())
					}
				},
			})
		}))
	}
}

func TestASeekRunsFewTicksWithinTheMemoryLimit(t *testing.T) {
	const ticks = 6000
	for maxBytes, mostUpdates := range map[int]int{64 << 20: 70, 4 << 20: 1000} {
		r := newTallyRig(variants["large"], maxBytes)
		r.play(ticks)
		most := 0
		for _, tick := range []int{ticks - 1, 0, ticks, 1, 2999, 5000, 4999, 895} {
			r.updates = 0
			r.seek(tick)
			most = max(most, r.updates)
			if r.Stats().Ticks != tick || r.builds != 1 {
				t.Fatalf("a seek to %d ends at %d, after %d builds", tick, r.Stats().Ticks, r.builds)
			}
		}
		if most > mostUpdates || most < mostUpdates/4 {
			t.Errorf("with %d bytes, a seek runs up to %d ticks", maxBytes, most)
		}
	}

	r := newTallyRig(variants["large"], 100_000)
	r.play(100)
	if r.seek(50); r.builds != 2 || !strings.Contains(r.refusal(), "too much memory") {
		t.Errorf("%d builds, and the note %q", r.builds, r.refusal())
	}
}

func TestStateOutOfReachLeadsToARebuildAndANote(t *testing.T) {
	for name, onTimer := range map[string]func(*tally, stage.Env, int){
		"a field": func(s *tally, _ stage.Env, fired int) { s.fired = fired },
		"a panic": func(s *tally, _ stage.Env, fired int) {
			if s.fired++; s.fired != fired {
				panic("they differ")
			}
		},
		"a restart": func(s *tally, env stage.Env, fired int) {
			if s.fired++; s.fired != fired {
				env.End(true)
			}
		},
	} {
		for _, watches := range []bool{false, true} {
			r := newTallyRig(variant{bulkBytes: 130_000, onTimer: onTimer}, 64<<20)
			r.play(300)
			if watches {
				r.seek(0)
				r.Start()
				r.play(50)
			} else {
				r.seek(42) // the timer fires in this tick, which has no checksum of its own
			}
			if fired := r.World().Root().(*tally).fired; fired != 2 || r.builds != 2 || len(r.errors()) > 0 || !strings.Contains(r.refusal(), "closure") {
				t.Errorf("%s: it has fired %d times, with %d builds, the errors %v and the note %q", name, fired, r.builds, r.errors(), r.refusal())
			}
			if running := r.State() == lifecycle.Running; running != watches {
				t.Errorf("%s: it is %s", name, r.State())
			}
		}
	}
}

func TestASceneWithAChannelIsNeverRestored(t *testing.T) {
	r := newTallyRig(variant{onTimer: func(s *tally, _ stage.Env, _ int) { s.extra = new(make(chan int)) }}, 64<<20)
	r.play(200)
	if r.seek(100); r.builds != 2 || r.Restored() || !strings.Contains(r.refusal(), "channel") {
		t.Errorf("there were %d builds, with the note %q", r.builds, r.refusal())
	}
}

func TestARestoredWorldNeverGoesLive(t *testing.T) {
	r := newTallyRig(variants["a counter that shows late"], 64<<20)
	r.play(200)
	r.seek(100)
	r.perRead = time.Millisecond // so that the rebuild takes several slices
	r.TakeOver()
	if tick, rebuilding := r.RebuildsTo(); tick != 100 || !rebuilding || r.refusal() != "" {
		t.Fatalf("it rebuilds to %d: %t, with the note %q", tick, rebuilding, r.refusal())
	}
	r.settle()
	r.perRead = 0
	r.play(230)
	before := r.World().Root().(*tally).fired
	if r.play(20); before != 0 || r.World().Root().(*tally).fired != 1 {
		t.Error("the ninth firing is not in tick 336")
	}
}

func TestTheRecordingOfARestoredWorldEndsAtItsTick(t *testing.T) {
	fast, plain := newTallyRig(variant{}, 1<<20), newTallyRig(variant{}, 0)
	fast.Key(input.KeyEvent{Code: "Space", Down: true})
	fast.play(100)
	fast.Key(input.KeyEvent{Code: "Space"})
	fast.play(100)
	whole, _ := fast.Recording()
	fast.seek(60)
	part, _ := fast.Recording()
	plain.Replay(recording.Text(part), 0)
	if plain.seek(1000); plain.sum() != fast.sum() || plain.Stats().Ticks != 60 || len(plain.errors()) > 0 {
		t.Errorf("%v:\n%s", plain.errors(), part)
	}
	fast.seek(200)
	if again, _ := fast.Recording(); again != whole {
		t.Errorf("at the end it is:\n%s", again)
	}
}

func TestTheTreeMarksWhatTheLastTickChanged(t *testing.T) {
	r := newTallyRig(variant{}, 1<<20)
	r.play(100)
	printed := func(path string) string {
		text, err := r.inspector.Tree(r.World(), r.Stats().Ticks).Print(path)
		if err != nil {
			return err.Error()
		}
		return text
	}
	if r.inspector.Tree(r.World(), 100).Marked() {
		t.Error("play is compared while nobody watches")
	}
	r.seek(42)
	if got := printed("rolls") + printed("held"); !strings.HasPrefix(got, "* rolls = ") || strings.Count(got, "*") != 2 || !strings.HasSuffix(got, "\n  held = 0\n") {
		t.Error(got)
	}
	r.seek(43)
	if got := printed("rolls") + printed("time") + printed("tiem"); strings.Count(got, "*") != 1 || !strings.Contains(got, "there is no tiem: . has held, pauses") {
		t.Error(got)
	}
	rows := r.inspector.Tree(r.World(), 43).Rows(map[string]int{".": 4, "rolls": 9})
	if want := (inspect.Row{Path: "time", Name: "time", Value: "716666681", Depth: 1, Changed: true}); len(rows) != 5 || rows[4] != want || rows[1].Changed {
		t.Errorf("%+v", rows)
	}
}

func TestASeekToBeforeWhatCannotBeUndoneRebuilds(t *testing.T) {
	r := newTallyRig(variant{onTimer: func(s *tally, env stage.Env, _ int) {
		if s.fired++; s.fired == 2 {
			env.Link().BarRewinds()
		}
	}}, 1<<20)
	r.play(100)
	for i, tick := range []int{42, 41} {
		if r.seek(tick); r.builds != 1+i || r.Stats().Ticks != tick || r.refusal() != "" {
			t.Errorf("a seek to %d ends at %d, after %d builds and with the note %q", tick, r.Stats().Ticks, r.builds, r.refusal())
		}
	}
}

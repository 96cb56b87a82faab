package online_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
	"github.com/frameloop/frameloop/online"
)

func TestAPlayerSeesTheirOwnInputAtOnceAndAnothersByRollback(t *testing.T) {
	relay := frametest.NewRelay(t)
	a, b := join(t, relay), join(t, relay)
	relay.Run(3 * time.Second)
	if a.Scene().match.Seat() != 0 || b.Scene().match.Seat() != 1 || worldOf(a).seed != worldOf(b).seed {
		t.Fatalf("the seats are %d and %d", a.Scene().match.Seat(), b.Scene().match.Seat())
	}
	ownBefore, otherBefore, tick := statsOf(a).Rollbacks, statsOf(b).Rollbacks, statsOf(a).Tick
	a.Tap(frameloop.KeySpace)
	relay.RunUntil(time.Second, func() bool { return len(a.Scene().events) > 0 })
	if took := statsOf(a).Tick - tick; took != 1 || len(a.Scene().confirmed) > 0 {
		t.Errorf("the press took %d ticks, and %v is confirmed", took, a.Scene().confirmed)
	}
	relay.Run(time.Second)
	for _, g := range []*game{a, b} {
		if s, want := g.Scene(), []string{"shot 0 1"}; !slices.Equal(s.events, want) || !slices.Equal(s.confirmed, want) {
			t.Errorf("the events are %v, and the confirmed ones %v", s.events, s.confirmed)
		}
	}
	if statsOf(a).Rollbacks != ownBefore || statsOf(b).Rollbacks == otherBefore {
		t.Errorf("only the other player should roll back: %+v, %+v", statsOf(a), statsOf(b))
	}
	if trip := statsOf(a).RoundTrip; trip < 150*ms || trip > 190*ms {
		t.Errorf("the round trip is %v", trip)
	}
}

func TestASmoothValueShowsOnlyTheLatestTicksMove(t *testing.T) {
	relay := frametest.NewRelay(t)
	a, b := join(t, relay), join(t, relay, frametest.Hz(144))
	relay.Run(time.Second)
	a.Hold(frameloop.KeyRight)
	between := 0
	b.RunUntil(time.Second, func() bool {
		x, drawn := worldOf(b).x[0].Value(), b.Scene().drawn
		if drawn < x-1 || drawn > x {
			t.Fatalf("%v is drawn for %v", drawn, x)
		}
		if drawn != math.Round(drawn) {
			between++
		}
		return false
	})
	if between < 50 {
		t.Errorf("only %d frames lie between two ticks", between)
	}

	b.Stall(3 * time.Second)
	relay.Run(time.Second)
	stopped := statsOf(b)
	b.RunUntil(time.Second, func() bool {
		if x, drawn := worldOf(b).x[0].Value(), b.Scene().drawn; math.Abs(x-drawn) > 1e-9 {
			t.Fatalf("%v is drawn for a world that stands at %v", drawn, x)
		}
		return false
	})
	if ahead := stopped.Tick - stopped.Confirmed; ahead != 42 || statsOf(b).Tick != stopped.Tick {
		t.Errorf("a stalled world is %d ticks ahead, and goes from tick %d to %d", ahead, stopped.Tick, statsOf(b).Tick)
	}
}

func TestThePictureStaysEvenOnADisplayThatDrifts(t *testing.T) {
	for _, hz := range []float64{60, 59.94, 60.05} {
		relay := frametest.NewRelay(t)
		a, b := join(t, relay), join(t, relay, frametest.Hz(hz))
		relay.Run(10 * time.Second)
		uneven, last := 0, statsOf(b).Tick-1
		b.RunUntil(time.Minute, func() bool {
			if tick := statsOf(b).Tick; tick != last+1 {
				uneven++
			}
			last = statsOf(b).Tick
			return false
		})
		if apart := statsOf(a).Tick - statsOf(b).Tick; uneven > 10 || apart < -2 || apart > 2 {
			t.Errorf("at %v Hz, %d frames are uneven, and the players are %d ticks apart", hz, uneven, apart)
		}
	}
}

func TestThePaceBendsToANewLagAndSkipsNoTick(t *testing.T) {
	relay := frametest.NewRelay(t)
	a, b := join(t, relay), join(t, relay)
	relay.Run(5 * time.Second)
	b.SetLag(350*ms, 20*ms)
	shift := b.Stats().Ticks - statsOf(b).Tick
	relay.Run(20 * time.Second)
	if lead := statsOf(b).Tick - statsOf(a).Tick; lead < 5 || lead > 7 || b.Stats().Ticks-statsOf(b).Tick != shift {
		t.Errorf("100 ms more each way gives a lead of %d ticks, and the match has leapt by %d", lead, b.Stats().Ticks-statsOf(b).Tick-shift)
	}
}

func TestOneWhoIsAwayLetsGoSlowsNobodyAndCatchesUp(t *testing.T) {
	const away = 20 * time.Second
	for name, c := range map[string]struct{ leave, comeBack func(*game) }{
		"hidden":  {func(g *game) { g.SetHidden(true) }, func(g *game) { g.SetHidden(false) }},
		"paused":  {(*game).Pause, (*game).Start},
		"frozen":  {func(g *game) { g.Freeze(away) }, func(*game) {}},
		"stalled": {func(g *game) { g.Stall(away) }, func(*game) {}},
		"cut":     {func(g *game) { g.Cut(away) }, func(*game) {}},
		"running unseen": {
			func(g *game) { g.SetAttr("when-hidden", "run"); g.SetHidden(true) }, func(g *game) { g.SetHidden(false) },
		},
	} {
		t.Run(name, func(t *testing.T) {
			relay := frametest.NewRelay(t)
			a, b := join(t, relay), join(t, relay)
			b.Hold(frameloop.KeyRight)
			relay.Run(2 * time.Second)
			from := statsOf(a).Tick
			c.leave(b)
			relay.Run(1500 * ms)
			if held := worldOf(a).players[1].Input; held != (input{}) {
				t.Errorf("the player still holds %+v", held)
			}
			fire(a)
			relay.Run(away - 1550*ms)
			if ticks := statsOf(a).Tick - from; ticks < 1199 || ticks > 1201 {
				t.Errorf("the other has run %d ticks in %v", ticks, away)
			}
			c.comeBack(b)
			relay.Run(4 * time.Second)
			if apart := statsOf(a).Tick - statsOf(b).Tick; apart < -3 || apart > 3 || b.Scene().match.Seat() != 1 || !worldOf(a).players[1].Present {
				t.Errorf("the player is %d ticks behind, in seat %d: %v", apart, b.Scene().match.Seat(), b.Scene().match.Err())
			}
			if got := b.Scene().confirmed; !slices.Equal(got, []string{"shot 0 1"}) {
				t.Errorf("the confirmed events are %v", got)
			}
		})
	}
}

func TestAStickThatNeverRestsDoesNotStayLateAfterAStall(t *testing.T) {
	relay := frametest.NewRelay(t)
	a := join(t, relay)
	a.Hold(frameloop.KeyUp)
	relay.Run(2 * time.Second)
	a.Stall(500 * ms)
	fire(a)
	relay.Run(2 * time.Second)
	if got, want := worldOf(a).players[0].Input.Stick, float32(a.Stats().Ticks); got != want || len(worldOf(a).shotsOf(0)) != 1 {
		t.Errorf("the world has the stick of tick %v at tick %v, and the shots %v", got, want, worldOf(a).shotsOf(0))
	}
}

func TestALatecomerCatchesUpInSlicesAndHearsNoOldSounds(t *testing.T) {
	relay := frametest.NewRelay(t)
	a := join(t, relay)
	fire(a)
	relay.Run(2 * time.Minute)
	b := frametest.New(t, joining("rooms/a", 2), frametest.Online(relay), usualLag)
	last, slices := 0, 0
	b.RunUntil(5*time.Second, func() bool {
		if tick := statsOf(b).Tick; tick > last+1000 {
			t.Fatalf("one frame ran %d ticks", tick-last)
		} else if tick > last {
			slices++
		}
		last = statsOf(b).Tick
		return worldOf(b) != nil
	})
	if s := b.Scene(); slices < 8 || last < 7200 || len(s.events) != 0 || len(s.confirmed) != 1 {
		t.Errorf("%d slices reached tick %d, with the events %v and the confirmed %v", slices, last, s.events, s.confirmed)
	}
}

func TestSeatsAreKeptThroughAReloadAndFreedByLeaving(t *testing.T) {
	relay := frametest.NewRelay(t)
	a, b := join(t, relay), join(t, relay)
	fire(a)
	reload := a.Reload()
	relay.Run(time.Second)
	watcher := join(t, relay)
	if seat := watcher.Scene().match.Seat(); seat != -1 || worldOf(b).players[0].Present {
		t.Errorf("a newcomer has seat %d while that of one who reloads is held", seat)
	}
	fire(watcher)
	a = join(t, relay, reload)
	relay.Run(time.Second)
	if seat := a.Scene().match.Seat(); seat != 0 || !slices.Equal(a.Scene().confirmed, []string{"shot 0 1"}) {
		t.Errorf("after a reload the seat is %d, with the events %v", seat, a.Scene().confirmed)
	}

	a.Scene().match.Leave()
	relay.Run(time.Second)
	if m := a.Scene().match; m.Seat() != -1 || m.Err() != nil || join(t, relay).Scene().match.Seat() != 0 {
		t.Errorf("after leaving the seat is %d, with %v, or nobody else gets it", m.Seat(), m.Err())
	}
	b.CloseTab()
	relay.Run(121 * time.Second)
	if seat := join(t, relay).Scene().match.Seat(); seat != 1 {
		t.Errorf("long after a tab has closed, a newcomer has seat %d", seat)
	}
}

func TestASecondMatchHasNothingOfTheFirst(t *testing.T) {
	relay := frametest.NewRelay(t)
	a := join(t, relay)
	fire(a)
	relay.Run(5 * time.Second)
	first := worldOf(a).seed
	a.Stop()
	a.Start()
	waitUntilBegun(t, relay, a)
	relay.Run(time.Second)
	if w := worldOf(a); w.seed == first || w.tick > 120 || len(a.Scene().confirmed) > 0 || a.Scene().match.Seat() != 0 {
		t.Errorf("the second match is at tick %d, with the events %v", w.tick, a.Scene().confirmed)
	}
}

func TestEachFailureGivesAnError(t *testing.T) {
	second := func(url string, seats int, options ...frametest.Option) func(*testing.T, *frametest.Relay) *game {
		return func(t *testing.T, relay *frametest.Relay) *game {
			join(t, relay)
			return frametest.New(t, joining(url, seats), append(options, frametest.Online(relay))...)
		}
	}
	for name, c := range map[string]struct {
		limit  []frametest.RelayOption
		play   func(*testing.T, *frametest.Relay) *game
		within time.Duration
		want   error
		begins bool
	}{
		"no server": {want: online.ErrNoServer, play: func(t *testing.T, _ *frametest.Relay) *game { return frametest.New(t, joining("rooms/a", 2)) }},
		"a cut for good": {want: online.ErrNoServer, within: 65 * time.Second, begins: true, play: func(t *testing.T, relay *frametest.Relay) *game {
			g := join(t, relay)
			g.Cut(time.Hour)
			return g
		}},
		"too many rooms": {want: online.ErrFull, limit: []frametest.RelayOption{frametest.MaxRooms(1)}, play: second("rooms/b", 2)},
		"too many watchers": {want: online.ErrFull, limit: []frametest.RelayOption{frametest.MaxWatchers(0)}, play: func(t *testing.T, relay *frametest.Relay) *game {
			join(t, relay)
			return second("rooms/a", 2)(t, relay)
		}},
		"another build":     {want: online.ErrOtherBuild, play: second("rooms/a", 2, frametest.Build("new"))},
		"other seats":       {want: online.ErrOtherBuild, play: second("rooms/a", 3)},
		"another tick rate": {want: online.ErrOtherBuild, play: second("rooms/a", 2, frametest.Attr("tick-rate", "30"))},
		"a restart": {want: online.ErrGone, begins: true, play: func(t *testing.T, relay *frametest.Relay) *game {
			g := join(t, relay)
			relay.Restart()
			return g
		}},
		"too long": {
			want: online.ErrTooLong, within: 5 * time.Second, begins: true, limit: []frametest.RelayOption{frametest.MatchLength(5 * time.Second)},
			play: func(t *testing.T, relay *frametest.Relay) *game { return join(t, relay) },
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := c.play(t, frametest.NewRelay(t, c.limit...))
			m := g.Scene().match
			g.RunUntil(max(c.within, time.Second), func() bool { return m.Err() != nil })
			stats := m.Stats()
			if _, begun := m.World(); !errors.Is(m.Err(), c.want) || begun != c.begins || stats.Connected || stats.Tick != stats.Confirmed {
				t.Errorf("the error is %v, begun is %v, and the stats are %+v", m.Err(), begun, stats)
			}
			replayed := frametest.Replay(t, joining("rooms/a", 2), g.Recording()).Scene().match
			if !errors.Is(replayed.Err(), c.want) {
				t.Errorf("a replay has the error %v", replayed.Err())
			}
		})
	}
}

func TestAVariableStepIsAnError(t *testing.T) {
	g := frametest.New(t, joining("rooms/a", 2), frametest.Online(frametest.NewRelay(t)), frametest.Attr("timestep", "variable"))
	g.Run(100 * ms)
	if err := g.Scene().match.Err(); err == nil || !strings.Contains(err.Error(), "fixed step") {
		t.Errorf("the error is %v", err)
	}
}

// failureOf returns what ends a test that has no testing.TB.
func failureOf(play func()) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	play()
	return ""
}

// of is a scene for any match.
type of[W online.World[I], I comparable] struct {
	match  *online.Match[W, I]
	inputs []I
}

func (s *of[W, I]) Update(t frameloop.Tick)               { s.match.Update(t, s.inputs...) }
func (*of[W, I]) Draw(*frameloop.Canvas, frameloop.Frame) {}

type chatty struct {
	Fire bool
	Chat [2]struct{ Text string }
}

type idle[I comparable] struct{ ticks int }

func (w *idle[I]) Update(online.Tick[I]) { w.ticks++ }

func joinIdle[I comparable](seats int, inputs ...I) func() {
	return func() {
		frametest.New(nil, func(env *frameloop.Env) *of[*idle[I], I] {
			return &of[*idle[I], I]{online.Join(env, online.Room{URL: "rooms/a", Seats: seats}, func(uint64) *idle[I] { return new(idle[I]) }), inputs}
		}).Run(100 * ms)
	}
}

type twice struct{ *scene }

func (s twice) Update(t frameloop.Tick) {
	s.scene.Update(t)
	s.scene.Update(t)
}

func TestMisuseIsRefusedWithItsCause(t *testing.T) {
	for want, play := range map[string]func(){
		"chatty.Chat[0].Text is of type string": joinIdle[chatty](2),
		"[16] takes the input past 128 bytes":   joinIdle[[17]float64](2),
		"from 1 to 8 seats, and got 9":          joinIdle[bool](9),
		"once in a tick": func() {
			frametest.New(nil, func(env *frameloop.Env) twice { return twice{joining("rooms/a", 2)(env)} }, frametest.Online(frametest.NewRelay(nil))).Run(100 * ms)
		},
		"takes one input": joinIdle(2, true, false),
	} {
		if got := failureOf(play); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// leaky takes its speed from outside the match, once some time has passed.
type leaky struct {
	bugs  []struct{ x int }
	speed func() int
}

func (w *leaky) Update(t online.Tick[bool]) {
	if t.Number > 130 {
		w.bugs[1].x += w.speed()
	}
}

func TestADifferenceEndsTheMatchWithItsTickAndField(t *testing.T) {
	relay := frametest.NewRelay(nil)
	var games []*frametest.Game[*of[*leaky, bool]]
	for speed := range 2 {
		games = append(games, frametest.New(nil, func(env *frameloop.Env) *of[*leaky, bool] {
			return &of[*leaky, bool]{match: online.Join(env, online.Room{URL: "rooms/a", Seats: 2}, func(uint64) *leaky {
				return &leaky{bugs: make([]struct{ x int }, 2), speed: func() int { return speed }}
			})}
		}, frametest.Online(relay), usualLag))
	}
	for range games {
		if got := failureOf(func() { relay.Run(5 * time.Second) }); !strings.Contains(got, "after tick 180: bugs[1].x is ") {
			t.Errorf("the test ends with %q", got)
		}
	}
	for _, g := range games {
		if err := g.Scene().match.Err(); !errors.Is(err, online.ErrDiverged) || !strings.Contains(err.Error(), "tick 180: bugs[1].x") {
			t.Errorf("the error is %v", err)
		}
	}
}

func TestLocalPlaysTheSameWorldOnOneMachine(t *testing.T) {
	g := frametest.New(t, func(env *frameloop.Env) *of[*arena, input] {
		return &of[*arena, input]{online.Local(env, 3, newArena), []input{{Stick: float32(math.NaN())}, {Fire: true, Shot: 7, Stick: 2}}}
	})
	m := g.Scene().match
	g.RunUntil(time.Second, func() bool { return m.Stats().Tick == 1 })
	if want := []string{"shot 1 7"}; !slices.Equal(slices.Collect(m.Events()), want) || !slices.Equal(slices.Collect(m.ConfirmedEvents()), want) {
		t.Errorf("the events are %v", slices.Collect(m.Events()))
	}
	g.Run(time.Second)
	w, _ := m.World()
	if w.x[0].Value() != 0 || w.x[1].Value() != 122 || !w.players[0].Present || w.players[2].Present || len(slices.Collect(m.Events())) > 0 {
		t.Errorf("the world is %+v", w)
	}
}

package online_test

import (
	"encoding/base64"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
	"github.com/frameloop/frameloop/online"
)

// playRoughly returns two games that have had presses, a stall, a cut and a hidden tab.
func playRoughly(t *testing.T, relay *frametest.Relay) (a, b *game) {
	a, b = join(t, relay), join(t, relay)
	for _, trouble := range []func(){func() { a.Stall(time.Second) }, func() { a.Cut(time.Second) }, func() { a.SetHidden(true) }, func() { a.SetHidden(false) }} {
		fire(a)
		trouble()
		fire(b)
		relay.Run(2 * time.Second)
	}
	return a, b
}

func TestAnOnlineRunReplaysWithNoServerAndHoldsNoToken(t *testing.T) {
	a, _ := playRoughly(t, frametest.NewRelay(t))
	recording := a.Recording()
	for _, hz := range []float64{24, 144} {
		replayed := frametest.Replay(t, joining("rooms/a", 2), recording, frametest.Hz(hz))
		if !slices.Equal(replayed.Scene().events, a.Scene().events) || statsOf(replayed) != statsOf(a) || statsOf(a).Rollbacks == 0 {
			t.Errorf("the replay has %+v, and the run %+v", statsOf(replayed), statsOf(a))
		}
	}
	frametest.Deterministic(t, joining("rooms/a", 2), recording, frametest.BudgetTicks(1))

	var heard []byte
	for line := range strings.Lines(recording) {
		if _, records, found := strings.Cut(line, " :"); found {
			heard, _ = base64.RawURLEncoding.AppendDecode(heard, []byte(records))
		}
	}
	if len(heard) == 0 || strings.Contains(recording+string(heard), "seat-token") {
		t.Errorf("the recording has a token, or nothing from the relay:\n%s", recording)
	}
}

func TestADamagedRecordingOfAMatchPanicsNothing(t *testing.T) {
	a, _ := playRoughly(t, frametest.NewRelay(t))
	lines := slices.DeleteFunc(slices.Collect(strings.Lines(a.Recording())), func(line string) bool { return strings.Contains(line, " values") })
	refused := 0
	for i, line := range lines[:60] {
		tick, records, _ := strings.Cut(strings.TrimSpace(line), " :")
		for at := 0; at < len(records); at += 3 {
			damaged := slices.Clone(lines[:60])
			damaged[i] = fmt.Sprintf("%s :%s%c%s\n", tick, records[:at], "AQg_"[(i+at)%4], records[at+1:])
			text := strings.Join(damaged, "") + strings.Fields(lines[60])[0] + " end\n"
			if errors.Is(frametest.Replay(nil, joining("rooms/a", 2), text).Scene().match.Err(), online.ErrRefused) {
				refused++
			}
		}
	}
	if refused == 0 {
		t.Error("no damage was noticed")
	}
}

func TestASeekKeepsTheSeatAndGoingLiveCatchesUp(t *testing.T) {
	relay := frametest.NewRelay(t)
	a, b := playRoughly(t, relay)
	a.Seek(60)
	fire(b)
	relay.Run(time.Second)
	if worldOf(b).players[0].Present || statsOf(a).Tick > 100 {
		t.Errorf("a replay is still in the match, at tick %d", statsOf(a).Tick)
	}
	a.TakeOver()
	relay.Run(3 * time.Second)
	if !slices.Equal(a.Scene().confirmed, b.Scene().confirmed) || a.Scene().match.Seat() != 0 || !worldOf(b).players[0].Present {
		t.Errorf("the events are %v and %v", a.Scene().confirmed, b.Scene().confirmed)
	}
	frametest.Replay(t, joining("rooms/a", 2), a.Recording())
}

// This is what "frameloop serve" does to each tab when a file is saved.
func TestANewBuildReplaysItsRunAndIsBackInPlay(t *testing.T) {
	for name, c := range map[string]struct {
		seats          int
		restart, keeps bool
	}{"the same rules": {seats: 2, keeps: true}, "other rules": {seats: 3}, "a new relay": {seats: 2, restart: true}} {
		t.Run(name, func(t *testing.T) {
			relay := frametest.NewRelay(t, frametest.MixBuilds())
			a, b := playRoughly(t, relay)
			seed := worldOf(a).seed
			var games []*game
			runs := []string{withoutValues(b.Recording()), withoutValues(a.Recording())}
			reloads := []frametest.Option{b.Reload(), a.Reload()}
			if c.restart {
				relay.Restart()
			}
			for i, run := range runs {
				g := frametest.Replay(t, joining("rooms/a", c.seats), run, reloads[i], frametest.Build("new"))
				g.Start()
				games = append(games, g)
			}
			relay.Run(3 * time.Second)
			games[0].Scene().confirmed, games[1].Scene().confirmed = nil, nil
			fire(games[0])
			fire(games[1])
			relay.Run(3 * time.Second)
			for _, g := range games {
				if s := g.Scene(); len(s.confirmed) != 2 || s.match.Err() != nil || (worldOf(g).seed == seed) != c.keeps {
					t.Errorf("the events are %v, with the error %v", s.confirmed, s.match.Err())
				}
			}
			if c.keeps && games[0].Scene().match.Seat() != 1 {
				t.Error("the players have changed seats")
			}
		})
	}
}

func withoutValues(recording string) string {
	return strings.Join(slices.DeleteFunc(slices.Collect(strings.Lines(recording)), func(line string) bool { return strings.Contains(line, " values") }), "")
}

// forgetful remembers in a closure that the last seat has fired. Running one tick twice would not show that.
type forgetful struct {
	charge int
	armed  func(fires bool) bool
}

func newForgetful(uint64) *forgetful {
	armed := false
	return &forgetful{armed: func(fires bool) bool {
		armed = armed || fires
		return armed
	}}
}

func (w *forgetful) Update(t online.Tick[bool]) {
	if w.armed(t.Players[len(t.Players)-1].Input) {
		w.charge++
	}
}

type firing[W online.World[bool]] struct{ match *online.Match[W, bool] }

func (s *firing[W]) Update(t frameloop.Tick)               { s.match.Update(t, t.Input.Held(frameloop.KeySpace)) }
func (*firing[W]) Draw(*frameloop.Canvas, frameloop.Frame) {}

// failing is a test that keeps its failure.
type failing struct {
	testing.TB
	message string
}

func (f *failing) Fatal(args ...any) {
	f.message = fmt.Sprint(args...)
	runtime.Goexit()
}

func failureIn(t *testing.T, test func(testing.TB)) string {
	f, done := &failing{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		test(f)
	}()
	<-done
	return f.message
}

func TestExploreAndDeterministicNameWhatARollbackMisses(t *testing.T) {
	t.Chdir(t.TempDir()) // for the runs that Explore saves
	local := func(env *frameloop.Env) *firing[*forgetful] {
		return &firing[*forgetful]{online.Local(env, 1, newForgetful)}
	}
	joined := func(env *frameloop.Env) *firing[*forgetful] {
		return &firing[*forgetful]{online.Join(env, online.Room{URL: "rooms/a", Seats: 3}, newForgetful)}
	}
	g := frametest.New(t, local)
	g.Run(200 * ms)
	g.Tap(frameloop.KeySpace)
	g.Run(time.Second)
	budget := frametest.BudgetTicks(30_000)
	for name, test := range map[string]func(testing.TB){
		"Deterministic":    func(t testing.TB) { frametest.Deterministic(t, local, g.Recording(), budget) },
		"Explore of Local": func(t testing.TB) { frametest.Explore(t, local, nil, budget) },
		"Explore of Join":  func(t testing.TB) { frametest.Explore(t, joined, nil, budget) },
	} {
		if got := failureIn(t, test); !strings.Contains(got, "of a match, charge was ") || !strings.Contains(got, "closure") {
			t.Errorf("%s ends with %q", name, got)
		}
	}
}

func TestExploreFindsNoFaultInASoundMatchAndFillsItsSeats(t *testing.T) {
	rolledBack, lastSeatFired := false, false
	frametest.Explore(t, joining("rooms/a", 4), func(s *scene) error {
		w, begun := s.match.World()
		rolledBack, lastSeatFired = rolledBack || s.match.Stats().Rollbacks > 0, lastSeatFired || begun && len(w.shotsOf(3)) > 0
		return s.match.Err()
	}, frametest.BudgetTicks(30_000))
	if !rolledBack || !lastSeatFired {
		t.Errorf("rolled back: %v; the last seat fired: %v", rolledBack, lastSeatFired)
	}
	frametest.Explore(t, func(env *frameloop.Env) *scene { return &scene{match: online.Local(env, 2, newArena)} }, nil, frametest.BudgetTicks(30_000))
}

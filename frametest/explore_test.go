package frametest_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
	"github.com/frameloop/frameloop/internal/recording"
)

// A verdict is a test that keeps what it is told.
type verdict struct {
	testing.TB
	failure, log string
}

func (v *verdict) Log(args ...any) { v.log += fmt.Sprint(args...) }

func (v *verdict) Fatal(args ...any) {
	v.failure = fmt.Sprint(args...)
	runtime.Goexit()
}

func judge(t *testing.T, test func(testing.TB)) *verdict {
	v, done := &verdict{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		test(v)
	}()
	<-done
	return v
}

func (v *verdict) mustSay(t *testing.T, pattern string) {
	t.Helper()
	if !regexp.MustCompile("(?s)" + pattern).MatchString(v.failure) {
		t.Fatalf("want %s, got %q and %q", pattern, v.failure, v.log)
	}
}

// savedRun returns the recording that a failure names.
func (v *verdict) savedRun(t *testing.T) (text string, ticks int) {
	t.Helper()
	data, err := os.ReadFile(regexp.MustCompile(`--replay "?(.*\.txt)`).FindStringSubmatch(v.failure)[1])
	if err != nil {
		t.Fatal(err)
	}
	run, err := recording.Open(string(data))
	if err != nil {
		t.Fatal(err)
	}
	return string(data), run.Ticks
}

func explore[S frameloop.Scene](t *testing.T, build func(*frameloop.Env) S, check func(S) error, ticks int) *verdict {
	t.Chdir(t.TempDir())
	return judge(t, func(t testing.TB) { frametest.Explore(t, build, check, frametest.BudgetTicks(ticks)) })
}

func TestExtended_ExploreFindsFaultsInGamesOfOtherKinds(t *testing.T) {
	const ticks = 15_000_000
	for fault, c := range map[string]struct {
		explore func(t *testing.T, fault string) *verdict
		want    string
	}{
		"door":         {exploreDungeon(ticks), "no hinges"},
		"second floor": {exploreDungeon(ticks), "no second key"},
		"backspace":    {exploreShop(ticks), "slice bounds out of range"},
		"drag":         {exploreShop(ticks), "index out of range"},
		"debt":         {exploreShop(ticks), `At tick \d+, the check failed: the shop is in debt`},
		"corner":       {exploreDuel(ticks), `At tick \d+, ships\[\d\].aim\[0\] became NaN`},
		"order":        {exploreDuel(ticks), `ships\[\d\].* in one play.*order of a map`},
		"trophy":       {exploreDuel(ticks), "panicked in Draw"},
	} {
		t.Run(fault, func(t *testing.T) {
			c.explore(t, fault).mustSay(t, c.want)
		})
	}
}

func exploreDungeon(ticks int) func(*testing.T, string) *verdict {
	return func(t *testing.T, fault string) *verdict { return explore(t, newDungeon(fault), nil, ticks) }
}

func exploreShop(ticks int) func(*testing.T, string) *verdict {
	return func(t *testing.T, fault string) *verdict { return explore(t, newShop(fault), checkShop, ticks) }
}

func exploreDuel(ticks int) func(*testing.T, string) *verdict {
	return func(t *testing.T, fault string) *verdict { return explore(t, newDuel(fault), nil, ticks) }
}

func TestExploreAccusesNoSoundGame(t *testing.T) {
	const ticks = 60_000
	for name, v := range map[string]*verdict{"dungeon": exploreDungeon(ticks)(t, ""), "shop": exploreShop(ticks)(t, ""), "duel": exploreDuel(ticks)(t, "")} {
		// Only the shop has a closure's variable, which keeps snapshots from being used.
		if v.failure != "" || strings.Contains(v.log, "began at the start") != (name == "shop") || strings.Contains(v.log, "two worlds") {
			t.Errorf("%s: %s%s", name, v.failure, v.log)
		}
	}
}

// A walker goes right, and has a hook at one place.
type walker struct {
	x, y     float64
	order    []string
	atGate   func(*walker)
	whenSeen func(*walker)
}

func walkerWith(atGate, whenSeen func(*walker)) func(*frameloop.Env) *walker {
	return func(*frameloop.Env) *walker { return &walker{atGate: atGate, whenSeen: whenSeen} }
}

func (w *walker) Update(t frameloop.Tick) {
	if dx, _ := t.Input.Direction(); dx != 0 {
		if w.x += dx; w.x == 18 && w.atGate != nil {
			w.atGate(w)
		}
	}
}

func (w *walker) Draw(*frameloop.Canvas, frameloop.Frame) {
	if w.x >= 18 && w.whenSeen != nil {
		w.whenSeen(w)
	}
}

func (w *walker) Values() map[string]float64 { return map[string]float64{"x": w.x} }

const walk = "frameloop recording 3\n0 rate 60\n0 +ArrowRight\n100 end\n"

var visits, picturesDrawn int

type unsoundWalker struct {
	build func(*frameloop.Env) *walker
	want  string
}

func unsoundWalkers() map[string]unsoundWalker {
	return map[string]unsoundWalker{
		"map": {walkerWith(func(w *walker) {
			for name := range map[string]bool{"a": true, "b": true, "c": true, "d": true, "e": true} {
				w.order = append(w.order, name)
			}
		}, nil), `At tick 18, order\[0\] was "." in one play and "." in another.*same input gave two results`},
		"math/rand":        {walkerWith(func(w *walker) { w.y = rand.Float64() }, nil), `At tick 18, y was 0\.\d+ in one play and 0\.\d+ in another.*math/rand`},
		"time.Now":         {walkerWith(func(w *walker) { w.y = float64(time.Now().UnixNano() % 1e12) }, nil), `At tick 18, y was .*time.Now`},
		"package variable": {walkerWith(func(w *walker) { visits++; w.y = float64(visits) }, nil), `At tick 18, y was \d+ in one play.*package variable`},
		"Draw":             {walkerWith(nil, func(w *walker) { w.y++ }), `After tick 18, Draw changed y from 0 to 1`},
		"constructor": {func(*frameloop.Env) *walker {
			visits++
			return &walker{y: float64(visits)}
		}, `In the constructor, y was \d+ in one play`},
	}
}

func deterministic(t *testing.T, build func(*frameloop.Env) *walker, run string) *verdict {
	return judge(t, func(t testing.TB) { frametest.Deterministic(t, build, run, frametest.BudgetTicks(100_000)) })
}

func TestDeterministicNamesTheTickTheFieldAndTheCause(t *testing.T) {
	for name, c := range unsoundWalkers() {
		t.Run(name, func(t *testing.T) { deterministic(t, c.build, walk).mustSay(t, c.want) })
	}
}

func TestDeterministicNamesWhatShowsOnlyInSomePlays(t *testing.T) {
	greeted := false
	deterministic(t, walkerWith(func(w *walker) {
		if !greeted {
			greeted, w.y = true, 7
		}
	}, nil), walk).mustSay(t, `At tick 18, two plays began to differ. By tick 32, y was 7 in one play and 0 in another.*package variable that an earlier play changed`)

	deterministic(t, func(*frameloop.Env) *walker {
		drawn := 0
		return &walker{x: 18, whenSeen: func(*walker) { drawn++ }, atGate: func(w *walker) { w.y = float64(min(drawn, 1)) }}
	}, "frameloop recording 3\n0 rate 60\n0 tap ArrowRight\n5 tap ArrowLeft\n9 end\n").mustSay(t, `At tick 6, y was 0 in one play and 1 in another.*Draw changed something that Update reads`)
}

func TestDeterministicPassesASoundGameAndFailsAsReplayDoes(t *testing.T) {
	sound := walkerWith(nil, func(*walker) { picturesDrawn++ })
	if v := deterministic(t, sound, walk); v.failure != "" || picturesDrawn == 0 {
		t.Errorf("after %d pictures: %s", picturesDrawn, v.failure)
	}
	deterministic(t, sound, "nonsense").mustSay(t, "cannot be played")
	deterministic(t, sound, strings.Replace(walk, "100 end", "60 values x 3\n100 end", 1)).mustSay(t, `after tick 60, "x" is 60, and was 3.*code has changed`)
	deterministic(t, walkerWith(func(*walker) { panic("boom") }, nil), walk).mustSay(t, "panicked in Update: boom")
}

func TestExploreFindsWhatDeterministicDoes(t *testing.T) {
	for name, c := range unsoundWalkers() {
		t.Run(name, func(t *testing.T) {
			v := explore(t, c.build, nil, 100_000)
			v.mustSay(t, strings.Replace(c.want, "18", `\d+`, 1))
			run, _ := v.savedRun(t)
			deterministic(t, c.build, run).mustSay(t, strings.Replace(c.want, "18", `\d+`, 1))
		})
	}
}

func TestExploreSavesAShortRunThatShowsTheFault(t *testing.T) {
	build := walkerWith(func(*walker) { panic("boom") }, nil)
	v := explore(t, build, nil, 100_000)
	v.mustSay(t, `panicked in Update: boom\n  at .*explore_test.go:\d+.*go tool frameloop serve --replay`)
	run, ticks := v.savedRun(t)
	if ticks > 20 {
		t.Errorf("18 ticks would do, and it saved:\n%s", run)
	}
	judge(t, func(t testing.TB) { frametest.Replay(t, build, run) }).mustSay(t, "boom")
	if again, _ := explore(t, build, nil, 100_000).savedRun(t); again != run {
		t.Errorf("it saved\n%s\nand then\n%s", run, again)
	}
	explore(t, walkerWith(func(w *walker) { w.y = math.Sqrt(-w.x) }, nil), nil, 100_000).mustSay(t, `At tick (18|19|20), y became NaN`)
}

func TestExploreRefusesBadOptions(t *testing.T) {
	for want, option := range map[string]frametest.Option{
		"budget must be above zero": frametest.Budget(0), "values above zero": frametest.Hz(0), "tick-rate": frametest.Attr("tick-rate", "fast"),
	} {
		t.Chdir(t.TempDir())
		judge(t, func(t testing.TB) { frametest.Explore(t, walkerWith(nil, nil), nil, option) }).mustSay(t, want)
	}
}

// A cutscene is a script on a goroutine, which hands its lines to Update.
type cutscene struct {
	lines chan string
	said  []string
}

func (c *cutscene) Update(t frameloop.Tick) {
	if t.Input.Pressed(frameloop.KeySpace) && len(c.said) < 3 {
		c.said = append(c.said, <-c.lines)
	}
}

func (*cutscene) Draw(*frameloop.Canvas, frameloop.Frame) {}

// A snapshot would bring back a scene that waits for a line which has been taken.
func TestExploreDoesNotRestoreASceneWithAChannel(t *testing.T) {
	v := explore(t, func(*frameloop.Env) *cutscene {
		lines := make(chan string, 3)
		go func() {
			for _, line := range []string{"Halt.", "Who goes there?", "Pass."} {
				lines <- line
			}
		}()
		return &cutscene{lines: lines}
	}, nil, 30_000)
	if v.failure != "" || !strings.Contains(v.log, "began at the start") {
		t.Error(v.failure, v.log)
	}
}

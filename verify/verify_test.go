package verify_test

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/tool/bundle"
	"github.com/frameloop/frameloop/verify"
)

var gameVerifier = sync.OnceValues(func() (*verify.Verifier, error) {
	ctx := context.Background()
	tools, err := bundle.FindToolchain(ctx, ".")
	if err != nil {
		return nil, err
	}
	program, err := tools.Verifier(ctx, "testdata/game")
	if err != nil {
		return nil, err
	}
	return verify.New(ctx, program)
})

// run verifies some lines of version 2, with "; " between them.
func run(t *testing.T, lines string, rules verify.Rules) (verify.Result, error) {
	t.Helper()
	return runWhole(t, "frameloop recording 2; "+lines, rules)
}

// runWhole is run for lines that begin with their heading.
func runWhole(t *testing.T, lines string, rules verify.Rules) (verify.Result, error) {
	t.Helper()
	v, err := gameVerifier()
	if err != nil {
		t.Fatal(err)
	}
	return v.Run(t.Context(), strings.NewReader(strings.ReplaceAll(lines, "; ", "\n")), rules)
}

const honest = "seed 7; 0 rate 60; 3 tap Space; 5 pause; 5 resume; 6 size 300 0; 8 tap Space; 9 values score 2; 9 end"

func TestEachRunIsComputedAfreshWhateverItClaims(t *testing.T) {
	want := verify.Result{
		Ticks: 9, Values: map[string]float64{"score": 2, "builds": 1}, Time: 150 * time.Millisecond, Scene: "counter", Seed: 7,
		Sizes: []verify.Size{{750, 400}, {300, 400}}, Pauses: 1, TickRates: []float64{60}, Params: map[string]string{}, Saved: map[verify.Key]string{},
	}
	var runs sync.WaitGroup
	for _, lines := range []string{honest, honest, strings.Replace(honest, "9 values score 2; ", "", 1), "scene COUNTER; " + honest} {
		runs.Go(func() {
			if got, err := run(t, lines, verify.Rules{Seed: new(uint32(7))}); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s gave %+v, %v", lines, got, err)
			}
		})
	}
	runs.Wait()
	if got, err := run(t, "0 rate 60; 0 tap Spy; 1 end", verify.Rules{}); err != nil || got.Values["score"] != 0 {
		t.Errorf("it has seen the host: %v, %v", got.Values, err)
	}
}

func TestEditedRecordingsAreRefusedForTheRightReason(t *testing.T) {
	const rate, saved = "0 rate 60; ", "saved frameloop/1/game/best "
	worth, best := map[string]string{"worth": "2"}, map[verify.Key]string{{"game", "best"}: "5"}
	answer := []verify.Answer{{Request: 1, Status: 200, Body: "7"}}
	for _, c := range []struct {
		lines string
		rules verify.Rules
		kind  error
		says  string
	}{
		{rate + "5 tap", verify.Rules{}, verify.ErrNotRecording, "line 3: something is missing"},
		{rate + "5 tap Space", verify.Rules{}, verify.ErrNotRecording, "cut short"},
		{"scene pong; 0 end", verify.Rules{AllowScene: true}, verify.ErrNotRecording, `no scene "pong"`},

		{"scene floats; 0 end", verify.Rules{}, verify.ErrRules, `the scene is "floats"`},
		{"0 end", verify.Rules{Scene: "floats"}, verify.ErrRules, `must be "floats"`},
		{"seed 8; 0 end", verify.Rules{Seed: new(uint32(7))}, verify.ErrRules, "the seed is 8"},
		{"seed 7; 0 seed 8; 0 end", verify.Rules{Seed: new(uint32(7))}, verify.ErrRules, "line 3: the seed changes"},
		{"0 rate 30; 9 end", verify.Rules{}, verify.ErrRules, "tick 1: the step"},
		{rate + "4 step 16666667; 9 end", verify.Rules{}, verify.ErrRules, "tick 5: the step"},
		{rate + "9 end", verify.Rules{TickRate: 120}, verify.ErrRules, "fixed at 120"},
		{"size 8192 8192; 0 end", verify.Rules{Size: &verify.Size{}}, verify.ErrRules, "size"},
		{"0 size 9 9; 0 end", verify.Rules{Size: &verify.Size{}}, verify.ErrRules, "line 2"},
		{"param worth 99; 0 end", verify.Rules{}, verify.ErrRules, `"worth" may not be "99"`},
		{"param worth 99; 0 end", verify.Rules{Params: worth, AllowParams: []string{"*"}}, verify.ErrRules, "may not be"},
		{"param worth 2 99; 0 end", verify.Rules{Params: worth}, verify.ErrRules, "may not be"},
		{"0 end", verify.Rules{Params: worth}, verify.ErrRules, `"worth" is missing`},
		{"param worth 2; 0 param worth; 0 end", verify.Rules{Params: worth}, verify.ErrRules, "line 3"},
		{"0 param worth 99; 0 end", verify.Rules{AllowParams: []string{"name"}}, verify.ErrRules, "line 2"},
		{saved + "9; 0 end", verify.Rules{AllowSaved: []string{"muted"}}, verify.ErrRules, `line 2: the run has the saved value "best"`},
		{saved + "9; 0 end", verify.Rules{Saved: best}, verify.ErrRules, `must be "5"`},
		{"0 " + saved + "5; 0 end", verify.Rules{Saved: best}, verify.ErrRules, "is missing"},
		{"saved frameloop/1/game/%2562est 5; 0 end", verify.Rules{Saved: best}, verify.ErrRules, "not the name"},
		{"0 refused 1 full; 0 end", verify.Rules{}, verify.ErrRules, "a save fails"},
		{rate + "2 message reward 5; 9 end", verify.Rules{}, verify.ErrRules, `tick 3: the run has the message "reward"`},
		{"0 message reward 5; 0 menu; 0 end", verify.Rules{}, verify.ErrRules, "the message"},
		{"0 end", verify.Rules{Messages: []verify.Message{{"fine", "5"}}}, verify.ErrRules, `"fine" is missing`},
		{"0 answer 1 200 7; 0 end", verify.Rules{}, verify.ErrRules, "an answer to request 1"},
		{"0 answer 1 200 8; 0 answer 1 200 7; 0 end", verify.Rules{Answers: answer, AllowAnswers: true}, verify.ErrRules, "another answer"},
		{"0 answer 1 200 7; 0 answer 1 200 8; 0 end", verify.Rules{AllowAnswers: true}, verify.ErrRules, "a second answer"},
		{"0 end", verify.Rules{Answers: answer}, verify.ErrRules, "request 1 is missing"},
		{rate + "2 sticks 0 1 1 0 0; 9 end", verify.Rules{}, verify.ErrRules, "tick 3: no device"},
		{rate + "2 pointer NaN 0; 9 end", verify.Rules{}, verify.ErrRules, "no device"},
		{rate + "10000000 end", verify.Rules{}, verify.ErrRules, "tick 216001: the run is longer than an hour"},
		{"0 step 60000000000; 61 end", verify.Rules{AllowTickRate: true}, verify.ErrRules, "tick 61"},
		{rate + "0 tap Loop; 10 end", verify.Rules{MaxTicks: 9}, verify.ErrRules, "tick 10"},
		{honest, verify.Rules{MaxBytes: 50}, verify.ErrRules, "over 50 bytes"},

		{strings.Replace(honest, "score 2", "score 200", 1), verify.Rules{}, verify.ErrDiverged, `tick 9, "score" is 2, and was 200`},
		{rate + "2 tap Restart; 5 tap Space; 9 end", verify.Rules{}, verify.ErrDiverged, "after tick 3, the scene called Stop or Restart"},
		{rate + "2 tap Panic; 9 end", verify.Rules{}, verify.ErrPanicked, "tick 3: The scene panicked in Update: boom"},
		{rate + "2 tap Deadlock; 9 end", verify.Rules{}, verify.ErrPanicked, "tick 3: the program ended (fatal error: all goroutines"},
		{rate + "2 tap Exit; 9 end", verify.Rules{}, verify.ErrPanicked, "tick 3: the program ended"},
		{rate + "2 tap Hoard; 9 end", verify.Rules{MaxMemoryBytes: 32 << 20}, verify.ErrMemory, "tick 3"},
		{rate + "2 tap Overflow; 9 end", verify.Rules{MaxMemoryBytes: 32 << 20}, verify.ErrMemory, "tick 3"},
	} {
		result, err := run(t, c.lines, c.rules)
		if !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.says) || result.Values != nil {
			t.Errorf("%s: got %v, want %v with %q", c.lines, err, c.kind, c.says)
		}
	}
}

func TestATickThatNeverEndsIsStopped(t *testing.T) {
	for _, key := range []string{"Loop", "Recurse", "Closure"} {
		// On a busy machine, the time may run out before that tick.
		for timeout := 100 * time.Millisecond; ; timeout *= 2 {
			_, err := run(t, "0 rate 60; 2 tap "+key+"; 9 end", verify.Rules{Timeout: timeout})
			if !errors.Is(err, verify.ErrTimeout) || !errors.Is(err, context.DeadlineExceeded) || timeout > time.Minute {
				t.Fatalf("%s: %v", key, err)
			}
			if strings.Contains(err.Error(), "tick 3") {
				break
			}
		}
	}
}

func TestWhatIsAllowedOrPinnedIsPlayedAndReported(t *testing.T) {
	got, err := run(t, "scene services; param name Zoë; saved frameloop/1/game/best 123; screen 800 400; 0 rate 30; 1 answer 1 200 ab; "+
		"2 loaded level; 3 message ad done; 3 message fine 5; 4 safe 40 0 0 0; 6 end",
		verify.Rules{
			Scene: "services", TickRate: 30, AllowParams: []string{"name"}, Saved: map[verify.Key]string{{"game", "best"}: "123"},
			AllowMessages: []string{"ad"}, Messages: []verify.Message{{"fine", "5"}}, AllowAnswers: true,
		})
	want := verify.Result{
		Ticks: 6, Values: map[string]float64{"best": 3, "map": 5, "image": 2, "messages": 2, "answer": 2, "width": 190},
		Time: 200 * time.Millisecond, Scene: "services", Sizes: []verify.Size{{200, 100}}, TickRates: []float64{30},
		Params: map[string]string{"name": "Zoë"}, Saved: map[verify.Key]string{{"game", "best"}: "123"},
		Messages: []verify.Message{{"ad", "done"}, {"fine", "5"}}, Answers: []verify.Answer{{1, 200, "ab"}},
		Loads: []verify.Load{{Folder: "level", Ended: true, Tick: 2}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := run(t, "0 rate 60; 2 tap Restart; 3 end", verify.Rules{}); err != nil {
		t.Errorf("a run that ends with its restart: %v", err)
	}
}

// An endless reader counts what it has given.
type endless struct{ given int }

func (e *endless) Read(into []byte) (int, error) {
	e.given += len(into)
	return len(into), nil
}

func TestAnEndlessRecordingIsReadOnlyToItsLimit(t *testing.T) {
	v, err := gameVerifier()
	if err != nil {
		t.Fatal(err)
	}
	var reader endless
	if _, err := v.Run(t.Context(), &reader, verify.Rules{}); !errors.Is(err, verify.ErrRules) || reader.given > 16<<20+1 {
		t.Errorf("%v, after %d bytes", err, reader.given)
	}
	if _, err := v.Run(t.Context(), io.LimitReader(&reader, 0), verify.Rules{}); !errors.Is(err, verify.ErrNotRecording) {
		t.Errorf("no bytes gave %v", err)
	}
}

func TestProgramsOfOtherKindsAndReleases(t *testing.T) {
	file := filepath.Join(t.TempDir(), "old.wasm")
	build := exec.CommandContext(t.Context(), "go", "build", "-o", file, "./testdata/protocol1")
	build.Env = append(build.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	old, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	v, err := verify.New(t.Context(), old)
	if err != nil {
		t.Fatal(err)
	}
	defer v.Close()
	if got, err := v.Run(t.Context(), strings.NewReader("frameloop recording 1\nscene old\n0 end"), verify.Rules{}); err != nil || got.Values["high score"] != 1e21 {
		t.Errorf("the first protocol gave %+v, %v", got, err)
	}

	importing := func(module string) string {
		entry := "\x01" + string(rune(len(module))) + module + "\x01f\x00\x00"
		return "\x00asm\x01\x00\x00\x00\x01\x04\x01\x60\x00\x00\x02" + string(rune(len(entry))) + entry
	}
	for program, want := range map[string]string{
		"<html>": "not sound WebAssembly", importing("gojs"): "main.wasm", importing("frameloop_verifier_2"): "newer Frameloop",
	} {
		if _, err := verify.New(t.Context(), []byte(program)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", program, err, want)
		}
	}
}

func TestAQueryMustBeAllowedAndAnOnlineRunNeverIs(t *testing.T) {
	const start = "frameloop recording 3; 0 rate 60; "
	for lines, says := range map[string]string{"1 query lives 99; 2 end": "Rules.AllowQuery", "1 :AAAA; 2 end": "plays online"} {
		if _, err := runWhole(t, start+lines, verify.Rules{AllowQuery: []string{"room"}}); !errors.Is(err, verify.ErrRules) || !strings.Contains(err.Error(), says) {
			t.Errorf("%s gave %v", lines, err)
		}
	}
	allowed := verify.Rules{AllowQuery: []string{"room"}}
	if got, err := runWhole(t, start+`1 query room a; 1 query lives ""; 2 end`, allowed); err != nil || !reflect.DeepEqual(got.Query, map[string]string{"room": "a"}) {
		t.Errorf("got %v, %v", got.Query, err)
	}
	if _, err := runWhole(t, start+"0 query room a; 1 query room b; 2 end", allowed); !errors.Is(err, verify.ErrDiverged) {
		t.Errorf("a query that changes gave %v", err)
	}
}

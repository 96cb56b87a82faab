package frametest_test

import (
	"context"
	"fmt"
	"hash/crc32"
	"io/fs"
	"math"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
	_ "github.com/frameloop/frameloop/internal/dev/seeded"
)

// A witness writes down all that it can learn from outside. testdata/version1.txt depends on it, so it must not change.
type witness struct {
	env   *frameloop.Env
	saves frameloop.Store
	diary []string
	sum   uint32
	more  func(frameloop.Input) // or nil
}

var watchedKeys = []frameloop.Key{frameloop.KeySpace, frameloop.KeyLeft, frameloop.KeyP, frameloop.PadA, frameloop.PointerPrimary}

func newWitness(env *frameloop.Env) *witness {
	w := &witness{env: env, saves: env.Store("witness")}
	best, found := w.saves.Get("best")
	w.note("built", best, found, env.Param("level", "none"))
	env.Every(70*time.Millisecond, func() { w.note("timer", env.Rand().Uint32()) })
	return w
}

// newLaterWitness also asks about all that came with version 2 of the format. testdata/version2.txt depends on it.
func newLaterWitness(env *frameloop.Env) *witness {
	env.Expand(300, 200)
	w := newWitness(env)
	w.note(env.Size())
	level, answer := env.Load("level"), env.Fetch(frameloop.Request{URL: "first"})
	env.Go(func(_ context.Context, post func(name, data string)) { post("from a task", "") })
	w.more = func(in frameloop.Input) {
		text, _ := fs.ReadFile(level, "map.txt")
		w.note(level.Ready(), level.Progress(), fmt.Sprint(level.Err()), string(text))
		w.note(answer.Done(), answer.Status(), answer.Body(), fmt.Sprint(answer.Err()))
		level.Retry()
		if in.Pressed(frameloop.KeySpace) {
			level.Release()
			level, answer = env.Load("level"), env.PostRecording("scores")
		}
		w.note(env.SafeArea())
		w.note(in.PointerMoved())
		w.note(env.IsFullscreen(), env.IsPointerLocked(), in.Device(), slices.Collect(in.Lifted()), env.KeyLabel(frameloop.KeyW))
		if in.Held(frameloop.KeyLeft) {
			w.note(slices.Collect(in.PressedKeys()))
		}
		if in.Pressed(frameloop.PointerPrimary) {
			env.Fullscreen(!env.IsFullscreen())
			env.LockPointer(true)
		}
	}
	return w
}

func (w *witness) note(facts ...any) {
	entry := fmt.Sprintf("%#v", facts)
	w.diary = append(w.diary, entry)
	w.sum = crc32.Update(w.sum, crc32.IEEETable, []byte(entry))
}

func (w *witness) Update(t frameloop.Tick) {
	width, height := w.env.Size()
	w.note("tick", t.Number, t.Seconds, t.Time, width, height, w.env.ParamInt("wind", 0, 0, 9))
	w.look(t.Input)
	if t.Input.Pressed(frameloop.KeyP) {
		w.env.Pause()
	}
}

func (w *witness) UpdatePaused(in frameloop.Input) {
	w.look(in)
	if in.Pressed(frameloop.KeyP) {
		w.env.Start()
	}
}

func (w *witness) look(in frameloop.Input) {
	for _, key := range watchedKeys {
		w.note(in.Held(key), in.Pressed(key), in.Released(key), in.Pad(1).Held(key))
	}
	if w.more != nil {
		w.more(in)
	}
	w.note(in.Pointer())
	w.note(in.Wheel())
	x, y := in.LeftStick()
	w.note(float32(x), float32(y), in.Typed(), slices.Collect(in.Touches()))
	for name, data := range in.Messages() {
		w.note(name, data)
	}
	if in.Pressed(frameloop.KeySpace) {
		w.note(w.saves.Get("count"))
		w.note(w.saves.Set("count", strconv.Itoa(len(w.diary))) == nil)
		w.env.Emit("jump", "")
	}
}

func (w *witness) OnPause()                                { w.note("pause") }
func (w *witness) OnResume()                               { w.note("resume") }
func (w *witness) Draw(*frameloop.Canvas, frameloop.Frame) { w.env.Rand().Uint32() }

func (w *witness) Values() map[string]float64 {
	return map[string]float64{"sum": float64(w.sum), "a third": float64(len(w.diary)) / 3}
}

var (
	levelFiles = frametest.Static(fstest.MapFS{"level/map.txt": {Data: []byte("#..#")}})
	scores     = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.ContentLength, " \xff\n") })
)

func display(t *rapid.T) []frametest.Option {
	return []frametest.Option{
		frametest.Hz(rapid.Float64Range(20, 240).Draw(t, "hz")),
		frametest.Attr("max-fps", rapid.SampledFrom([]string{"0", "24", "60"}).Draw(t, "cap")),
		frametest.Attr("speed", rapid.SampledFrom([]string{"0.5", "1", "3"}).Draw(t, "speed")),
		frametest.Attr("tick-rate", rapid.SampledFrom([]string{"7", "59.94", "60", "200"}).Draw(t, "rate")),
		frametest.Attr("timestep", rapid.SampledFrom([]string{"fixed", "variable"}).Draw(t, "timestep")),
		frametest.Attr("data-level", rapid.String().Draw(t, "level")),
		frametest.Saved("witness", "best", rapid.String().Draw(t, "best")),
		frametest.Window(rapid.Float64Range(0, 3000).Draw(t, "width"), rapid.Float64Range(0, 3000).Draw(t, "height")),
		frametest.PixelRatio(rapid.Float64Range(0.5, 3).Draw(t, "ratio")),
		frametest.Layout(map[frameloop.Key]string{frameloop.KeyW: rapid.String().Draw(t, "label")}),
		levelFiles, frametest.DelayLoads(time.Duration(rapid.IntRange(0, 500).Draw(t, "load ms")) * time.Millisecond),
		frametest.Server(scores), frametest.DelayAnswers(time.Duration(rapid.IntRange(0, 500).Draw(t, "answer ms")) * time.Millisecond),
		frametest.Seed(rapid.Uint32().Draw(t, "seed")),
	}
}

// meddle does one random thing that a player or a page might, and lets a little time pass.
func meddle(t *rapid.T, g *frametest.Game[*witness]) {
	key := rapid.SampledFrom([]frameloop.Key{frameloop.KeySpace, frameloop.KeyLeft, frameloop.KeyP, frameloop.KeyQ}).Draw(t, "key")
	x, y := rapid.Float64Range(-900, 900).Draw(t, "x"), rapid.Float64Range(-900, 900).Draw(t, "y")
	n, text := rapid.IntRange(0, 2).Draw(t, "n"), rapid.String().Draw(t, "text")
	actions := []func(){
		func() { g.Hold(key) }, func() { g.Release(key) }, func() { g.Tap(key) }, func() { g.Tap(key); g.Hold(key) },
		func() { g.MoveMouse(x, y) }, func() { g.Click(x, y) }, func() { g.Touch(n, x, y) }, func() { g.Lift(n) },
		func() { drag(g, n, x, y) },
		func() { g.Scroll(x, y) }, func() { g.Type(text) }, func() { g.Send(text, text+"\xff %20") },
		func() { g.Pad(n).Hold(frameloop.PadA) }, func() { g.Pad(n).TiltLeft(x/900, y/900) }, func() { g.Pad(n).Unplug() },
		func() { g.CancelTouch(n) }, func() { g.SetWindow(900+x, 900+y) }, func() { g.SetInsets(900+x, 0, float64(n), 900+y) }, g.Escape,
		func() { g.SetServer(nil) }, func() { g.SetFailLoads([]string{".", "level", "none"}[n]) },
		g.Pause, g.Start, g.Start, g.Step, func() { g.SetHidden(n == 0) }, func() { g.SetFocused(n != 0) },
		func() { g.SetAttr("width", strconv.Itoa(100+n)) }, func() { g.SetAttr("data-wind", strconv.Itoa(n)) },
		func() { g.SetAttr("tick-rate", strconv.Itoa(30+45*n)) }, func() { g.SetAttr("seed", strconv.Itoa(n)) },
		func() { g.SetAttr("speed", []string{"0", "16", "1e-7"}[n]) }, func() { g.Frame(time.Duration(n) * time.Minute) },
		func() { g.SetAttr("timestep", []string{"fixed", "variable", "fixed"}[n]) },
	}
	actions[rapid.IntRange(0, len(actions)-1).Draw(t, "action")]()
	g.Run(time.Duration(rapid.IntRange(0, 120).Draw(t, "ms")) * time.Millisecond)
}

// drag moves a finger by whole units, which a recording gives as distances.
func drag(g *frametest.Game[*witness], finger int, x, y float64) {
	for i := range 4 {
		g.Touch(finger, math.Floor(x)+float64(i), math.Floor(y))
		g.Run(20 * time.Millisecond)
	}
}

func sameDiary(t rapid.TB, got, want *witness, recording string) {
	t.Helper()
	for i := range max(len(got.diary), len(want.diary)) {
		if i >= min(len(got.diary), len(want.diary)) || got.diary[i] != want.diary[i] {
			t.Fatalf("entry %d differs:\n%q\n%q\n%s", i, got.diary[i:min(i+2, len(got.diary))], want.diary[i:min(i+2, len(want.diary))], recording)
		}
	}
}

func TestAnyRunIsTheSameOnAnyOtherDisplay(t *testing.T) {
	ticks := 0
	rapid.Check(t, func(t *rapid.T) {
		options := display(t)
		if rapid.Bool().Draw(t, "full") {
			options = append(options, frametest.FillStorage())
		}
		version := rapid.IntRange(1, 2).Draw(t, "version")
		newWitness := []func(*frameloop.Env) *witness{1: newWitness, 2: newLaterWitness}[version]
		played := frametest.New(nil, newWitness, options...)
		for range rapid.IntRange(0, 60).Draw(t, "actions") {
			meddle(t, played)
		}
		recording := played.Recording()
		ticks += played.Stats().Ticks

		replayed := frametest.Replay(nil, newWitness, recording, display(t)...)
		sameDiary(t, replayed.Scene(), played.Scene(), recording)
		if again := replayed.Recording(); again != recording {
			t.Fatalf("the replay's own recording differs:\n%s\n%s", again, recording)
		}
		if _, saved := replayed.Saved("witness", "count"); saved || len(replayed.Messages()) > 0 || version == 1 && strings.Contains(recording, "KeyQ") {
			t.Fatalf("saved %t, emitted %v, from:\n%s", saved, replayed.Messages(), recording)
		}

		if !strings.HasPrefix(recording, "frameloop recording 3\n") || replayed.Fullscreen() || replayed.PointerLocked() {
			t.Fatalf("the version is wrong, or the replay has taken the screen:\n%s", recording)
		}

		// The viewer goes back, meddles, and goes to the end.
		replayed.Seek(rapid.IntRange(0, played.Stats().Ticks).Draw(t, "seek"))
		replayed.Tap(frameloop.KeySpace)
		replayed.Send("late", "")
		replayed.SetHidden(true)
		replayed.SetAttr("data-wind", "9")
		replayed.SetAttr("width", "55")
		replayed.SetWindow(100, 900)
		replayed.Frame(time.Second)
		replayed.SetHidden(false)
		replayed.Seek(played.Stats().Ticks)
		sameDiary(t, replayed.Scene(), played.Scene(), recording)
	})
	if ticks < 1000 {
		t.Errorf("only %d ticks were played", ticks)
	}
}

func version1(t *testing.T) string {
	data, err := os.ReadFile("testdata/version1.txt")
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func TestVersion1PlaysWhateverAnEditorHasDoneToIt(t *testing.T) {
	text := version1(t)
	for name, edited := range map[string]string{
		"as written": text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "a byte-order mark": "\uFEFF" + text,
		"blank lines": "\n" + strings.ReplaceAll(text, "\n", "\n\n"), "trailing spaces": strings.ReplaceAll(text, "\n", " \t\n"),
		"CR alone": strings.ReplaceAll(text, "\n", "\r"), "no-break spaces": strings.ReplaceAll(text, " ", "\u00a0"),
		"no final newline": strings.TrimSpace(text), "comments": strings.ReplaceAll(text, "\n", "\n# 5 end\n"),
	} {
		if g := frametest.Replay(t, newWitness, edited, frametest.Hz(144)); g.Values()["sum"] != version1Sum {
			t.Errorf("with %s it ends on %v", name, g.Values())
		}
	}
}

const version1Sum = 479702204

func TestVersion2Plays(t *testing.T) {
	text, err := os.ReadFile("testdata/version2.txt")
	if err != nil {
		t.Fatal(err)
	}
	if g := frametest.Replay(t, newLaterWitness, string(text), levelFiles); g.Values()["sum"] != 2819357107 {
		t.Errorf("it ends on %v", g.Values())
	}
}

func failureOf(f func()) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	f()
	return ""
}

func TestAReplayThatDiffersFailsTheTest(t *testing.T) {
	edited := strings.Replace(version1(t), "seed 7", "seed 8", 1)
	got := failureOf(func() { frametest.Replay(nil, newWitness, edited) })
	for _, want := range []string{"after tick ", `"sum" is `, ", and was ", "math/rand"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
}

// A fuse panics when Space is pressed. It reads neither text nor messages.
type fuse struct{ third float64 }

func newFuse(*frameloop.Env) *fuse { return &fuse{1.0 / 3} }

func (*fuse) Update(t frameloop.Tick) {
	if t.Input.Pressed(frameloop.KeySpace) {
		panic("boom at " + strconv.Itoa(t.Number))
	}
}
func (*fuse) Draw(*frameloop.Canvas, frameloop.Frame) {}
func (f *fuse) Values() map[string]float64            { return map[string]float64{"third": f.third} }

func TestAPanicComesAgainAtItsTick(t *testing.T) {
	g := frametest.New(nil, newFuse)
	g.Type("secret")
	g.Send("secret", "")
	g.Tap(frameloop.KeyS)
	g.MoveMouse(5, 5)
	g.Run(time.Second)
	g.Tap(frameloop.KeySpace)
	live := failureOf(func() { g.Run(time.Second) })
	recording := g.Recording()

	replayed := failureOf(func() { frametest.Replay(nil, newFuse, recording, frametest.Hz(30)) })
	if !strings.Contains(live, "boom at 61") || !strings.Contains(replayed, "boom at 61") {
		t.Errorf("live: %s\nreplayed: %s", live, replayed)
	}
	for _, private := range []string{"secret", "KeyS", "pointer"} {
		if strings.Contains(recording, private) {
			t.Errorf("the scene never asked for %q:\n%s", private, recording)
		}
	}
}

func TestAfterItsEndAReplayPlaysOnLiveAndIsStillOneRecording(t *testing.T) {
	g := frametest.Replay(t, newWitness, version1(t))
	before := g.Stats().Ticks
	g.Start()
	g.Tap(frameloop.KeySpace)
	g.Run(time.Second)
	if g.Stats().Ticks < before+50 || len(g.Messages()) != 1 {
		t.Fatalf("%d ticks after %d, and the messages %v", g.Stats().Ticks, before, g.Messages())
	}
	sameDiary(t, frametest.Replay(t, newWitness, g.Recording()).Scene(), g.Scene(), g.Recording())
}

// A ticker clicks in every tick, and begins to hum in the tenth.
type ticker struct{ click, hum frameloop.Sound }

func newTicker(env *frameloop.Env) *ticker {
	return &ticker{env.SoundFromSamples(8000, make([]float32, 80)), env.SoundFromSamples(8000, make([]float32, 800))}
}

func (s *ticker) Update(t frameloop.Tick) {
	s.click.Play()
	if t.Number == 10 {
		s.hum.Loop()
	}
}
func (*ticker) Draw(*frameloop.Canvas, frameloop.Frame) {}

func TestASeekIsSilentButItsLoopsGoOnAfterIt(t *testing.T) {
	g := frametest.New(t, newTicker)
	g.Run(time.Second)
	heard := len(g.Played())
	g.Seek(30)
	if clicks := g.Played()[heard:].Of(g.Scene().click); heard < 50 || len(clicks) > 0 || len(g.Playing()) > 0 {
		t.Fatalf("%d sounds before the seek, %d clicks in it, and %d playing after it", heard, len(clicks), len(g.Playing()))
	}
	g.Start()
	g.Run(200 * time.Millisecond)
	if clicks := g.Played()[heard:].Of(g.Scene().click); len(clicks) < 10 || len(g.Looping()) != 1 {
		t.Errorf("the replay then gave %d clicks, and %d loops", len(clicks), len(g.Looping()))
	}
}

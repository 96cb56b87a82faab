package stage_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/options"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

const step = time.Second / 60

func TestAFrameEndsAfter100msOfWork(t *testing.T) {
	r := newRig()
	r.Open(nil, r.Start)
	r.set("speed", "16")
	r.set("tick-rate", "1000")
	r.on("Update", func(*scene) { r.clock += 5 * time.Millisecond })
	r.Frame(0)
	plays := r.plays
	r.Frame(100 * time.Millisecond)
	if s := r.Stats(); s.Ticks != 20 || s.Elapsed != 1600*time.Millisecond || s.Dropped != 1580*time.Millisecond || r.plays != plays+1 {
		t.Errorf("%d pictures, and %+v", r.plays-plays, s)
	}
}

func TestExpensiveDrawingIsNotTakenForASlowerDisplay(t *testing.T) {
	for cost, wantHz := range map[time.Duration]float64{2 * time.Millisecond: 30, 20 * time.Millisecond: 60} {
		r := newRig()
		r.Open(nil, r.Start)
		for i := range 120 {
			r.Frame(time.Duration(i) * step)
		}
		r.on("Draw", func(*scene) { r.clock += cost })
		for i := range 120 {
			r.Frame(time.Duration(120+2*i) * step)
		}
		if got := r.Stats().DisplayHz; math.Round(got) != wantHz {
			t.Errorf("drawing takes %v, and the display reads %v Hz", cost, got)
		}
	}
}

func loadLevelImage(s *scene) {
	level, _ := s.World.Params.Text("level")
	s.Image("level.png", []byte(s.name+level))
}

func TestTheFirstPictureWaitsForImagesThatAStopKeeps(t *testing.T) {
	r := newRig()
	r.on("build", loadLevelImage)
	r.Open(nil, r.Start)
	if r.State() != lifecycle.Loading || r.plays > 0 {
		t.Fatalf("%s, with %d pictures, while decoding", r.State(), r.plays)
	}
	r.decode(1, "")
	want := []stage.Event{stage.StateChange{State: lifecycle.Running, Previous: lifecycle.Loading}, stage.Ready{}}
	if r.plays != 1 || !slices.Equal(r.events, want) {
		t.Fatalf("%d pictures, and events %+v", r.plays, r.events)
	}

	r.Frame(0)
	r.Stop(lifecycle.ByPage)
	if len(r.scenes) != 2 || r.State() != lifecycle.Stopped || !slices.Equal(r.heldImages(), []int{1}) {
		t.Errorf("after a stop: %s, %d scenes built, and images %v", r.State(), len(r.scenes), r.heldImages())
	}
	r.set("scene", "b")
	if !slices.Equal(r.heldImages(), []int{2}) {
		t.Errorf("after a change of scene: images %v", r.heldImages())
	}
	r.Destroy(func() {})
	r.scenes[0].Image("late.png", []byte("late"))
	if len(r.images) > 0 || len(r.live()) > 0 {
		t.Errorf("after Destroy: images %v, and %d scenes", r.heldImages(), len(r.live()))
	}
}

func TestARebuiltSceneWaitsForANewImage(t *testing.T) {
	r := newRig()
	r.on("build", loadLevelImage)
	r.on("Update", func(s *scene) { s.World.Input.Button("Space") })
	r.Open(nil, r.Start)
	r.decode(1, "")
	r.Frame(0)
	r.Frame(step)

	r.events, r.plays = nil, 0
	r.set("data-level", "2")
	r.Frame(2 * step)
	r.Frame(3 * step)
	if r.plays > 0 || r.Stats().Ticks > 0 || !r.Takes("Space") {
		t.Fatalf("while decoding: %d pictures, %d ticks, and Space taken: %v", r.plays, r.Stats().Ticks, r.Takes("Space"))
	}
	r.decode(2, "")
	want := []stage.Event{
		stage.StateChange{State: lifecycle.Loading, Previous: lifecycle.Running},
		stage.StateChange{State: lifecycle.Running, Previous: lifecycle.Loading},
	}
	if r.plays != 1 || !slices.Equal(r.events, want) {
		t.Errorf("%d pictures, and events %+v", r.plays, r.events)
	}
}

func TestARestartLeavesThePageNoGapToTakeInput(t *testing.T) {
	r := newRig()
	r.on("Update", func(s *scene) {
		s.World.Input.Position()
		if s.World.Input.Button("Space").Pressed {
			r.Stop(lifecycle.ByScene)
			r.Start()
		}
	})
	r.Open(nil, r.Start)
	r.Frame(0)
	r.Frame(step)
	before := r.needs
	r.Key(input.KeyEvent{Code: "Space", Down: true})
	r.Frame(2 * step)
	taken := r.Key(input.KeyEvent{Code: "Space", Down: true, Repeat: true})
	if len(r.scenes) != 2 || !taken || r.needs != before || !before.Pointer {
		t.Errorf("%d scenes; the repeat was taken: %v; needs went from %+v to %+v", len(r.scenes), taken, before, r.needs)
	}
	r.set("scene", "b")
	if r.Takes("Space") || r.needs.Pointer {
		t.Error("another scene took what it has not asked about")
	}
}

func TestThePageKeepsItsOwnKeys(t *testing.T) {
	r := newRig()
	r.Open(nil, r.Start)
	for _, code := range []string{"Space", "KeyS", "Tab", "ControlLeft"} {
		r.scenes[0].World.Input.Button(code)
	}
	for event, want := range map[input.KeyEvent]bool{
		{Code: "Space"}: true, {Code: "Space", Repeat: true}: true, {Code: "ControlLeft", Ctrl: true}: true,
		{Code: "PageDown"}: false, {Code: "Tab"}: false, {Code: "KeyR", Ctrl: true}: false, {Code: "KeyS", Meta: true}: false,
		{Code: "KeyS", Ctrl: true}: true, {Code: "KeyS", Alt: true}: false, {Code: "KeyS", Ctrl: true, InField: true}: false,
	} {
		event.Down = true
		if taken := r.Key(event); taken != want {
			t.Errorf("%+v: taken %v", event, taken)
		}
	}
	r.Pause(lifecycle.ByPage)
	if r.Key(input.KeyEvent{Code: "Space", Down: true}) {
		t.Error("a key was taken while nothing listened")
	}
}

func TestAnyKeyIsTakenOnlyWhileTheSceneAsks(t *testing.T) {
	r, asking := newRig(), true
	r.on("Update", func(s *scene) {
		if asking {
			s.World.Input.NextPress(0, "")
		}
	})
	r.Open(nil)
	r.Step()
	r.Start()
	if !r.Takes("PageDown") || r.Takes("Tab") || r.Takes("F5") || r.Key(input.KeyEvent{Code: "KeyR", Ctrl: true, Down: true}) {
		t.Error("while it asks, it lacks PageDown, or has one of the browser's keys")
	}
	asking = false
	r.Frame(0)
	r.Frame(2 * step)
	if r.Takes("PageDown") {
		t.Error("it has kept PageDown")
	}
}

func TestAValueThatOneSceneRefusesReachesTheNext(t *testing.T) {
	var count float64
	for name, c := range map[string]struct {
		change func(*rig)
		errors int
	}{
		"in turn": {func(r *rig) { r.set("data-count", "5000"); r.set("scene", "b") }, 1},
		"together": {func(r *rig) {
			r.Configure(stage.Setting{Name: "data-count", Text: new("5000")}, stage.Setting{Name: "scene", Text: new("b")})
		}, 0},
	} {
		r := newRig()
		r.on("build", func(s *scene) { count = s.World.Params.Number("count", 1, options.Range{Max: mostCount[s.name]}) })
		r.Open(nil)
		c.change(r)
		if count != 5000 || len(r.errors()) != c.errors {
			t.Errorf("%s: scene b reads %v, after errors %+v", name, count, r.errors())
		}
	}
}

func TestASceneThatAlwaysStopsSettles(t *testing.T) {
	r := newRig()
	stop := func(*scene) { r.Stop(lifecycle.ByScene) }
	r.on("build", stop)
	r.on("Draw", stop)
	r.Open(nil)
	r.Start()
	r.Frame(0)
	if r.State() != lifecycle.Stopped || len(r.scenes) != 2 {
		t.Errorf("%s, with %d scenes built", r.State(), len(r.scenes))
	}
}

func TestASceneThatNeverSettlesFailsAndThePageLives(t *testing.T) {
	for _, methods := range [][]string{{"OnPause", "OnResume"}, {"Draw"}, {"build"}} {
		r := newRig()
		for _, method := range methods {
			r.on(method, func(*scene) {
				r.Start()
				r.Pause(lifecycle.ByScene)
				if method == "build" {
					r.Stop(lifecycle.ByScene)
				}
			})
		}
		r.Open(nil, r.Start)
		r.Pause(lifecycle.ByPage)
		if errors := r.errors(); r.State() != lifecycle.Failed || len(errors) != 1 || !strings.Contains(errors[0].Message, "its own commands") {
			t.Errorf("in %v: %s, with errors %+v", methods, r.State(), errors)
		}
	}
}

func TestAHugeViewGetsABoundedCanvas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.Float64Range(0, 1e6)
		v := stage.View{Width: size.Draw(t, "width"), Height: size.Draw(t, "height"), PixelRatio: rapid.Float64Range(0, 8).Draw(t, "ratio")}
		if w, h := v.Pixels(750, 400); min(w, h) < 1 || max(w, h) > 16384 || w*h > 4097*4097 {
			t.Fatalf("%d by %d pixels", w, h)
		}
	})
}

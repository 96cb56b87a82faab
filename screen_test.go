package frameloop_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
)

func TestAnExpandedSceneHasItsWindowsShapeAndIsNeverRebuilt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := func(name string) float64 { return float64(rapid.IntRange(200, 2000).Draw(t, name)) }
		whole, ratio := rapid.Bool().Draw(t, "whole"), float64(rapid.IntRange(1, 2).Draw(t, "ratio"))
		var builds int
		var width, height float64
		wide, high := side("width"), side("height")
		g := play(nil, scene{build: func(env *frameloop.Env) {
			builds++
			env.Expand(320, 180)
			if whole {
				env.IntegerScale()
			}
			width, height = env.Size()
		}}, frametest.Window(wide, high), frametest.PixelRatio(ratio))
		g.Scene().draw = func(*frameloop.Canvas, frameloop.Frame) { width, height = g.Scene().env.Size() }
		g.Pause()
		for range 3 {
			scale := wide * ratio / width
			isLeast, isLargestWhole := width == 320 || height == 180, scale < 1 || (scale+1)*320 > wide*ratio || (scale+1)*180 > high*ratio
			switch {
			case width < 320 || height < 180 || math.Abs(high*ratio/height-scale) > 1e-9 || builds != 1:
				t.Fatalf("%v by %v in %v by %v, after %d builds", width, height, wide, high, builds)
			case !whole && !isLeast, whole && scale >= 1 && math.Abs(scale-math.Round(scale)) > 1e-9, whole && !isLargestWhole:
				t.Fatalf("%v by %v has the scale %v", width, height, scale)
			}
			wide, high = side("width"), side("height")
			g.SetWindow(wide, high)
		}
	})
}

func TestSafeArea(t *testing.T) {
	for name, c := range map[string]struct {
		build func(*frameloop.Env)
		want  [4]float64
	}{
		"expanded":     {func(env *frameloop.Env) { env.Expand(100, 100) }, [4]float64{10, 0, 185, 97}},
		"whole pixels": {func(env *frameloop.Env) { env.DefaultSize(190, 90); env.IntegerScale() }, [4]float64{5, 0, 185, 90}},
		"stretched":    {func(env *frameloop.Env) { env.DefaultSize(400, 100) }, [4]float64{20, 0, 370, 97}},
	} {
		g := play(t, scene{build: c.build}, frametest.Window(800, 400), frametest.Insets(40, 0, 20, 12))
		if x, y, width, height := g.Scene().env.SafeArea(); [4]float64{x, y, width, height} != c.want {
			t.Errorf("%s: %v, %v, %v by %v", name, x, y, width, height)
		}
		g.SetInsets(0, 0, 0, 0)
		if x, _, _, _ := g.Scene().env.SafeArea(); x != 0 {
			t.Errorf("%s: with no insets, it begins at %v", name, x)
		}
	}
}

func TestMistakesWithTheScreenAreNamed(t *testing.T) {
	for want, mistake := range map[string]func(*frameloop.Env){
		"Expand works only in":       func(env *frameloop.Env) { env.Expand(1, 1) },
		"IntegerScale works only in": (*frameloop.Env).IntegerScale,
		`"hand", which is not`:       func(env *frameloop.Env) { env.Cursor("hand") },
	} {
		g := play(nil, scene{})
		g.Scene().update = func(frameloop.Tick) { mistake(g.Scene().env) }
		if got := failure(func() { g.Run(time.Second) }); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheCursorAndTheLockEndWithTheSceneAndWaitForAReplaysEnd(t *testing.T) {
	var locked []bool
	build := func(env *frameloop.Env) *scene {
		return &scene{log: new([]string), update: func(t frameloop.Tick) {
			if t.Input.Pressed(frameloop.PointerPrimary) {
				env.Cursor("crosshair")
				env.LockPointer(true)
			}
			locked = append(locked, env.IsPointerLocked())
		}}
	}
	g := frametest.New(t, build)
	expect := func(when, cursor string, lock bool) {
		t.Helper()
		if g.Run(100 * ms); g.Cursor() != cursor || g.PointerLocked() != lock {
			t.Errorf("%s: the cursor is %q, and the lock %t", when, g.Cursor(), g.PointerLocked())
		}
	}
	g.Click(1, 1)
	expect("after a click", "crosshair", true)
	g.Pause()
	expect("paused", "crosshair", false)
	g.Start()
	expect("resumed", "crosshair", true)
	g.Escape()
	g.Pause()
	g.Start()
	expect("after Escape", "crosshair", false)
	g.Click(1, 1)
	expect("asked again", "crosshair", true)
	recording, live := g.Recording(), locked
	g.Stop()
	expect("stopped", "", false)

	locked = nil
	g = frametest.Replay(t, build, recording)
	if expect("replayed", "", false); !slices.Equal(locked, live) || !slices.Contains(live, true) {
		t.Errorf("the scene saw %v live, and %v in the replay", live, locked)
	}
	g.Start()
	expect("live after the replay", "crosshair", true)
}

func TestASceneThatRunsHiddenHearsThatThePageGoes(t *testing.T) {
	g := play(t, scene{}, frametest.Attr("when-hidden", "run"))
	g.SetHidden(true)
	g.Run(time.Second)
	if g.Leave(); !slices.Equal(*g.Scene().log, []string{"pause"}) {
		t.Errorf("it heard %v", *g.Scene().log)
	}
}

package stage_test

import (
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

// A padRig runs scene "b" with a pad that only polling can see, as in a browser.
type padRig struct {
	*rig
	now            time.Duration
	asks           bool
	presses, menus int
}

func newPadRig() *padRig {
	r := &padRig{rig: newRig()}
	read := func(s *scene) {
		if r.asks && s.World.Input.Button("PadA").Pressed {
			r.presses++
		}
	}
	r.on("Update", read)
	r.on("UpdatePaused", read)
	r.on("UpdatePaused", func(*scene) { r.menus++ })
	r.Open([]stage.Setting{{Name: "scene", Text: new("b")}}, r.Start)
	return r
}

// frames gives up to ten, and returns how often the pads were read in them.
func (r *padRig) frames() (readings int) {
	before := r.padReadings
	for i := 0; i < 10 && r.needs.Frame; i++ {
		r.now += time.Second / 60
		r.Frame(r.now)
	}
	return r.padReadings - before
}

func (r *padRig) plugIn() {
	r.pads = new(input.Pads)
	r.LookForPads()
}

func (r *padRig) tapA() {
	for _, down := range []uint32{1, 0} {
		r.pads.Down[0] = down
		r.frames()
	}
}

func TestPadsAreReadOnlyWhileOneIsThereAndTheSceneAsks(t *testing.T) {
	r := newPadRig()
	for _, step := range []struct {
		name     string
		do       func()
		readings int
	}{
		{"before it asks", r.plugIn, 0},
		{"as it asks", func() { r.asks = true }, 9},
		{"unplugged", func() { r.pads = nil }, 1},
		{"with none", func() {}, 0},
		{"in the menu with none", func() { r.Pause(lifecycle.ByPage) }, 0},
		{"in the menu with one", r.plugIn, 10},
		{"scrolled away", func() { r.SetOffscreen(true) }, 0},
		{"stopped", func() { r.SetOffscreen(false); r.Stop(lifecycle.ByPage) }, 0},
	} {
		step.do()
		if got := r.frames(); got != step.readings {
			t.Errorf("%s: %d readings, want %d", step.name, got, step.readings)
		}
	}
	if r.padReadings == 0 || r.menus != 0 {
		t.Errorf("%d readings; the menu ran %d times for a pad at rest", r.padReadings, r.menus)
	}
}

func TestAPadWakesAMenuThatHasYetToRun(t *testing.T) {
	for _, asks := range []bool{true, false} {
		r := newPadRig()
		r.asks = asks
		r.Pause(lifecycle.ByScene)
		r.plugIn()
		r.tapA()
		if r.menus == 0 || (r.presses == 1) != asks || r.needs.Frame != asks {
			t.Errorf("asks %v: it ran %d times, saw %d presses, and needs %+v", asks, r.menus, r.presses, r.needs)
		}
	}
}

func TestAPressTakesTheKeysOnlyIfTheyAreFree(t *testing.T) {
	r := newPadRig()
	r.asks = true
	r.plugIn()
	r.SetFocused(false)
	r.frames()
	r.tapA()
	r.keysAreFree = true
	r.pads.Sticks[0] = input.Sticks{0.3, 0, 1, 1} // a worn stick takes nothing
	r.frames()
	r.set("when-blurred", "suspend")
	if r.presses != 0 || r.State() != lifecycle.Suspended {
		t.Fatalf("%s, with %d presses", r.State(), r.presses)
	}
	r.tapA()
	if r.State() != lifecycle.Running {
		t.Fatalf("%s after a press", r.State())
	}
	r.set("when-blurred", "run")
	r.SetFocused(false)
	r.presses = 0
	r.tapA()
	if r.presses != 1 {
		t.Errorf("the press that took the keys was seen %d times", r.presses)
	}
}

func TestAPressWhileNobodyReadIsNone(t *testing.T) {
	r := newPadRig()
	r.asks = true
	r.plugIn()
	r.frames()
	for _, resume := range []func(){r.Start, r.Step} {
		r.Stop(lifecycle.ByPage)
		r.pads.Down[0] ^= 1
		resume()
		r.frames()
		if held := r.live()[0].World.Input.Button("PadA").Held; r.presses != 0 || held != (r.pads.Down[0] == 1) {
			t.Errorf("%d presses; held: %v", r.presses, held)
		}
	}
}

func TestAFrameWithAPadAllocatesNothing(t *testing.T) {
	r := newPadRig()
	r.asks = true
	r.plugIn()
	allocations := testing.AllocsPerRun(50, func() {
		r.pads.Sticks[0][0] = 1 - r.pads.Sticks[0][0]
		r.tapA()
	})
	if allocations != 0 || r.presses < 49 {
		t.Errorf("%v allocations, with %d presses", allocations, r.presses)
	}
}

func TestTheWheelAndTextAreTakenOnlyWhenAskedFor(t *testing.T) {
	r := newPadRig()
	r.SetView(stage.View{Width: 375, Height: 200})
	notch := input.WheelEvent{Y: 100, Zoom: 1}
	taken := func() [2]bool { return [2]bool{r.Wheel(notch), r.TypeKey(input.KeyEvent{Down: true}, " ")} }
	if got := taken(); got != [2]bool{} {
		t.Errorf("before the scene asks: %v", got)
	}
	r.frames()

	var scrolled float64
	r.on("Update", func(s *scene) {
		_, y := s.World.Input.Wheel()
		scrolled += y
		s.World.Input.Typed()
	})
	r.frames()
	for event, want := range map[input.WheelEvent]float64{
		notch: 200, {Y: 100, Zoom: 2}: 100, {Y: -3, Unit: input.Lines, Zoom: 1}: -240, {Y: 1, Unit: input.Pages, Zoom: 1}: 400, {Y: 9, Ctrl: true}: 0,
	} {
		scrolled = 0
		took := r.Wheel(event)
		r.frames()
		if scrolled != want || took != (want != 0) {
			t.Errorf("%+v scrolled %v, want %v; taken: %v", event, scrolled, want, took)
		}
	}
	if got := taken(); got != [2]bool{true, true} || !r.needs.Keys {
		t.Errorf("once it asks: %v, and needs %+v", got, r.needs)
	}
	r.Stop(lifecycle.ByPage)
	if got := taken(); got != [2]bool{} {
		t.Errorf("stopped: %v", got)
	}
}

func TestAPositionIsRoundedDownByAtMostHalfAPixel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := newPadRig()
		var got float64
		r.on("Update", func(s *scene) { got, _ = s.World.Input.Position() })
		width, height := r.Stage.Size()
		pixelsAUnit := rapid.Float64Range(0.1, 16).Draw(t, "scale")
		inUnits := rapid.Bool().Draw(t, "in a test")
		r.SetView(stage.View{Width: width * pixelsAUnit, Height: height * pixelsAUnit, InUnits: inUnits})
		x := rapid.Float64Range(-1000, 1000).Draw(t, "x")
		r.Pointer(input.Contact{X: x}, input.Changed, 0)
		r.frames()

		const rounding = 1e-9
		switch lostPixels, steps := x-got*pixelsAUnit, got/input.PointerStep; {
		case inUnits:
			if got != x {
				t.Errorf("a test's position became %v", got)
			}
		case lostPixels < -rounding || lostPixels > 0.5+rounding:
			t.Errorf("%v is %v pixels off", got, lostPixels)
		case pixelsAUnit < 8-rounding && steps != math.Trunc(steps):
			t.Errorf("%v is not in whole steps", got)
		}
	})
}

package frameloop_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
)

// A listener gives its input to a test, in ticks and in its pause menu.
type listener struct {
	env          *frameloop.Env
	tick, paused func(frameloop.Input)
}

func (l *listener) Update(t frameloop.Tick)                 { l.tick(t.Input) }
func (l *listener) UpdatePaused(in frameloop.Input)         { l.paused(in) }
func (l *listener) Draw(*frameloop.Canvas, frameloop.Frame) {}

// listen plays a listener that does the same whether or not it is paused.
func listen(t testing.TB, read func(frameloop.Input), options ...frametest.Option) *frametest.Game[*listener] {
	return frametest.New(t, func(env *frameloop.Env) *listener { return &listener{env: env, tick: read, paused: read} }, options...)
}

var padButtons = []frameloop.Key{
	frameloop.PadA, frameloop.PadB, frameloop.PadX, frameloop.PadY, frameloop.PadUp, frameloop.PadDown, frameloop.PadLeft, frameloop.PadRight,
	frameloop.PadStart, frameloop.PadSelect, frameloop.PadL1, frameloop.PadR1, frameloop.PadL2, frameloop.PadR2, frameloop.PadL3, frameloop.PadR3,
}

func TestEachPadsPressesAndReleasesAreSeenOnceAndAsItsOwn(t *testing.T) {
	type button struct {
		pad int
		key frameloop.Key
	}
	type count struct{ presses, releases int }
	rapid.Check(t, func(t *rapid.T) {
		var buttons []button
		for _, key := range rapid.SliceOfNDistinct(rapid.SampledFrom(padButtons), 2, 2, rapid.ID).Draw(t, "keys") {
			buttons = append(buttons, button{0, key}, button{7, key})
		}
		given, down, seen, held := map[button]int{}, map[button]bool{}, map[button]*count{}, map[button]bool{}
		for _, b := range buttons {
			seen[b] = new(count)
		}
		anyPadAgrees := true
		g := listen(nil, func(in frameloop.Input) {
			for _, b := range buttons {
				held[b] = in.Pad(b.pad).Held(b.key)
				if in.Pad(b.pad).Pressed(b.key) {
					seen[b].presses++
				}
				if in.Pad(b.pad).Released(b.key) {
					seen[b].releases++
				}
				anyPadAgrees = anyPadAgrees && in.Pressed(b.key) == (in.Pad(0).Pressed(b.key) || in.Pad(7).Pressed(b.key))
			}
		}, frametest.Attr("tick-rate", rapid.SampledFrom([]string{"10", "60", "1000"}).Draw(t, "rate")))
		unplug := func(pad int) {
			g.Pad(pad).Unplug()
			for b := range down {
				down[b] = down[b] && b.pad != pad
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"down": func(t *rapid.T) {
				b := rapid.SampledFrom(buttons).Draw(t, "button")
				if given[b]-seen[b].presses == 8 {
					t.Skip("the backlog is full")
				}
				g.Pad(b.pad).Hold(b.key)
				if !down[b] {
					given[b]++
				}
				down[b] = true
			},
			"up": func(t *rapid.T) {
				b := rapid.SampledFrom(buttons).Draw(t, "button")
				g.Pad(b.pad).Release(b.key)
				down[b] = false
			},
			"unplug": func(t *rapid.T) { unplug(rapid.SampledFrom(buttons).Draw(t, "button").pad) },
			"frame":  func(t *rapid.T) { g.Frame(time.Duration(rapid.IntRange(1, 120).Draw(t, "ms")) * ms) },
		})
		unplug(0)
		unplug(7)
		g.Run(1200 * ms)
		for _, b := range buttons {
			if *seen[b] != (count{given[b], given[b]}) || held[b] || !anyPadAgrees {
				t.Fatalf("%v: of %d presses, ticks saw %+v; held: %v; all pads together agree: %v", b, given[b], *seen[b], held[b], anyPadAgrees)
			}
		}
	})
}

func TestAStickHasARoundDeadZoneAndPointsInEightDirections(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var x, y, rightX, rightY, dx, dy float64
		g := listen(nil, func(in frameloop.Input) {
			x, y = in.LeftStick()
			rightX, rightY = in.RightStick()
			dx, dy = in.Direction()
		})
		rawX, rawY := rapid.Float64Range(-1, 1).Draw(t, "x"), rapid.Float64Range(-1, 1).Draw(t, "y")
		g.Pad(1).TiltLeft(rawX, rawY)
		g.Pad(2).TiltRight(rawY, rawX)
		g.Run(50 * ms)

		roundX, roundY := math.Round(500*rawX)/500, math.Round(500*rawY)/500
		tilt, angle := math.Hypot(roundX, roundY), math.Atan2(roundY, roundX)
		sin, cos := math.Sincos(angle)
		length := max(0, min((tilt-0.2)/0.8, 1))
		if math.Hypot(rawX, rawY) <= 0.2 {
			length = 0
		}
		if math.Hypot(x-length*cos, y-length*sin) > 1e-12 || rightX != y || rightY != x || length == 0 && (x != 0 || y != 0) {
			t.Fatalf("the sticks read %v, %v and %v, %v; want a length of %v", x, y, rightX, rightY, length)
		}
		wantY, wantX := math.Sincos(math.Round(angle/(math.Pi/4)) * math.Pi / 4)
		if tilt < 0.4 {
			wantX, wantY = 0, 0
		}
		if dx != math.Round(wantX) || dy != math.Round(wantY) {
			t.Fatalf("the direction is %v, %v", dx, dy)
		}
	})
}

func TestDirectionJoinsKeysAndPadsAndOnePadStandsAlone(t *testing.T) {
	var got [8]float64
	g := listen(t, func(in frameloop.Input) {
		got[0], got[1] = in.Direction()
		got[2], got[3] = in.Pad(1).Direction()
		got[4], got[5] = in.LeftStick()
		got[6], got[7] = in.Pad(0).LeftStick()
		for _, alone := range []frameloop.Input{in.Pad(0), in.Pad(-1), in.Pad(8), frameloop.Input{}.Pad(0)} {
			pointerX, _ := alone.Pointer()
			_, wheelY := alone.Wheel()
			if alone.Held(frameloop.KeyD, frameloop.PadUp) || pointerX+wheelY != 0 || alone.Typed() != "" {
				t.Error("a pad has input that is not its own")
			}
		}
	})
	g.Hold(frameloop.KeyD, frameloop.PadRight)
	g.MoveMouse(5, 5)
	g.Scroll(0, 5)
	g.Type("d")
	g.Pad(0).TiltLeft(1, 0)
	g.Pad(1).Hold(frameloop.PadUp)
	g.Pad(1).TiltLeft(0, -0.5)
	g.Pad(2).TiltLeft(math.NaN(), math.Inf(1))
	g.Run(50 * ms)
	if want := [8]float64{1, -1, 0, -1, 1, 0, 1, 0}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAPadGoesWithTheKeysAndWorksAPauseMenu(t *testing.T) {
	var seen []string
	var g *frametest.Game[*listener]
	var held bool
	var tilt float64
	g = listen(t, func(in frameloop.Input) {
		held = in.Held(frameloop.PadA)
		tilt, _ = in.LeftStick()
		if in.Pressed(frameloop.PadA) {
			seen = append(seen, "pressed while "+g.State())
		}
		if in.Released(frameloop.PadA) {
			seen = append(seen, "released while "+g.State())
		}
	})
	expect := func(when string, wantHeld bool, want ...string) {
		t.Helper()
		g.Run(100 * ms)
		if !slices.Equal(seen, want) || held != wantHeld || (tilt == 1) != wantHeld {
			t.Errorf("%s: saw %q, held %v and a tilt of %v", when, seen, held, tilt)
		}
		seen = nil
	}
	g.Hold(frameloop.PadA)
	g.Pad(0).TiltLeft(1, 0)
	expect("at first", true, "pressed while running")
	g.SetFocused(false)
	expect("without the keys", false, "released while running")
	g.Release(frameloop.PadA)
	g.Hold(frameloop.PadA)
	expect("a press without the keys", false)
	g.SetFocused(true)
	expect("with the keys again", true)
	g.Pause()
	g.Release(frameloop.PadA)
	g.Hold(frameloop.PadA)
	expect("in the menu", true, "pressed while paused", "released while paused")
	g.Start()
	expect("resumed", true)
	g.Pad(0).Unplug()
	expect("unplugged", false, "released while running")
}

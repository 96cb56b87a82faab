package frameloop_test

import (
	"slices"
	"testing"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
)

func TestDeviceIsTheOneLastUsed(t *testing.T) {
	var device frameloop.Device
	g := play(t, scene{update: func(tick frameloop.Tick) {
		tick.Input.Direction()
		device = tick.Input.Device()
	}}, frametest.TouchScreen())
	for i, step := range []struct {
		do   func()
		want frameloop.Device
	}{
		{func() {}, frameloop.DeviceTouch},
		{func() { g.Type("a\n") }, frameloop.DeviceTouch},
		{func() { g.Hold(frameloop.KeyQ) }, frameloop.DeviceKeyboard},
		{func() { g.Pad(0).TiltLeft(0.1, 0) }, frameloop.DeviceKeyboard},
		{func() { g.Pad(0).TiltRight(1, 0) }, frameloop.DevicePad},
		{func() { g.Touch(1, 5, 5) }, frameloop.DeviceTouch},
		{func() { g.Release(frameloop.KeyQ) }, frameloop.DeviceTouch},
		{func() { g.Pad(0).Tap(frameloop.PadB) }, frameloop.DevicePad},
		{func() { g.MoveMouse(9, 9) }, frameloop.DeviceKeyboard},
	} {
		step.do()
		if g.Run(100 * ms); device != step.want {
			t.Errorf("after step %d it is %d, want %d", i, device, step.want)
		}
	}
}

func TestPressedKeysYieldsEachPressOnce(t *testing.T) {
	var all, second []frameloop.Key
	g := play(t, scene{update: func(tick frameloop.Tick) {
		all, second = slices.AppendSeq(all, tick.Input.PressedKeys()), slices.AppendSeq(second, tick.Input.Pad(1).PressedKeys())
	}})
	g.Hold("PageDown", frameloop.KeyB, frameloop.PadA, frameloop.PointerMiddle)
	g.Pad(1).Hold(frameloop.PadA)
	g.Pad(1).TiltLeft(1, 0)
	g.Run(time.Second)
	if !slices.Equal(all, []frameloop.Key{"KeyB", "PadA", "PageDown", "PointerMiddle"}) || !slices.Equal(second, []frameloop.Key{"PadA"}) {
		t.Errorf("it saw %v, and on the second pad %v", all, second)
	}
}

func TestLiftedHasEachFingerThatWasNotCancelledAfterItsPress(t *testing.T) {
	var lifted []frameloop.Touch
	var presses int
	g := play(t, scene{update: func(tick frameloop.Tick) {
		if tick.Input.Pressed(frameloop.PointerPrimary) {
			presses++
		}
		if lifted = slices.AppendSeq(lifted, tick.Input.Lifted()); len(lifted) >= max(1, presses) {
			t.Errorf("%d have lifted after %d presses, of which one rests", len(lifted), presses)
		}
	}})
	g.Touch(1, 10, 10)
	for x := range 3 {
		g.Touch(2, 0, 0)
		g.Touch(2, float64(x), 20)
		g.Lift(2)
	}
	g.Touch(3, 30, 30)
	g.CancelTouch(3)
	g.Click(40, 40)
	g.Run(time.Second)
	g.SetFocused(false)
	g.Run(time.Second)
	if want := []frameloop.Touch{{ID: 2, X: 0, Y: 20}, {ID: 2, X: 1, Y: 20}, {ID: 2, X: 2, Y: 20}}; !slices.Equal(lifted, want) {
		t.Errorf("got %v", lifted)
	}
}

func TestPointerMovedAddsUpAtAnyRate(t *testing.T) {
	var x, y float64
	g := play(t, scene{update: func(tick frameloop.Tick) {
		dx, dy := tick.Input.PointerMoved()
		x, y = x+dx, y+dy
	}}, frametest.Hz(20))
	g.MoveMouseBy(3, -4)
	g.Touch(1, 100, 100)
	g.Touch(2, 200, 200)
	g.Touch(1, 150, 150)
	g.Touch(2, 210, 220)
	if g.Run(time.Second); x != 13 || y != 16 {
		t.Errorf("it moved %v, %v", x, y)
	}
}

func TestKeyLabelFollowsTheLayoutOnlyInDraw(t *testing.T) {
	want := map[frameloop.Key]string{
		frameloop.KeyW: "Z", "Semicolon": "M", "Quote": "Ù", frameloop.Key1: "1", frameloop.KeyS: "S", frameloop.KeyLeft: "Left", frameloop.KeySpace: "Space",
		frameloop.KeyShiftLeft: "Left Shift", "Comma": ",", "PageDown": "Page Down", "Numpad7": "Numpad 7", "F11": "F11", frameloop.PadL2: "Pad L2", "": "",
	}
	g := play(t, scene{}, frametest.Layout(map[frameloop.Key]string{frameloop.KeyW: "z", "Semicolon": "m", "Quote": "ù", frameloop.Key1: "&", frameloop.KeyS: "Dead"}))
	env, checked := g.Scene().env, 0
	g.Scene().draw = func(*frameloop.Canvas, frameloop.Frame) {
		for key, label := range want {
			if checked++; env.KeyLabel(key) != label {
				t.Errorf("%q is %q, want %q", key, env.KeyLabel(key), label)
			}
		}
	}
	if g.Frame(time.Second); checked == 0 || env.KeyLabel(frameloop.KeyW) != "W" {
		t.Errorf("%d were checked, and outside Draw KeyW is %q", checked, env.KeyLabel(frameloop.KeyW))
	}
}

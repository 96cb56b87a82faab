package main

import (
	"strings"

	"github.com/frameloop/frameloop"
)

// A window reports what it can learn of its screen and its player, and draws stripes one unit wide.
// Its data-fit may have "expand" and "whole". It does what the page's messages say.
type window struct {
	env    *frameloop.Env
	values map[string]float64
	anyKey bool
	label  string
}

func newWindow(env *frameloop.Env) *window {
	env.DefaultSize(320, 180)
	if strings.Contains(env.Param("fit", ""), "expand") {
		env.Expand(320, 180)
	}
	if strings.Contains(env.Param("fit", ""), "whole") {
		env.IntegerScale()
	}
	w := &window{env: env, values: map[string]float64{}}
	w.values["firstWidth"], w.values["firstHeight"] = env.Size()
	return w
}

func (w *window) Update(t frameloop.Tick) {
	in, v := t.Input, w.values
	for name, data := range in.Messages() {
		switch name {
		case "any key":
			w.anyKey = data == "on"
		case "cursor":
			w.env.Cursor(data)
		case "label":
			w.env.Emit("label", w.label)
		}
	}
	v["width"], v["height"] = w.env.Size()
	v["safeX"], v["safeY"], v["safeWidth"], v["safeHeight"] = w.env.SafeArea()
	v["x"], v["y"] = in.Pointer()
	dx, dy := in.PointerMoved()
	v["movedX"], v["movedY"] = v["movedX"]+dx, v["movedY"]+dy
	v["device"], v["full"], v["locked"] = float64(in.Device()), number(w.env.IsFullscreen()), number(w.env.IsPointerLocked())
	for range in.Lifted() {
		v["lifts"]++
	}
	for _, key := range []frameloop.Key{frameloop.KeySpace, frameloop.KeyLeft, "ControlLeft", "AltLeft", frameloop.PointerPrimary, frameloop.PointerMiddle} {
		v[string(key)] += number(in.Pressed(key))
	}
	if w.anyKey {
		for key := range in.PressedKeys() {
			w.env.Emit("press", string(key))
		}
	}
	if in.Pressed(frameloop.KeyF) {
		w.env.Fullscreen(!w.env.IsFullscreen())
	}
	if in.Pressed(frameloop.KeyL) {
		w.env.LockPointer(true)
	}
}

func number(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func (w *window) Draw(c *frameloop.Canvas, _ frameloop.Frame) {
	w.label = w.env.KeyLabel("Semicolon")
	width, height := w.env.Size()
	c.Clear(frameloop.White)
	for x := 0.0; x < width+9; x += 2 {
		c.FillRect(x, -9, 1, height+18, frameloop.Black)
	}
}

func (w *window) OnPause() { _ = w.env.Store("window").Set("paused", "yes") }

func (w *window) Values() map[string]float64 { return w.values }

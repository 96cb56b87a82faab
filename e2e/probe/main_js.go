// Command probe holds the scenes that only the browser tests need.
package main

import (
	"os"
	"runtime"
	"strconv"
	"syscall/js"
	"time"

	"github.com/frameloop/frameloop"
)

func main() {
	switch os.Getenv("FIRST") { // the stock wasm_exec.js plays only the first scene
	case "lettering":
		frameloop.Register("first", newLettering)
	case "effects":
		frameloop.Register("first", newEffects)
	case "sketch":
		frameloop.Register("first", newSketch)
	}
	frameloop.Register("gallery", newGallery)
	frameloop.Register("lettering", newLettering)
	frameloop.Register("effects", newEffects)
	frameloop.Register("sketch", newSketch)
	frameloop.Register("tiles", newTiles)
	frameloop.Register("dot", newDot)
	frameloop.Register("outlines", newOutlines)
	frameloop.Register("hooks", newHooks)
	frameloop.Register("controls", newControls)
	frameloop.Register("player", newPlayer)
	frameloop.Register("services", newServices)
	frameloop.Register("window", newWindow)
	frameloop.Register("drummer", newDrummer)
	frameloop.Register("level", newLevel)
	frameloop.Register("band", newBand)
	frameloop.Register("hasty", func(*frameloop.Env) *hasty { return new(hasty) })
	js.Global().Set("probeMemory", js.FuncOf(memory))
	js.Global().Set("probeScribbler", js.FuncOf(newScribbler))
	js.Global().Set("probeSpell", js.FuncOf(spell))
	frameloop.Run()
}

// hasty moves in Draw, and so by the display's rate.
type hasty struct{ x float64 }

func (*hasty) Update(frameloop.Tick) {}

func (h *hasty) Draw(c *frameloop.Canvas, _ frameloop.Frame) {
	h.x += 2
	c.Clear(frameloop.White)
	c.FillRect(h.x, 200, 30, 30, frameloop.Black)
}

// memory returns Go's live heap.
func memory(js.Value, []js.Value) any {
	for range 3 { // a js.Value's finalizer takes a cycle of its own
		runtime.GC()
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return map[string]any{"heap": stats.HeapAlloc}
}

// hooks calls the page's window.hook from each of its methods, and does as its answer says.
type hooks struct {
	env   *frameloop.Env
	ticks int
}

func newHooks(env *frameloop.Env) *hooks {
	h := &hooks{env: env}
	h.call("new")
	return h
}

func (h *hooks) Update(t frameloop.Tick) {
	h.ticks = t.Number
	h.call("update")
}

func (h *hooks) Draw(c *frameloop.Canvas, _ frameloop.Frame) {
	c.Text("score "+strconv.Itoa(h.ticks), 10, 10, frameloop.TextStyle{}, frameloop.RGB(uint32(h.ticks)))
	h.call("draw")
}

func (h *hooks) Release() { h.call("release") }

func (h *hooks) call(method string) {
	if js.Global().Get("hook").IsUndefined() {
		return
	}
	switch js.Global().Call("hook", method).String() {
	case "panic":
		var scores []int
		h.ticks = scores[h.ticks] // e2e looks for this line
	case "crash":
		go panic("in a goroutine")
	case "exit":
		os.Exit(3)
	case "ticker":
		go func() {
			for range time.Tick(time.Millisecond) {
				h.call("ticker")
			}
		}()
	case "call":
		js.Global().Call("throwing")
	case "invoke":
		js.Global().Get("throwing").Invoke()
	case "construct":
		js.Global().Get("throwing").New()
	case "get":
		js.Global().Get("guarded")
	case "set":
		js.Global().Set("guarded", 1)
	case "work":
		for start := time.Now(); time.Since(start) < 30*time.Millisecond; {
			runtime.KeepAlive(h)
		}
	case "timer":
		js.Global().Call("clearTimeout", 0) // the window's methods work on the stand-in
		time.AfterFunc(time.Millisecond, func() { js.Global().Set("timerFired", true) })
	}
}

// controls reports its input, and pauses and resumes on P.
type controls struct {
	env    *frameloop.Env
	values map[string]float64
}

func newControls(env *frameloop.Env) *controls {
	return &controls{env: env, values: map[string]float64{"presses": 0, "releases": 0, "secondary": 0, "menu": 0}}
}

func (c *controls) Update(t frameloop.Tick) {
	in := t.Input
	c.count("presses", in.Pressed(frameloop.PointerPrimary))
	c.count("releases", in.Released(frameloop.PointerPrimary))
	c.count("secondary", in.Pressed(frameloop.PointerSecondary))
	c.values["x"], c.values["y"] = in.Pointer()
	c.values["fingers"] = 0
	for range in.Touches() {
		c.values["fingers"]++
	}
	if in.Pressed(frameloop.KeyP) {
		c.env.Pause()
	}
}

func (c *controls) UpdatePaused(in frameloop.Input) {
	c.count("menu", in.Pressed(frameloop.PointerPrimary))
	if in.Pressed(frameloop.KeyP) {
		c.env.Start()
	}
}

func (c *controls) Draw(canvas *frameloop.Canvas, f frameloop.Frame) {
	if f.Paused {
		canvas.Clear(frameloop.Black)
	}
}

func (c *controls) Values() map[string]float64 { return c.values }

func (c *controls) count(name string, happened bool) {
	if happened {
		c.values[name]++
	}
}

// Command game has the scenes that the tests verify.
package main

import (
	"context"
	"image"
	"io/fs"
	"math"
	"os"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/verify/testdata/game/busy"
)

func main() {
	frameloop.Register("Counter", newCounter)
	frameloop.Register("floats", func(env *frameloop.Env) *floats { return &floats{env: env, x: 0.5, y: 0.25} })
	frameloop.Register("services", newServices)
	frameloop.Register("busy", busy.New)
	frameloop.Run()
}

var builds float64

// A counter scores for Space, and misbehaves for other keys.
type counter struct {
	env   *frameloop.Env
	score float64
	hoard [][]byte
}

func newCounter(env *frameloop.Env) *counter {
	builds++
	return &counter{env: env}
}

func (c *counter) Update(t frameloop.Tick) {
	switch in := t.Input; {
	case in.Pressed(frameloop.KeySpace):
		c.score += c.env.ParamFloat("worth", 1, 0, 99)
	case in.Pressed("Panic"):
		panic("boom")
	case in.Pressed("Loop"):
		for c.score >= 0 {
			c.score++
		}
	case in.Pressed("Recurse"):
		c.score = float64(branch(200))
	case in.Pressed("Closure"):
		var twice func(depth int) int
		twice = func(depth int) int {
			if depth == 0 {
				return 1
			}
			return twice(depth-1) + twice(depth-1)
		}
		c.score = float64(twice(200))
	case in.Pressed("Overflow"):
		c.score = float64(branch(-1))
	case in.Pressed("Sink"):
		sink(0)
	case in.Pressed("Deep"):
		c.score = float64(descend(20_000))
	case in.Pressed("Creep"):
		for {
			c.hoard = append(c.hoard, make([]byte, 500))
		}
	case in.Pressed("Hoard"):
		for {
			c.hoard = append(c.hoard, make([]byte, 1<<20))
		}
	case in.Pressed("Deadlock"):
		select {}
	case in.Pressed("Exit"):
		os.Exit(0)
	case in.Pressed("Restart"):
		c.env.Restart()
	case in.Pressed("Spy"):
		entries, _ := os.ReadDir("/etc")
		c.score = float64(len(entries) + len(os.Getenv("PATH")) + max(0, time.Now().Year()-2022))
	}
}

func branch(depth int) int {
	if depth == 0 {
		return 1
	}
	return branch(depth-1) + branch(depth-1)
}

// sink has the smallest frame for which Go checks the stack, so it takes the most of wazero's stack for its own.
//
//go:noinline
func sink(depth int) { sink(depth + 1) }

func descend(depth int) int {
	if depth == 0 {
		return 0
	}
	return 1 + descend(depth-1)
}

func (*counter) Draw(*frameloop.Canvas, frameloop.Frame) { panic("a verifier has drawn") }

func (c *counter) Values() map[string]float64 {
	return map[string]float64{"score": c.score, "builds": builds}
}

// floats is chaotic, so a difference in the last bit of any step soon shows.
type floats struct {
	env  *frameloop.Env
	x, y float64
}

func (f *floats) Update(t frameloop.Tick) {
	dx, dy := t.Input.Direction()
	px, py := t.Input.Pointer()
	width, _ := f.env.Size()
	a := math.Exp(f.x)*math.Pow(1.5+f.y, 2.3+dx) + px/width
	b := math.Sin(37*a+dy)*f.x + math.Log(2+f.y)*f.env.Rand().NormFloat64() + math.Atan2(py, a)
	f.x, f.y = math.Abs(math.Mod(a*b+f.y, 1)), math.Cos(a*t.Seconds+b)
}

func (*floats) Draw(*frameloop.Canvas, frameloop.Frame) {}
func (f *floats) Values() map[string]float64            { return map[string]float64{"x": f.x, "y": f.y} }

// services uses each of them.
type services struct {
	env    *frameloop.Env
	level  *frameloop.Assets
	answer *frameloop.Response
	values map[string]float64
}

func newServices(env *frameloop.Env) *services {
	env.Expand(100, 100)
	env.Go(func(context.Context, func(_, _ string)) { os.Exit(3) })
	best, _ := env.Store("game").Get("best")
	return &services{env: env, level: env.Load("level"), answer: env.Fetch(frameloop.Request{}), values: map[string]float64{"best": float64(len(best))}}
}

func (s *services) Update(t frameloop.Tick) {
	env := s.env
	if text, err := fs.ReadFile(s.level, "map.txt"); err == nil {
		width, _ := env.Image(s.level, "sheet.png").Size()
		s.values["map"], s.values["image"] = float64(len(text)), float64(width)
	}
	for range t.Input.Messages() {
		s.values["messages"]++
	}
	s.values["answer"] = float64(len(s.answer.Body()))
	_, _, s.values["width"], _ = env.SafeArea()
	env.SoundFromSamples(8000, []float32{0}).Play()
	env.Music("theme.mp3").Loop()
	env.Font(s.level, "map.txt")
	env.Pixels(image.NewNRGBA(image.Rect(0, 0, 1, 1))).Repaint()
	env.Fullscreen(!env.IsFullscreen())
	env.LockPointer(true)
	env.Cursor("none")
	env.TextEntry(true)
	env.Emit(env.KeyLabel(frameloop.KeyW), t.Input.Typed())
	t.Input.Wheel()
	_ = env.Store("game").Set("best", "")
}

func (*services) Draw(*frameloop.Canvas, frameloop.Frame) { panic("a verifier has drawn") }
func (s *services) Values() map[string]float64            { return s.values }

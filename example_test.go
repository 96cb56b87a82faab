package frameloop_test

import (
	"fmt"
	"image/color"
	"math"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
)

// A ball rolls to the right, and starts again from the left.
type ball struct {
	x frameloop.Smooth
}

func newBall(*frameloop.Env) *ball { return new(ball) }

func (b *ball) Update(t frameloop.Tick) {
	b.x.Add(t, 120*t.Seconds)
	if b.x.Value() > 750 {
		b.x.Jump(0)
	}
}

func (b *ball) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	c.Clear(frameloop.White)
	c.FillCircle(b.x.At(f), 200, 20, frameloop.RGB(0x2563eb))
}

// This is the whole of a game's main function.
func Example() {
	frameloop.Register("ball", newBall)
	frameloop.Run()
}

// With ten ticks a second the ball moves 12 units at a time, yet every frame draws it 2 further on.
func ExampleSmooth() {
	g := frametest.New(nil, newBall, frametest.Attr("tick-rate", "10"))
	g.Run(time.Second)
	for range 5 {
		g.Frame(time.Second / 60)
		drawn, _ := g.Picture().Shapes[0].Center()
		fmt.Printf("tick %.0f, drawn %.1f\n", g.Scene().x.Value(), drawn)
	}
	// Output:
	// tick 120, drawn 114.5
	// tick 120, drawn 116.5
	// tick 120, drawn 118.5
	// tick 132, drawn 120.5
	// tick 132, drawn 122.5
}

func ExampleEnv_Every() {
	g := frametest.New(nil, func(env *frameloop.Env) *ball {
		waves := env.Every(time.Second, func() { fmt.Println("wave") })
		env.After(2500*time.Millisecond, func() {
			waves.Stop()
			fmt.Println("boss")
		})
		return newBall(env)
	})
	g.Run(time.Minute)
	// Output:
	// wave
	// wave
	// boss
}

func ExampleEnv_ParamInt() {
	frametest.New(nil, func(env *frameloop.Env) *ball {
		fmt.Println(env.ParamInt("level", 1, 1, 9), env.ParamInt("lives", 3, 1, 5))
		return newBall(env)
	}, frametest.Attr("data-level", "4"))
	// Output: 4 3
}

func ExampleInput() {
	g := play(nil, scene{update: func(t frameloop.Tick) {
		if t.Input.Pressed(frameloop.KeySpace, frameloop.PointerPrimary) {
			fmt.Println("jump in tick", t.Number)
		}
	}})
	g.Tap(frameloop.KeySpace)
	g.Frame(50 * time.Millisecond) // three ticks
	g.Click(10, 10)
	g.Run(time.Second)
	// Output:
	// jump in tick 1
	// jump in tick 4
}

func ExampleCanvas_Rotate() {
	g := play(nil, scene{draw: func(c *frameloop.Canvas, _ frameloop.Frame) {
		c.Save()
		c.Translate(100, 100)
		c.Rotate(math.Pi / 2)
		c.FillRect(-20, -5, 40, 10, frameloop.ColorOf(color.Gray{Y: 128})) // about its own centre
		c.Restore()
	}})
	s := g.Picture().Shapes[0]
	fmt.Printf("%.0f by %.0f at %.0f, %.0f\n", s.Width, s.Height, s.X, s.Y)
	// Output: 10 by 40 at 95, 80
}

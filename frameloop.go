// Package frameloop runs games in a browser, at the same speed on every screen.
//
// A game is a [Scene]: Update moves the world on by one fixed step, and Draw
// paints it. The world is the game's own state. Each call of Update is a tick, and there are 60 a second by
// default. Draw is called once a frame, at the display's rate.
//
//	type ball struct{ x frameloop.Smooth }
//
//	func (b *ball) Update(t frameloop.Tick) { b.x.Add(t, 120*t.Seconds) }
//
//	func (b *ball) Draw(c *frameloop.Canvas, f frameloop.Frame) {
//		c.Clear(frameloop.White)
//		c.FillCircle(b.x.At(f), 200, 20, frameloop.RGB(0x2563eb))
//	}
//
//	func main() {
//		frameloop.Register("ball", func(*frameloop.Env) *ball { return new(ball) })
//		frameloop.Run()
//	}
//
// "go tool frameloop serve" shows it in a browser, and package
// [github.com/frameloop/frameloop/frametest] runs it under go test.
//
// A run replays exactly if Update depends only on the scene's fields, its [Tick] and its [Env]. The order of a map,
// math/rand, time.Now and package variables all break that; frametest.Explore finds them. Package
// [github.com/frameloop/frameloop/online] plays such a world across a network.
//
// A scene's methods and timers are called one at a time, and must not block:
// the page waits for them. A panic in any of them fails that one loop.
package frameloop

import (
	"github.com/frameloop/frameloop/internal/browser/mount"
	"github.com/frameloop/frameloop/internal/stage"
)

var catalog stage.Catalog

// Register gives a scene the name that a page's scene attribute uses. The first one registered is the
// default. Build is the scene's constructor: it is called for each loop that shows the scene, and again
// whenever that loop is stopped.
//
// Register panics if the name is empty or taken. Case does not matter.
func Register[S Scene](name string, build func(*Env) S) {
	if !catalog.Add(name, adapter{}.Adapt(func(env *Env) Scene { return build(env) })) {
		panic(`frameloop: Register needs a name that is not empty or already registered, and got "` + name + `"`)
	}
}

// Run hands the registered scenes to the page, and never returns.
// Call it from main, before anything that blocks.
func Run() { mount.Run(&catalog) }

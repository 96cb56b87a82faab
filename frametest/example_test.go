package frametest_test

import (
	"fmt"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
	"github.com/frameloop/frameloop/internal/game"
)

// The square, held right for two seconds, travels as far on any display.
func Example() {
	const ms = time.Millisecond
	for _, display := range []frametest.Option{frametest.Hz(60), frametest.Hz(30), frametest.Gaps(5*ms, 48*ms, 17*ms, 91*ms)} {
		g := frametest.New(nil, game.NewSquare, display) // a test passes its t
		from := g.Values()["x"]
		g.Hold(frameloop.KeyRight)
		g.Run(2 * time.Second)
		fmt.Println(g.Values()["x"] - from)
	}
	// Output:
	// 240
	// 240
	// 240
}

func ExampleGame_Picture() {
	g := frametest.New(nil, game.NewRectangle, frametest.Hz(144))
	g.Run(time.Second)
	picture := g.Picture()
	box := picture.All(frametest.Rect)[0]
	fmt.Printf("%.0f by %.0f at x = %.0f, under %q\n", box.Width, box.Height, box.X, picture.Texts())
	// Output: 150 by 100 at x = 198, under ["fps: 144"]
}

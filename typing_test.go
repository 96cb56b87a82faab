package frameloop_test

import (
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
)

func TestExactlyOneTickSeesEachCharacterAndEachScroll(t *testing.T) {
	type sum struct {
		text string
		x, y float64
	}
	rapid.Check(t, func(t *rapid.T) {
		var given, seen sum
		g := listen(nil, func(in frameloop.Input) {
			x, y := in.Wheel()
			seen = sum{seen.text + in.Typed(), seen.x + x, seen.y + y}
		}, frametest.Attr("tick-rate", rapid.SampledFrom([]string{"10", "60", "1000"}).Draw(t, "rate")))
		if rapid.Bool().Draw(t, "in the menu") {
			g.Pause()
		}
		t.Repeat(map[string]func(*rapid.T){
			"type": func(t *rapid.T) {
				text := rapid.String().Draw(t, "text")
				g.Type(text)
				given.text += text
			},
			"scroll": func(t *rapid.T) {
				x, y := float64(rapid.Int8().Draw(t, "x")), float64(rapid.Int8().Draw(t, "y"))
				g.Scroll(x, y)
				given.x, given.y = given.x+x, given.y+y
			},
			"frame": func(t *rapid.T) { g.Frame(time.Duration(rapid.IntRange(1, 120).Draw(t, "ms")) * ms) },
		})
		g.Run(200 * ms)
		if seen != given {
			t.Fatalf("saw %+v of %+v", seen, given)
		}
	})
}

func TestTextAndScrollingDoNotPileUp(t *testing.T) {
	var text string
	var scrolled float64
	g := listen(t, func(in frameloop.Input) {
		_, y := in.Wheel()
		text, scrolled = text+in.Typed(), scrolled+y
	})
	g.Stop()
	g.Type("stale")
	g.Scroll(0, 9)
	g.Start()
	g.Type(strings.Repeat("語", 1e5))
	g.Run(50 * ms)
	if len(text) != 65535 || !utf8.ValidString(text) || !strings.HasPrefix(text, "語") || scrolled != 0 {
		t.Errorf("saw %d bytes, from %.5q, and a scroll of %v", len(text), text, scrolled)
	}
}

func TestTextEntryLeavesTheGameItsEnterAndEndsWithTheScene(t *testing.T) {
	entered := false
	g := listen(t, func(in frameloop.Input) { entered = entered || in.Pressed(frameloop.KeyEnter) })
	first := g.Scene().env
	first.TextEntry(true)
	g.Type("Zoë\n")
	g.Run(50 * ms)
	if !g.TextEntry() || !entered {
		t.Errorf("on: %v; Enter: %v", g.TextEntry(), entered)
	}
	first.Restart()
	first.TextEntry(true)
	if g.TextEntry() {
		t.Error("it outlasts its scene")
	}
}

func TestAReplayHasNoTextFieldUntilItGoesLive(t *testing.T) {
	g := play(t, scene{build: func(env *frameloop.Env) { env.TextEntry(true) }})
	g.Run(time.Second)
	if g.Seek(g.Stats().Ticks); g.TextEntry() {
		t.Error("the replay has a field")
	}
	g.Start()
	if g.Run(time.Second); !g.TextEntry() {
		t.Error("live again, it has none")
	}
}

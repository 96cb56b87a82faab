package frametest

import (
	"runtime"
	"testing"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/loop"
	format "github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

// nativeTolerance allows for the last bits, in which a processor's floats can differ from WebAssembly's.
const nativeTolerance = 1e-9

// Replay plays a recording to its end on the display that the options give, and returns the game, paused.
// Start then continues with live input. The recording may come from a browser or from [Game.Recording].
//
// The test fails if the recording cannot be played, if the scene panics, or if its values differ from the
// recorded ones by more than a billionth. With GOOS=js, they must be exactly equal.
func Replay[S frameloop.Scene](t testing.TB, build func(*frameloop.Env) S, recording string, options ...Option) *Game[S] {
	g, settings := newGame(t, build, options)
	g.t.Helper()
	g.beginReplay(settings, recording)
	g.RunUntil(loop.Century, func() bool { return !g.replaying() })
	if g.page.replayWarning != "" {
		g.t.Log("frametest: " + g.page.replayWarning)
	}
	return g
}

func (g *Game[S]) beginReplay(settings []stage.Setting, recording string) {
	g.t.Helper()
	g.checkDisplay()
	tolerance := nativeTolerance
	if runtime.GOOS == "js" {
		tolerance = 0
	}
	g.stage.Prepare(settings)
	g.stage.Replay(format.Text(recording), tolerance)
	g.check()
	if g.stage.Options().Speed == 0 {
		g.fail("a replay would never end at speed 0")
	}
	g.Frame(0)
}

func (g *Game[S]) replaying() bool {
	return g.stage.State() == lifecycle.Running || g.stage.State() == lifecycle.Loading
}

// Recording returns all that the current scene has been given so far, as text for [Replay] or for a page's replay().
// To play it in a program with several scenes, name the scene with Attr("scene", name).
func (g *Game[S]) Recording() string {
	g.t.Helper()
	text, recorded := g.stage.Recording()
	switch {
	case !recorded:
		g.fail("the run is not recorded, as the test has turned record off")
	case g.page.tooLong != "":
		g.fail(g.page.tooLong)
	}
	g.check()
	return text
}

// Secrets returns the texts that the game has kept out of its recordings, by [frameloop.Env.Secret] or by sending them in a header.
func (g *Game[S]) Secrets() []string { return g.stage.Secrets() }

// TakeOver is the page's takeOver(): it drops the rest of a replay, and plays on live.
func (g *Game[S]) TakeOver() {
	g.t.Helper()
	g.stage.TakeOver()
	g.check()
}

// Seek is the page's seek(): it leaves the world as it was after a tick, and paused. Start then replays the rest.
func (g *Game[S]) Seek(tick int) {
	g.t.Helper()
	if tick < 0 || !g.stage.Seek(tick) {
		g.fail("Seek needs a run that is recorded, and a tick from 0")
	}
	for !g.stage.SeekOn() {
		g.Frame(g.gaps[0]) // it may be waiting for files
	}
	g.check()
}

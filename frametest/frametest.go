// Package frametest runs a scene under plain go test, on the loop that runs it
// in a browser. The test supplies the frames and the input, so a minute of play
// takes milliseconds and comes out the same every time.
//
//	g := frametest.New(t, newGame, frametest.Hz(144))
//	g.Hold(frameloop.KeyRight)
//	g.Run(2 * time.Second)
//	if x := g.Scene().x.Value(); x != 240 { … }
//
// [Explore] plays a game by itself to find its faults, and [Deterministic] finds why a replay would differ.
//
// Floats can differ from a browser's in the last bits, as some processors fuse
// a multiply and an add where WebAssembly does not.
package frametest

import (
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/bridge"
	"github.com/frameloop/frameloop/internal/canvas/images"
	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

// A Game is a scene running on a display and a page that a test controls.
type Game[S frameloop.Scene] struct {
	t      reporter
	stage  *stage.Stage
	page   page
	scene  S
	gaps   []time.Duration
	frames int
	now    time.Duration
	waited time.Duration // since the last frame

	mouse   mouse
	held    map[frameloop.Key]bool
	fingers map[int]input.Contact
}

// An Option sets up a Game.
type Option func(*setup)

type setup struct {
	gaps     []time.Duration
	settings []stage.Setting
	disk     disk
	network  network
	link     link
	address  string
	view     stage.View
	device   frameloop.Device
	layout   map[frameloop.Key]string
	budget   budget
}

// Hz gives the display a refresh rate. The default is 60.
func Hz(rate float64) Option {
	if !(rate > 0) {
		return Gaps()
	}
	return Gaps(loop.FromMs(1000 / rate))
}

// Gaps gives the display these times between frames, over and over.
func Gaps(gaps ...time.Duration) Option { return func(s *setup) { s.gaps = gaps } }

// Attr sets an attribute of the page's element, such as "tick-rate", "width" or "data-level".
func Attr(name, value string) Option {
	return func(s *setup) { s.settings = append(s.settings, stage.Setting{Name: name, Text: &value}) }
}

// Seed sets the page's seed, for [frameloop.Env.Rand]. Without it, each restart
// gets other numbers, as in a browser, but they are the same each time that the test runs.
func Seed(seed uint32) Option { return Attr("seed", strconv.FormatUint(uint64(seed), 10)) }

// New builds a scene and starts it: the first frame, which only sets the clock, is drawn.
//
// Whatever would give a page an error event, such as a panic in the scene, ends
// the test with its message. If t is nil, as in an Example, it panics instead.
func New[S frameloop.Scene](t testing.TB, build func(*frameloop.Env) S, options ...Option) *Game[S] {
	g, settings := newGame(t, build, options)
	g.t.Helper()
	g.start(settings)
	return g
}

func (g *Game[S]) start(settings []stage.Setting) {
	g.t.Helper()
	g.checkDisplay()
	g.stage.Open(settings, g.stage.Start)
	g.Frame(0)
}

func catalogOf[S frameloop.Scene](build func(*frameloop.Env) S) *stage.Catalog {
	return stage.CatalogOf(bridge.Get(frameloop.Env{}).Adapt(func(env *frameloop.Env) frameloop.Scene { return build(env) }))
}

func newSetup(options []Option) *setup {
	s := &setup{disk: disk{items: map[string]string{}}, network: network{static: os.DirFS("static")}}
	for _, option := range append([]Option{Hz(60), Attr("record", "on"), Budget(defaultBudget)}, options...) {
		option(s)
	}
	return s
}

func newGame[S frameloop.Scene](t testing.TB, build func(*frameloop.Env) S, options []Option) (*Game[S], []stage.Setting) {
	g := new(Game[S])
	catalog := catalogOf(func(env *frameloop.Env) S {
		g.scene = build(env)
		return g.scene
	})
	if t == nil {
		return g, g.setUp(noTest{}, catalog, options)
	}
	return g, g.setUp(t, catalog, options)
}

func (g *Game[S]) setUp(t reporter, catalog *stage.Catalog, options []Option) []stage.Setting {
	s := newSetup(options)
	*g = Game[S]{t: t, gaps: s.gaps, page: page{disk: &s.disk, images: map[images.ImageID]source{}}, held: map[frameloop.Key]bool{}, fingers: map[int]input.Contact{}}
	g.page.now, g.page.speakers.now, g.page.network = &g.now, &g.now, s.network
	g.page.storage.Disk, g.page.link, g.page.address = &s.disk, s.link, s.address
	g.join()
	g.page.tasks.called = make(chan struct{}, 1)
	g.stage = stage.New(catalog, &g.page, &g.page, &g.page)
	g.stage.Verbatim()
	g.stage.GuessDevice(input.Device(s.device))
	g.page.stage, g.page.view, g.page.layout = g.stage, s.view, s.layout
	g.page.show()
	g.t.Cleanup(func() { g.stage.Destroy(func() {}) })
	return s.settings
}

const badGaps = "Hz and Gaps need values above zero"

func (g *Game[S]) checkDisplay() {
	g.t.Helper()
	if len(g.gaps) == 0 || slices.Min(g.gaps) <= 0 {
		g.fail(badGaps)
	}
	if v := g.page.view; !(min(v.Width, v.Height, v.PixelRatio) >= 0) || !finite(v.Width+v.Height+v.PixelRatio) {
		g.fail("a window needs a size and a pixel ratio that are finite and not negative")
	}
}

// Scene returns the current scene. A stop or a restart replaces it.
func (g *Game[S]) Scene() S { return g.scene }

// Frame runs one browser frame, which comes gap after the previous one. For a hidden game
// with when-hidden="run", it runs all the ticks that are due and draws nothing.
func (g *Game[S]) Frame(gap time.Duration) {
	g.t.Helper()
	g.pass(gap - max(0, min(gap, g.waited)))
	g.waited = 0
	if g.page.link.getsFrames() {
		g.frame()
	}
}

func (g *Game[S]) frame() {
	g.t.Helper()
	g.page.answerDue()
	g.page.tasks.catchUp()
	if g.page.needs.Frame {
		g.stage.Frame(g.now)
	} else if g.page.needs.Wakes {
		g.stage.Wake()
	}
	g.check()
}

// Run runs frames at the display's rate for exactly d of simulated time. The last comes early if it has to.
func (g *Game[S]) Run(d time.Duration) {
	g.t.Helper()
	g.RunUntil(d, func() bool { return false })
}

// RunUntil is Run, but calls done before each frame and after the last, and ends once that returns true. It
// reports whether done did. Done may give input.
func (g *Game[S]) RunUntil(most time.Duration, done func() bool) bool {
	g.t.Helper()
	const rounding = 100 * time.Microsecond // a remainder this short joins the last frame
	for left := most; !done(); g.frames++ {
		if left <= 0 {
			return false
		}
		gap := max(0, g.gaps[g.frames%len(g.gaps)]-g.waited)
		if gap+rounding > left {
			gap = left
		}
		g.Frame(g.waited + gap)
		left -= gap
	}
	return true
}

// Start is the page's start().
func (g *Game[S]) Start() {
	g.t.Helper()
	g.stage.Start()
	g.check()
}

// Pause is the page's pause().
func (g *Game[S]) Pause() {
	g.t.Helper()
	g.stage.Pause(lifecycle.ByPage)
	g.check()
}

// Stop is the page's stop().
func (g *Game[S]) Stop() {
	g.t.Helper()
	g.stage.Stop(lifecycle.ByPage)
	g.check()
}

// Step is the page's step().
func (g *Game[S]) Step() {
	g.t.Helper()
	g.stage.Step()
	g.check()
}

// SetHidden hides or shows the tab. The attribute when-hidden says what the game then does.
func (g *Game[S]) SetHidden(hidden bool) {
	g.t.Helper()
	g.stage.SetHidden(hidden)
	g.check()
}

// Leave closes the tab, or goes to another page. A scene that runs is told of a pause, whatever when-hidden says.
func (g *Game[S]) Leave() {
	g.t.Helper()
	g.stage.SetLeaving(true)
	g.check()
}

// SetFocused gives the game keyboard focus, or takes it away. It has the focus at first.
func (g *Game[S]) SetFocused(focused bool) {
	g.t.Helper()
	g.stage.SetFocused(focused)
	g.check()
}

// SetAttr changes an attribute of the page's element.
func (g *Game[S]) SetAttr(name, value string) {
	g.t.Helper()
	g.stage.Configure(stage.Setting{Name: name, Text: &value})
	g.check()
}

// State returns "running", "paused", "suspended" or "stopped".
func (g *Game[S]) State() string { return string(g.stage.State()) }

// Reason is the page's reason: why the loop is not running, such as "scene" or "blurred".
func (g *Game[S]) Reason() string { return string(g.stage.Reason()) }

// Values returns the numbers that the scene reports.
func (g *Game[S]) Values() map[string]float64 {
	g.t.Helper()
	values := g.stage.Values()
	g.check()
	return values
}

// Stats are the loop's counts and times since the last stop.
type Stats struct {
	Frames, Ticks int
	// Elapsed is Simulated + Pending + Dropped, all in game time.
	Elapsed, Simulated, Pending, Dropped time.Duration
}

// Stats returns the loop's figures.
func (g *Game[S]) Stats() Stats {
	s := g.stage.Stats()
	return Stats{Frames: s.Frames, Ticks: s.Ticks, Elapsed: s.Elapsed, Simulated: s.Simulated, Pending: s.Pending, Dropped: s.Dropped}
}

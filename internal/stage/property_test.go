package stage_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	_ "github.com/frameloop/frameloop/internal/dev/seeded"
	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/options"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

// TestAnythingThatAPageOrASceneDoesKeepsTheInvariants gives frames, input, settings,
// images, timers, panics and commands, from outside and from inside every method.
func TestAnythingThatAPageOrASceneDoesKeepsTheInvariants(t *testing.T) {
	seen := map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		m := newModel(t, seen)
		t.Repeat(map[string]func(*rapid.T){
			"frames": m.frames, "frame": m.oddFrame, "taps": m.taps, "taps, then a command": m.tapsThenCommand,
			"pad": m.workPad, "text and wheel": m.typeAndScroll, "pause, then input": m.pauseThenInput, "run unseen": m.runUnseen,
			"count": m.setCount, "level": m.setLevel, "decode": m.decodeOne, "timer": m.setTimer,
			"command": func(t *rapid.T) { m.anyCommand(t)() },
			"inside":  m.plantCommand, "inside again": m.plantCommand, "panic": m.plantPanic,
			"": m.check,
		})
	})
	for _, kind := range []string{"press in Update", "press in UpdatePaused", "pad in Update", "pad in UpdatePaused", "text in Update", "text in UpdatePaused",
		"timer", "panic", "waited for an image", "count above 10", "OnResume", "wake"} {
		if seen[kind] == 0 {
			t.Errorf("no run had the case %q", kind)
		}
	}
}

var (
	methods = []string{"build", "Update", "Draw", "UpdatePaused", "OnPause", "OnResume", "Release", "Values", "timer"}
	// mostCount is the largest data-count that each scene allows.
	mostCount = map[string]float64{"a": 10, "b": 10_000}
)

// A model plays the page and the scenes, and keeps its own account of what should happen.
type model struct {
	*rig
	seen   map[string]int
	faults []string // found inside a scene's method, where the Stage would recover a t.Fatal

	now     time.Duration
	ticks   int               // in the latest frame
	planted map[string]func() // to run once, inside the next call of a method or a listener
	depth   int

	presses              int  // given in this state, that nothing has seen
	quietDeals           int  // ticks and menu frames since the last press was given
	askedSpace, switched bool // the scene has read its input; the page has chosen a scene since the last check
	padPresses, typed    int  // likewise: of the pad, and of characters, each with a scroll
	count                string
	stepped              bool
	panics               int
	perScene             map[*scene]*sceneModel
	eventsSoFar          int
	announced            lifecycle.State
}

type sceneModel struct {
	image  int
	paused bool
	timers []*timerModel
}

type timerModel struct {
	due   time.Duration
	fired bool
}

func newModel(t *rapid.T, seen map[string]int) *model {
	m := &model{rig: newRig(), seen: seen, planted: map[string]func(){}, perScene: map[*scene]*sceneModel{}, announced: lifecycle.Loading}
	m.onCall, m.onEvent = m.called, m.heard
	name := rapid.SampledFrom([]string{"a", "b"}).Draw(t, "scene")
	m.Open([]stage.Setting{{Name: "scene", Text: &name}}, m.Start)
	m.decode(1, "")
	return m
}

func (m *model) require(ok bool, fault string) {
	if !ok {
		m.faults = append(m.faults, fault)
	}
}

func (m *model) called(s *scene, method string) {
	m.depth++
	defer func() { m.depth-- }()
	m.seen[method]++
	m.require(m.depth == 1, method+" was called inside another method")
	m.require(!s.released, method+" was called after Release")

	own := m.perScene[s]
	switch method {
	case "build":
		level, _ := s.World.Params.Text("level")
		m.perScene[s] = &sceneModel{image: int(s.Image("level.png", []byte("level"+level)).ID)}
		m.presses, m.typed = 0, 0
	case "Update":
		m.ticks++
		m.require(m.images[own.image] == nil || m.stepped, "a tick ran before the constructor's image had decoded")
		m.readInput(s, method)
		for _, timer := range own.timers {
			m.require(timer.fired == (timer.due <= s.tick.End), "a timer fired early or late")
		}
	case "UpdatePaused":
		m.require(m.State() == lifecycle.Paused, "the menu ran while "+string(m.State()))
		m.readInput(s, method)
	case "Draw":
		m.require(m.images[own.image] == nil, "a picture was drawn before the constructor's image had decoded")
	case "OnPause", "OnResume":
		m.require(own.paused == (method == "OnResume"), method+" came out of turn")
		own.paused = method == "OnPause"
	}
	m.runPlanted(method)
}

func (m *model) readInput(s *scene, method string) {
	m.askedSpace = true
	m.quietDeals++
	s.World.Input.Position()
	if s.World.Input.Button("Space").Pressed {
		m.seen["press in "+method]++
		m.require(m.presses > 0, method+" saw a press from another state or scene")
		m.require(m.quietDeals <= input.MaxBacklog, method+" saw a press from long ago")
		m.presses--
	}
	if s.World.Input.Button("PadA").Pressed {
		m.seen["pad in "+method]++
		m.require(m.padPresses > 0, method+" saw a pad's press twice, or one from another state")
		m.padPresses--
	}
	text := s.World.Input.Typed()
	_, scrolled := s.World.Input.Wheel()
	m.require(len(text) == int(scrolled) && len(text) <= m.typed, method+" saw text or a scroll twice, or from another state or scene")
	m.seen["text in "+method] += len(text)
	m.typed = 0
}

func (m *model) heard(event stage.Event) {
	m.require(m.depth == 0, "an event went out inside a scene's method")
	if _, ok := event.(stage.StateChange); ok {
		m.presses, m.typed = 0, 0
		if m.pads == nil || m.pads.Down[0] == 0 { // one that is still down is news to a scene that has yet to ask
			m.padPresses = 0
		}
	}
	m.runPlanted("listener")
}

func (m *model) runPlanted(where string) {
	if f := m.planted[where]; f != nil {
		delete(m.planted, where)
		f()
	}
}

// anyCommand returns something that a page or a scene may do.
func (m *model) anyCommand(t *rapid.T) func() {
	setting := func(name string, texts *rapid.Generator[string]) func() func() {
		return func() func() {
			text := texts.Draw(t, name)
			return func() { m.set(name, text) }
		}
	}
	number := func(name string, lowest, highest float64) func() func() {
		return setting(name, rapid.Map(rapid.Float64Range(lowest, highest), func(n float64) string { return strconv.FormatFloat(n, 'f', 3, 64) }))
	}
	word := func(name string, words ...string) func() func() { return setting(name, rapid.SampledFrom(words)) }
	plain := func(command func()) func() func() { return func() func() { return command } }
	seldom := rapid.IntRange(0, 3).Draw(t, "seldom") == 3
	sceneName := rapid.SampledFrom([]string{"a", "b", "a", "b", "c"}).Draw(t, "scene")
	pause := plain(func() { m.Pause(lifecycle.ByPage) })
	return rapid.SampledFrom([]func() func(){
		pause, plain(m.Start), pause, plain(m.Start), plain(m.Start),
		plain(func() { m.Stop(lifecycle.ByScene); m.Start() }), plain(func() { m.Stop(lifecycle.ByPage) }),
		plain(func() { m.switched = true; m.set("scene", sceneName) }), plain(func() { m.stepped = true; m.Step() }),
		plain(func() { m.SetHidden(seldom) }), plain(func() { m.SetOffscreen(seldom) }), plain(func() { m.SetFocused(!seldom) }),
		number("tick-rate", 0, 1100), number("max-fps", 0, 1100), number("speed", -1, 17), number("max-delta", 0, 1100), number("width", 0, 900),
		word("timestep", "fixed", "variable", "fixd"), word("interpolate", "on", "off"), word("overlay", "on", "off"),
		word("when-hidden", "pause", "suspend", "run", "run"), word("when-blurred", "run", "pause", "suspend"),
	}).Draw(t, "command")()
}

func (m *model) plantCommand(t *rapid.T) {
	m.planted[rapid.SampledFrom(append([]string{"listener"}, methods...)).Draw(t, "inside")] = m.anyCommand(t)
}

func (m *model) plantPanic(t *rapid.T) {
	if rapid.IntRange(0, 2).Draw(t, "really") == 2 {
		m.planted[rapid.SampledFrom(methods).Draw(t, "panic in")] = func() {
			m.panics++
			panic("planted")
		}
	}
}

func (m *model) frame(gap time.Duration) {
	o, running, meddled := m.Options(), m.State() == lifecycle.Running, len(m.planted) > 0
	m.now, m.ticks = m.now+gap, 0
	m.clock = m.now
	meddled = meddled || m.needs.Wakes // a wake is not bound by max-delta
	if m.needs.Wakes && !m.needs.Frame {
		m.seen["wake"]++
		m.Wake()
	} else {
		m.Frame(m.now)
	}
	meddled = meddled || !running && m.keysAreFree && m.State() == lifecycle.Running // a pad's press took the keys
	// A quarter more while the picture eases into a new step; at that point the old step may be the shorter.
	most := 2 + int(1.25*o.MaxDeltaMs/1000*o.Speed*o.TickRate) + int(o.Speed)
	m.require(meddled || m.ticks <= most, "too many ticks in a frame")
	m.require(meddled || running || m.ticks == 0, "a tick ran while the loop did not")
}

func (m *model) frames(t *rapid.T) {
	gap := loop.FromMs(1000 / rapid.SampledFrom([]float64{30, 59.94, 120, 144}).Draw(t, "hz"))
	for range rapid.IntRange(1, 150).Draw(t, "frames") {
		m.frame(gap)
		checkStats(t, m.Stats())
	}
}

func (m *model) oddFrame(t *rapid.T) {
	m.frame(loop.FromMs(rapid.Float64Range(-50, 5000).Draw(t, "gap")))
	if rapid.Bool().Draw(t, "wild") {
		m.Frame(loop.FromMs(rapid.SampledFrom([]float64{1e13, -1e13, 9e12, 2e9, 1e300, math.Inf(1), math.NaN()}).Draw(t, "timestamp")))
	}
}

func (m *model) taps(t *rapid.T) {
	for range rapid.SampledFrom([]int{1, 2, 3, 5000}).Draw(t, "taps") {
		m.tap("Space")
		m.presses++
	}
	m.quietDeals = 0
}

// workPad plugs a pad in or out, or moves its button. Only a frame can find that out.
func (m *model) workPad(t *rapid.T) {
	m.keysAreFree = rapid.Bool().Draw(t, "keys are free")
	switch {
	case m.pads == nil:
		m.pads = new(input.Pads)
		m.LookForPads()
	case rapid.IntRange(0, 5).Draw(t, "unplug") == 5:
		m.pads = nil
		return
	}
	m.pads.Down[0] ^= 1
	m.padPresses += int(m.pads.Down[0])
	if rapid.Bool().Draw(t, "command first") {
		m.anyCommand(t)()
	}
	m.frame(time.Second / 60)
}

func (m *model) typeAndScroll(*rapid.T) {
	m.Type("a")
	m.Scroll(0, 1)
	m.typed++
}

func (m *model) pauseThenInput(t *rapid.T) {
	m.Pause(lifecycle.ByPage)
	m.taps(t)
	m.typeAndScroll(t)
	m.workPad(t)
	m.Start()
}

func (m *model) runUnseen(t *rapid.T) {
	m.set("when-hidden", "run")
	m.SetOffscreen(true)
	m.oddFrame(t)
	m.anyCommand(t)()
	m.frame(time.Second)
	m.SetOffscreen(false)
}

func (m *model) tapsThenCommand(t *rapid.T) {
	m.taps(t)
	m.anyCommand(t)()
	m.Pointer(input.Contact{X: 1}, input.Changed, 0)
	m.frame(time.Second / 60)
}

func (m *model) setCount(t *rapid.T) {
	m.count = rapid.SampledFrom([]string{"5", "5000", "7", "many"}).Draw(t, "count")
	m.set("data-count", m.count)
}

func (m *model) setLevel(t *rapid.T) {
	m.set("data-level", rapid.SampledFrom([]string{"1", "2", "3"}).Draw(t, "level"))
	if m.State() == lifecycle.Loading {
		m.seen["waited for an image"]++
		m.frame(time.Second)
	}
	if rapid.Bool().Draw(t, "decode now") {
		m.decodeOne(t)
	}
}

func (m *model) decodeOne(t *rapid.T) {
	for _, image := range m.heldImages() {
		m.decode(image, rapid.SampledFrom([]string{"", "", "broken"}).Draw(t, "fault"))
	}
}

func (m *model) setTimer(t *rapid.T) {
	delay := time.Duration(rapid.IntRange(1, 500).Draw(t, "delay")) * time.Millisecond
	for _, s := range m.live() {
		timer := &timerModel{due: s.tick.End + delay}
		m.perScene[s].timers = append(m.perScene[s].timers, timer)
		s.World.Timers.After(delay, 0, func() {
			m.require(!timer.fired, "a timer fired twice")
			timer.fired = true
			m.called(s, "timer")
		})
	}
}

// check runs after each action, with the Stage at rest.
func (m *model) check(t *rapid.T) {
	m.Values()
	m.askedSpace = m.askedSpace && !m.switched
	m.stepped, m.switched = false, false
	m.checkCount(t)
	if len(m.faults) > 0 {
		t.Fatal(m.faults[0])
	}
	checkStats(t, m.Stats())
	m.checkEvents(t)

	state, live := m.State(), m.live()
	var wantImages []int
	for _, s := range live {
		wantImages = append(wantImages, m.perScene[s].image)
	}
	switch {
	case len(live) > 1 || (len(live) == 0) != (state == lifecycle.Failed):
		t.Fatalf("%s, with %d scenes", state, len(live))
	case !slices.Equal(m.heldImages(), wantImages):
		t.Fatalf("the renderer holds images %v, and the scene has %v", m.heldImages(), wantImages)
	case len(live) == 1 && (state == lifecycle.Loading) != (m.images[wantImages[0]] != nil):
		t.Fatalf("%s, and that does not fit the image's decoding", state)
	case state == lifecycle.Running && !m.needs.Frame && !m.needs.Wakes, m.needs.Wakes && state != lifecycle.Running,
		m.needs.Frame && state != lifecycle.Running && state != lifecycle.Paused && m.Reason() != lifecycle.Blurred:
		t.Fatalf("%s, and needs %+v", state, m.needs)
	case state == lifecycle.Running && m.needs.Frame && m.askedSpace && (!m.Takes("Space") || !m.needs.Keys || !m.needs.Pointer):
		t.Fatalf("the page has got back the input that the scene asked about: %+v", m.needs)
	}
}

func (m *model) checkCount(t *rapid.T) {
	for _, s := range m.live() {
		allowed := options.Range{Max: mostCount[s.name]}
		got := s.World.Params.Number("count", 1, allowed)
		want, err := allowed.Parse("", m.count)
		if err == nil && got != want || got > allowed.Max {
			t.Fatalf("scene %s reads %v from data-count=%q", s.name, got, m.count)
		}
		if got > 10 {
			m.seen["count above 10"]++
		}
	}
}

func checkStats(t *rapid.T, s loop.Stats) {
	if s.Elapsed != s.Simulated+s.Pending+s.Dropped || min(s.Elapsed, s.Dropped) < 0 || s.Pending.Abs() > 17*time.Second {
		t.Fatalf("the account does not balance: %+v", s)
	}
	if !(0 <= s.Alpha && s.Alpha < 1) {
		t.Fatalf("alpha is %v", s.Alpha)
	}
	for _, rate := range []float64{s.FPS, s.TPS, s.DisplayHz} {
		if !(rate >= 0) || math.IsInf(rate, 0) {
			t.Fatalf("a rate is %v: %+v", rate, s)
		}
	}
}

// checkEvents checks that the changes of state form one chain, which ends in the
// current state, and that only a planted panic is reported as one.
func (m *model) checkEvents(t *rapid.T) {
	reported := 0
	for _, event := range m.events[m.eventsSoFar:] {
		switch e := event.(type) {
		case stage.StateChange:
			if e.Previous != m.announced || e.State == m.announced {
				t.Fatalf("%+v follows %s", e, m.announced)
			}
			m.announced = e.State
		case stage.Error:
			if e.Code == stage.Panic {
				reported++
				m.seen["panic"]++
				m.require(strings.Contains(e.Message, "planted"), e.Message)
			}
		}
	}
	if m.announced != m.State() {
		t.Fatalf("the last event says %s, and the state is %s", m.announced, m.State())
	}
	if reported > m.panics || reported == 0 && m.panics > 0 {
		t.Fatalf("%d panics, and %d reported", m.panics, reported)
	}
	m.eventsSoFar, m.panics = len(m.events), 0
}

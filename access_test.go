package frameloop_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
)

func TestDirectionPressedMovesAMenuOnceForEachPush(t *testing.T) {
	var moves [][2]float64
	g := listen(t, func(in frameloop.Input) {
		if x, y := in.DirectionPressed(); x != 0 || y != 0 {
			moves = append(moves, [2]float64{x, y})
		}
	})
	// The stick trembles where it begins to count, turns towards the right, returns, and is pushed again.
	for _, tilt := range [][2]float64{{0, 0.41}, {0, 0.39}, {0, 0.41}, {0, 1}, {0.7, 0.7}, {0, 0}, {0, 1}, {0, 0}} {
		g.Pad(0).TiltLeft(tilt[0], tilt[1])
		g.Run(100 * time.Millisecond)
	}
	g.Pause()
	g.Tap(frameloop.KeyUp)
	g.Tap(frameloop.KeyUp)
	g.Run(100 * time.Millisecond)
	g.Hold(frameloop.KeyA)
	g.Run(time.Second)
	if want := [][2]float64{{0, 1}, {1, 0}, {0, 1}, {0, -1}, {0, -1}, {-1, 0}}; !slices.Equal(moves, want) {
		t.Errorf("got %v, want %v", moves, want)
	}
}

// A driver pauses when its pad is unplugged, and goes on when that is back.
type driver struct {
	env         *frameloop.Env
	hadPad      bool
	left, right float64
	distance    float64
}

func newDriver(env *frameloop.Env) *driver {
	env.Announce("Ready")
	return &driver{env: env}
}

func (d *driver) Update(t frameloop.Tick) {
	pad := t.Input.Pad(1)
	d.left, d.right = pad.Triggers()
	d.distance += d.right
	if pad.Pressed(frameloop.PadA) {
		d.env.Rumble(1, 7, time.Second)
	}
	if d.hadPad && !pad.Connected() {
		d.env.Announce("Unplugged")
		d.env.Pause()
	}
	d.hadPad = pad.Connected()
}

func (d *driver) UpdatePaused(in frameloop.Input) {
	if !d.hadPad && in.Connected() {
		d.env.Start()
	}
}

func (*driver) Draw(*frameloop.Canvas, frameloop.Frame) {}
func (d *driver) Values() map[string]float64            { return map[string]float64{"distance": d.distance} }

func TestAGameKnowsOfItsPadAndItsTriggersAlsoInAReplay(t *testing.T) {
	g := frametest.New(t, newDriver)
	g.Pad(0).Pull(1, 1)
	g.Pad(1).Pull(0.04, 0.525)
	if g.Run(time.Second); g.Scene().left != 0 || math.Abs(g.Scene().right-0.5) > 0.003 {
		t.Errorf("the triggers are %v and %v", g.Scene().left, g.Scene().right)
	}
	g.Pad(0).Unplug()
	g.SetFocused(false)
	if g.Run(time.Second); g.State() != "running" || g.Scene().right != 0 {
		t.Errorf("without the focus it is %s, with a pull of %v", g.State(), g.Scene().right)
	}
	g.SetFocused(true)
	g.Pad(1).Unplug()
	if g.Run(time.Second); g.State() != "paused" {
		t.Errorf("without its pad it is %s", g.State())
	}
	g.Pad(1).Plug()
	g.Run(time.Second)
	g.Pad(1).Tap(frameloop.PadA)
	if g.Run(100 * time.Millisecond); g.State() != "running" || !slices.Equal(g.Announced(), []string{"Ready", "Unplugged"}) {
		t.Errorf("with the pad back it is %s, and has said %q", g.State(), g.Announced())
	}

	replayed := frametest.Replay(t, newDriver, g.Recording())
	if replayed.Scene().distance != g.Scene().distance || !replayed.Scene().hadPad || len(replayed.Announced()) > 0 {
		t.Errorf("the replay has %+v, and has said %q", replayed.Scene(), replayed.Announced())
	}
}

func TestARumbleEndsByItselfAndWithPlay(t *testing.T) {
	type game = *frametest.Game[*driver]
	for name, end := range map[string]func(game){
		"its time": func(g game) { g.Run(time.Second) },
		"a pause":  game.Pause,
		"a stop":   game.Stop,
		"hiding":   func(g game) { g.SetHidden(true) },
		"a blur":   func(g game) { g.SetFocused(false) },
		"a zero":   func(g game) { g.Scene().env.Rumble(1, math.NaN(), time.Second) },
		"a replay": func(g game) { g.Seek(g.Stats().Ticks - 1) },
	} {
		g := frametest.New(t, newDriver)
		g.Pad(0).Plug()
		g.Pad(1).Tap(frameloop.PadA)
		if g.Run(500 * time.Millisecond); g.Pad(1).Rumble() != 1 || g.Pad(0).Rumble() != 0 {
			t.Fatalf("the pads shake by %v and %v", g.Pad(0).Rumble(), g.Pad(1).Rumble())
		}
		if end(g); g.Pad(1).Rumble() != 0 {
			t.Errorf("it shakes after %s", name)
		}
	}
}

func TestAGameSpeaksOnlyOnceItHasStartedAndIsInSight(t *testing.T) {
	g := frametest.New(t, newDriver, frametest.Attr("when-hidden", "run"))
	g.Stop()
	g.Stop()
	if got := g.Announced(); len(got) != 1 {
		t.Errorf("while stopped it has said %q", got)
	}
	g.Start()
	g.SetHidden(true)
	for _, r := range "0123456789" {
		g.Scene().env.Announce(string(r))
	}
	if got := g.Announced(); len(got) != 2 {
		t.Errorf("while hidden it has said %q", got)
	}
	g.SetHidden(false)
	g.Run(time.Second)
	if got := g.Announced(); !slices.Equal(got, []string{"Ready", "Ready", "2", "3", "4", "5", "6", "7", "8", "9"}) {
		t.Errorf("it has said %q", got)
	}
}

func TestNoTwoLettersOfALayoutShareALabel(t *testing.T) {
	for _, c := range []struct{ first, second, labels string }{{"ı", "i", "Iİ"}, {"I", "İ", "Iİ"}, {"σ", "ς", "Σς"}, {"c", "i", "CI"}} {
		g := play(t, scene{}, frametest.Layout(map[frameloop.Key]string{frameloop.KeyI: c.first, "Quote": c.second}))
		env, got := g.Scene().env, ""
		g.Scene().draw = func(*frameloop.Canvas, frameloop.Frame) { got = env.KeyLabel(frameloop.KeyI) + env.KeyLabel("Quote") }
		if g.Frame(time.Second); got != c.labels {
			t.Errorf("%s and %s are labelled %s", c.first, c.second, got)
		}
	}
}

package frameloop_test

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
)

var keepRunning = frametest.Attr("when-hidden", "run")

// wantTicks allows for the one tick that rounding decides.
func wantTicks[S frameloop.Scene](t *testing.T, when string, g *frametest.Game[S], ticks int, dropped time.Duration) {
	t.Helper()
	s := g.Stats()
	if s.Ticks < ticks-1 || s.Ticks > ticks+1 || s.Dropped != dropped || s.Elapsed != s.Simulated+s.Pending+s.Dropped {
		t.Errorf("%s: %+v, want %d ticks and %v dropped", when, s, ticks, dropped)
	}
}

func TestTenHiddenMinutesGiveAllTheirTicks(t *testing.T) {
	for name, c := range map[string]struct {
		option frametest.Option
		ticks  int
	}{
		"default":       {frametest.Hz(60), 36_000},
		"a cap":         {frametest.Attr("max-fps", "2"), 36_000},
		"double speed":  {frametest.Attr("speed", "2"), 72_000},
		"speed 0":       {frametest.Attr("speed", "0"), 0},
		"10 a second":   {frametest.Attr("tick-rate", "10"), 6000},
		"variable step": {frametest.Attr("timestep", "variable"), 36_000},
	} {
		for _, wake := range []time.Duration{100 * ms, time.Second, time.Minute} {
			var draws int
			var longest float64
			g := play(t, scene{
				update: func(t frameloop.Tick) { longest = max(longest, t.Seconds) },
				draw:   func(*frameloop.Canvas, frameloop.Frame) { draws++ },
			}, keepRunning, c.option)
			when := name + ", woken every " + wake.String()
			g.SetHidden(true)
			draws = 0
			for range 10 * time.Minute / wake {
				g.Frame(wake)
				g.SetAttr("overlay", "on")
			}
			wantTicks(t, when, g, c.ticks, 0)
			if g.State() != "running" || draws > 0 || longest > 0.1 || len(*g.Scene().log) > 0 {
				t.Errorf("%s: %s, with %d pictures, a tick of %v s and the calls %v", when, g.State(), draws, longest, *g.Scene().log)
			}

			// The tab comes back halfway to the next wake.
			g.Frame(30 * time.Second)
			g.SetHidden(false)
			before := g.Stats()
			g.Frame(10 * ms)
			if after := g.Stats(); draws != 1 || after.Ticks > before.Ticks+2 {
				t.Errorf("%s: the first frame back drew %d pictures, and went from %+v to %+v", when, draws, before, after)
			}
			g.Run(29990 * ms)
			wantTicks(t, when+", then seen", g, c.ticks*11/10, 0)
		}
	}
}

func TestAGapOfOverFiveMinutesIsDroppedAndCounted(t *testing.T) {
	g := play(t, scene{}, keepRunning)
	g.SetHidden(true)
	g.Frame(8 * time.Hour)
	wantTicks(t, "after a night's sleep", g, 18_000, 8*time.Hour-5*time.Minute)
}

func TestCommandsAndSettingsWhileRunningHidden(t *testing.T) {
	g := play(t, scene{})
	g.SetHidden(true)
	for _, step := range []struct {
		name    string
		command func()
		state   string
		ticks   int // a minute later
	}{
		{"suspend", func() {}, "suspended", 0},
		{"run", func() { g.SetAttr("when-hidden", "run") }, "running", 3600},
		{"pause", g.Pause, "paused", 3600},
		{"start", g.Start, "running", 7200},
		{"suspend again", func() { g.SetAttr("when-hidden", "suspend") }, "suspended", 7200},
		{"run again", func() { g.SetAttr("when-hidden", "run") }, "running", 10_800},
		{"stop", g.Stop, "stopped", 0},
		{"start afresh", g.Start, "running", 3600},
		{"restart", func() { g.Scene().env.Restart() }, "running", 3600},
		{"wait for the keys", func() { g.SetAttr("when-blurred", "suspend"); g.SetFocused(false) }, "suspended", 3600},
	} {
		step.command()
		g.Frame(time.Minute)
		wantTicks(t, step.name, g, step.ticks, 0)
		if g.State() != step.state {
			t.Errorf("%s: %s, want %s", step.name, g.State(), step.state)
		}
	}
	if g.Reason() != "blurred" {
		t.Errorf("the reason is %q", g.Reason())
	}
}

func TestASceneThatPausesWhileHiddenShowsWhereItGotTo(t *testing.T) {
	for _, timestep := range []string{"fixed", "variable"} {
		var latest, drawn int
		g := play(t, scene{
			build:  func(env *frameloop.Env) { env.After(10*time.Second, env.Pause) },
			update: func(t frameloop.Tick) { latest = t.Number },
			draw:   func(*frameloop.Canvas, frameloop.Frame) { drawn = latest },
		}, keepRunning, frametest.Attr("timestep", timestep))
		g.SetHidden(true)
		g.Frame(time.Minute)
		g.SetHidden(false)
		if drawn != 600 {
			t.Errorf("%s: the picture is of tick %d", timestep, drawn)
		}
		g.Start()
		g.Frame(0)
		g.Run(time.Second)
		wantTicks(t, timestep, g, 660, 0)
	}
}

func TestAHiddenGameIsNotHeardThenOrLater(t *testing.T) {
	g := frametest.New(t, newBand, keepRunning)
	perform(g, func(b *band) {
		b.bell.Play()
		b.theme.Loop()
		b.env.Every(5*ms, func() { b.click.Play() })
		b.env.After(time.Minute, func() { b.hum.Loop() })
	})
	g.SetHidden(true)
	played := len(g.Played())
	g.Run(2 * time.Minute)
	wantVoices(t, "hidden", g.Playing())
	g.SetHidden(false)
	g.Frame(time.Second) // these ticks too were due before the first picture
	wantVoices(t, "begun since", g.Played()[played:], "hum.wav")
	wantVoices(t, "back", g.Playing(), "theme.mp3", "hum.wav")
}

// A ledger sums up its ticks and messages, so that a replay with any other would differ.
type ledger struct{ sum float64 }

func (l *ledger) Draw(*frameloop.Canvas, frameloop.Frame) {}
func (l *ledger) Values() map[string]float64              { return map[string]float64{"sum": l.sum} }

func (l *ledger) Update(t frameloop.Tick) {
	l.sum += t.Seconds * float64(t.Number)
	for range t.Input.Messages() {
		l.sum /= 2
	}
	if t.Input.Held(frameloop.KeySpace) {
		l.sum++
	}
}

func TestARunThatWasHiddenReplaysSeenOrHidden(t *testing.T) {
	build := func(*frameloop.Env) *ledger { return new(ledger) }
	for _, timestep := range []string{"fixed", "variable"} {
		g := frametest.New(t, build, keepRunning, frametest.Hz(144), frametest.Attr("timestep", timestep))
		g.Hold(frameloop.KeySpace)
		g.Run(time.Second)
		g.SetHidden(true)
		g.Frame(time.Minute)
		g.Send("halve", "")
		g.Frame(time.Second)
		g.SetHidden(false)
		g.Run(time.Second)
		want, ticks := g.Values(), g.Stats().Ticks

		seen := frametest.Replay(t, build, g.Recording()).Values()
		g.Seek(10)
		g.SetHidden(true)
		g.Start()
		g.Frame(2 * time.Minute)
		got := []any{maps.Equal(seen, want), maps.Equal(g.Values(), want), g.State(), g.Stats().Ticks}
		if !slices.Equal(got, []any{true, true, "paused", ticks}) {
			t.Errorf("%s: same when seen, same when hidden, state and ticks: %v", timestep, got)
		}
	}
}

package loop_test

import (
	"flag"
	"fmt"
	"iter"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/dev/pacing"
	"github.com/frameloop/frameloop/internal/lab/sim"
	"github.com/frameloop/frameloop/internal/loop"
)

var seeds = flag.Uint64("seeds", 4, "seeds to try each pacing trace on")

type trace struct {
	name string
	hz   float64 // 0 where the rate varies
	pacing.Trace
}

// steady yields every display with every clock.
func steady(yield func(trace) bool) {
	for seed := range *seeds {
		for _, hz := range pacing.DisplaysHz {
			for _, clock := range sim.Clocks {
				name := fmt.Sprintf("%v Hz, %s, seed %d", hz, clock.Name, seed)
				if !yield(trace{name, hz, pacing.Record(pacing.Steady(hz), clock, seed)}) {
					return
				}
			}
		}
	}
}

// flawed yields steady displays whose frames go missing, repeat or come after long uptime.
func flawed(yield func(trace) bool) {
	for seed := range *seeds {
		for _, hz := range []float64{60, 120} {
			for _, clock := range []sim.Clock{sim.Fine, sim.Rounded} {
				base := pacing.Record(pacing.Steady(hz), clock, seed)
				for flaw, t := range map[string]pacing.Trace{
					"2% dropped":  base.Dropping(0.02, seed),
					"1% repeated": base.Repeating(0.01, seed),
					"30 days up":  base.Shifting(0, len(base), 30*24*time.Hour),
				} {
					if !yield(trace{fmt.Sprintf("%v Hz, %s, %s, seed %d", hz, clock.Name, flaw, seed), hz, t}) {
						return
					}
				}
			}
		}
	}
}

func recorded(displays map[string]pacing.Display, clock sim.Clock) iter.Seq[trace] {
	return func(yield func(trace) bool) {
		for seed := range *seeds {
			for name, display := range displays {
				if !yield(trace{fmt.Sprintf("%s, %s, seed %d", name, clock.Name, seed), 0, pacing.Record(display, clock, seed)}) {
					return
				}
			}
		}
	}
}

var switching = recorded(map[string]pacing.Display{
	"60 to 144 Hz": pacing.Switching(60, 144),
	"144 to 60 Hz": pacing.Switching(144, 60),
	"60 to 120 Hz": pacing.Switching(60, 120),
	"60 to 30 Hz":  pacing.Switching(60, 30),
}, sim.Fine)

var variable = recorded(map[string]pacing.Display{
	"random 48-144 Hz":  pacing.Variable(48, 144),
	"random 100-120 Hz": pacing.Variable(100, 120),
	"fast sweep":        pacing.Sweeping(48, 144, 3*time.Second),
	"slow sweep":        pacing.Sweeping(48, 144, time.Minute),
}, sim.Fine)

func all(groups ...iter.Seq[trace]) iter.Seq[trace] {
	return func(yield func(trace) bool) {
		for _, group := range groups {
			for t := range group {
				if !yield(t) {
					return
				}
			}
		}
	}
}

func TestStepsAreEven(t *testing.T) {
	allowed := map[float64]int{60: 0, 120: 0, 240: 2, 59.94: 5, 60.05: 5, 119.88: 9}
	for tr := range all(steady, flawed) {
		if most, ok := allowed[tr.hz]; ok {
			if got := pacing.Play(sim.Frameloop(0), tr.Trace).UnevenSteps(tr.hz); got > most {
				t.Errorf("%s: %d uneven steps, want at most %d", tr.name, got, most)
			}
		}
	}
}

func TestMotionIsSmooth(t *testing.T) {
	for _, c := range []struct {
		traces iter.Seq[trace]
		maxFPS float64
		mostMs float64
	}{
		{all(steady, flawed, switching), 0, 0.05},
		{steady, 30, 0.1},
		{steady, 50, 0.1},
		{variable, 0, 0.2},
	} {
		for tr := range c.traces {
			if got := pacing.Play(sim.Frameloop(c.maxFPS), tr.Trace).JudderMs(); !(got <= c.mostMs) {
				t.Errorf("%s, cap %v: judder %.3f ms, want at most %v", tr.name, c.maxFPS, got, c.mostMs)
			}
		}
	}
}

func TestGameTimeNeverDriftsWhateverTheCap(t *testing.T) {
	for tr := range all(steady, flawed, switching, variable) {
		for _, maxFPS := range []float64{0, 2, 50} {
			if got := pacing.Play(sim.Frameloop(maxFPS), tr.Trace).Drift(); got > sim.Step {
				t.Errorf("%s, cap %v: drifted by %v, more than a step", tr.name, maxFPS, got)
			}
		}
	}
}

func TestCapIsExactAndEven(t *testing.T) {
	for tr := range steady {
		for _, maxFPS := range []float64{1, 2, 24, 30, 50, 59.94, 60, 72, 120} {
			run := pacing.Play(sim.Frameloop(maxFPS), tr.Trace)
			if got, want := run.DrawnFPS(), min(maxFPS, tr.hz); !(math.Abs(got/want-1) <= 0.002) {
				t.Errorf("%s: cap %v drew %.3f fps", tr.name, maxFPS, got)
			}
			if n := math.Round(tr.hz / maxFPS); math.Abs(n*maxFPS/tr.hz-1) < 0.0011 && n <= 8 {
				if got := run.UnevenGaps(tr.hz, int(n)); got > 0 {
					t.Errorf("%s: cap %v had %d uneven gaps", tr.name, maxFPS, got)
				}
			}
		}
	}
}

func TestMeterCountsDrawnFrames(t *testing.T) {
	slow := recorded(map[string]pacing.Display{"2 fps": pacing.Steady(2)}, sim.Rounded)
	for tr := range all(steady, flawed, switching, variable, slow) {
		for _, maxFPS := range []float64{0, 2, 50} {
			if got := pacing.Play(sim.Frameloop(maxFPS), tr.Trace).MeterError(); !(got <= 0.02) {
				t.Errorf("%s, cap %v: the meter was off by %.1f%%", tr.name, maxFPS, 100*got)
			}
		}
	}
}

func TestStallAddsAtMostMaxDelta(t *testing.T) {
	for tr := range steady {
		config := loop.DefaultConfig()
		config.Speed = 2
		l := loop.New(config)
		stalled := tr.Stalling(5 * time.Second)
		after := len(tr.Trace)/2 + 1
		play(l, stalled[:after])
		before := l.Stats()
		play(l, stalled[after:after+1])
		s := l.Stats()
		if added := s.Simulated + s.Pending - before.Simulated - before.Pending; added != 200*time.Millisecond {
			t.Errorf("%s: the stall added %v, want 200ms", tr.name, added)
		}
		want := 2*(stalled[after].True-stalled[after-1].True) - 200*time.Millisecond
		if (s.Dropped - want).Abs() > 8*time.Millisecond {
			t.Errorf("%s: dropped %v, want %v", tr.name, s.Dropped, want)
		}
	}
}

func TestBrokenClocksKeepTheSpeed(t *testing.T) {
	for seed := range *seeds {
		for _, hz := range pacing.DisplaysHz {
			base := pacing.Record(pacing.Steady(hz), sim.Fine, seed)
			for name, tr := range map[string]pacing.Trace{
				"coarse 16.67 ms": pacing.Record(pacing.Steady(hz), sim.Clock{RoundMs: 16.67}, seed),
				"coarse 100 ms":   pacing.Record(pacing.Steady(hz), sim.Clock{RoundMs: 100}, seed),
				"once backwards":  base.Shifting(900, 901, -time.Second),
				"set back":        base.Shifting(900, len(base), -time.Hour),
			} {
				l := loop.New(loop.DefaultConfig())
				play(l, tr)
				s := l.Stats()
				if (s.Simulated-pacing.Length).Abs() > 120*time.Millisecond || s.Dropped > 0 {
					t.Errorf("%v Hz, %s, seed %d: simulated %v and dropped %v in a minute", hz, name, seed, s.Simulated, s.Dropped)
				}
				if cannotTell := strings.HasPrefix(name, "coarse") && s.DisplayHz == 0; !cannotTell && math.Abs(s.DisplayHz/hz-1) > 0.05 {
					t.Errorf("%v Hz, %s, seed %d: the display reads %.1f Hz", hz, name, seed, s.DisplayHz)
				}
			}
		}
	}
}

// A measure that cannot fail would make the tests above worthless.
func TestMeasuresCatchAPlainLoop(t *testing.T) {
	noisy := pacing.Record(pacing.Steady(60), sim.Noisy, 1)
	plain, capped := pacing.Play(sim.Plain(0), noisy), pacing.Play(sim.Plain(60), noisy)
	slow := pacing.Play(sim.Plain(0), pacing.Record(pacing.Steady(2), sim.Exact, 1))
	for measure, caught := range map[string]bool{
		"uneven steps": plain.UnevenSteps(60) > 100,
		"judder":       plain.JudderMs() > 1,
		"cap":          capped.DrawnFPS() < 50,
		"uneven gaps":  capped.UnevenGaps(60, 1) > 100,
		"meter":        slow.MeterError() > 1,
		"drift":        slow.Drift() > time.Second,
	} {
		if !caught {
			t.Errorf("%s found nothing wrong", measure)
		}
	}
}

func play(l *loop.Loop, trace pacing.Trace) {
	for _, f := range trace {
		l.Advance(f.Stamp, carryOn)
	}
}

func carryOn(loop.Tick) bool { return true }

func TestRecordedBrowsersAreEven(t *testing.T) {
	for _, browser := range pacing.Browsers {
		tr, err := pacing.Recorded(browser)
		if err != nil {
			t.Fatal(err)
		}
		run := pacing.Play(sim.Frameloop(0), tr)
		if got := run.UnevenSteps(60); got > 0 || run.Drift() > sim.Step {
			t.Errorf("%s: %d uneven steps, and a drift of %v", browser, got, run.Drift())
		}
		if got := pacing.Play(sim.Frameloop(60), tr).DrawnFPS(); got != run.DrawnFPS() || !(math.Abs(got-60) < 1) {
			t.Errorf("%s: a cap of 60 drew %v of %v fps", browser, got, run.DrawnFPS())
		}
	}
}

package loop_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/dev/pacing"
	"github.com/frameloop/frameloop/internal/lab/sim"
	"github.com/frameloop/frameloop/internal/loop"
)

// skipping is a display on which, from halfway, each frame takes one of these numbers of refreshes.
func skipping(hz float64, refreshes ...float64) pacing.Display {
	return func(t time.Duration, rng *rand.Rand) float64 {
		if t < pacing.Length/2 {
			return hz
		}
		return hz / refreshes[rng.IntN(len(refreshes))]
	}
}

func TestASlowGameIsToldFromASlowDisplay(t *testing.T) {
	for name, c := range map[string]struct {
		display pacing.Display
		work    time.Duration // in each frame, from halfway
		wantHz  float64
		settles time.Duration // after the change
	}{
		"every third of 60":        {display: skipping(60, 3), wantHz: 60},
		"every tenth of 60":        {display: skipping(60, 10), wantHz: 60},
		"one or two of 60":         {display: skipping(60, 1, 2), wantHz: 60},
		"two to four of 60":        {display: skipping(60, 2, 3, 4), wantHz: 60},
		"slow and off the grid":    {display: skipping(60, 3.3, 4.6), wantHz: 60},
		"every second of 144":      {display: skipping(144, 2), wantHz: 144},
		"two or three of 144":      {display: skipping(144, 2, 3), wantHz: 144},
		"every third of 120":       {display: skipping(120, 3), wantHz: 120},
		"every second of 60, busy": {display: skipping(60, 2), work: 20 * ms, wantHz: 60},
		"120 to 60, busy":          {display: skipping(120, 2), work: 9 * ms, wantHz: 120},
		"120 to 60":                {display: pacing.Switching(120, 60), work: 3 * ms, wantHz: 60, settles: 3 * time.Second},
		"60 to 30":                 {display: pacing.Switching(60, 30), work: 3 * ms, wantHz: 30, settles: 3 * time.Second},
		"144 to 60":                {display: pacing.Switching(144, 60), wantHz: 60, settles: 3 * time.Second},
		"144 to 60, busy":          {display: pacing.Switching(144, 60), work: 13 * ms, wantHz: 60, settles: 3 * time.Second},
		"60 to 50":                 {display: pacing.Switching(60, 50), wantHz: 50, settles: 3 * time.Second},
		"60 to 120":                {display: pacing.Switching(60, 120), wantHz: 120, settles: 3 * time.Second},
	} {
		for seed := range *seeds {
			for _, clock := range sim.Clocks {
				l := loop.New(loop.DefaultConfig())
				trace := pacing.Record(c.display, clock, seed)
				for _, f := range trace {
					l.Advance(f.Stamp, carryOn)
					if l.Skipped() && f.True-trace[0].True > pacing.Length/2 {
						l.Worked(c.work)
					}
					settled := f.True-trace[0].True > pacing.Length/2+c.settles
					if settled && math.Abs(l.DisplayHz()/c.wantHz-1)+math.Abs(l.Budget().Seconds()*c.wantHz-1) > 0.01 {
						t.Errorf("%s, %s, seed %d: %.1f Hz and a budget of %v at %v", name, clock.Name, seed, l.DisplayHz(), l.Budget(), f.True)
						break
					}
				}
			}
		}
	}
}

func TestOneQuickFrameDisprovesASlowerDisplay(t *testing.T) {
	s := newScreen(nil)
	s.run(60, 2*time.Second)
	s.run(30, 3*time.Second)
	before := s.DisplayHz()
	s.frame(time.Second / 60)
	if math.Round(before) != 30 || math.Round(s.DisplayHz()) != 60 {
		t.Errorf("%v Hz, and then %v", before, s.DisplayHz())
	}
}

func TestARateThatBeginsToVaryIsForgotten(t *testing.T) {
	s := newScreen(nil)
	s.run(144, 2*time.Second)
	rng := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		s.frame(loop.FromMs(8 + 12*rng.Float64()))
	}
	if s.DisplayHz() != 0 {
		t.Errorf("%v Hz at %v fps", s.DisplayHz(), s.FPS())
	}
}

func TestAGameThatIsSlowFromTheStartReadsTheRightRateOrNone(t *testing.T) {
	always := func(hz float64, refreshes ...float64) pacing.Display {
		return func(_ time.Duration, rng *rand.Rand) float64 { return hz / refreshes[rng.IntN(len(refreshes))] }
	}
	for _, hz := range []float64{60, 144} {
		for _, refreshes := range [][]float64{{2}, {1, 2}, {2, 3}} {
			for _, clock := range sim.Clocks {
				for _, idleFrames := range []int{0, 3, 30} {
					var stamps []time.Duration
					for _, f := range pacing.Record(always(hz, 1, 1, 1, 1, 3), clock, 1)[:idleFrames] {
						stamps = append(stamps, f.Stamp)
					}
					l := loop.New(loop.DefaultConfig())
					l.IdleFrames(stamps)
					for _, f := range pacing.Record(always(hz, refreshes...), clock, 2)[:300] {
						l.Advance(f.Stamp, carryOn)
						if l.Skipped() {
							l.Worked(loop.FromMs(1200 / hz))
						}
						if got := l.DisplayHz(); math.Abs(got/hz-1) > 0.02 && (got != 0 || idleFrames == 30 && clock == sim.Fine) {
							t.Errorf("%v of %v Hz, %s, after %d idle frames: it reads %.1f Hz", refreshes, hz, clock.Name, idleFrames, got)
							break
						}
					}
				}
			}
		}
	}
}

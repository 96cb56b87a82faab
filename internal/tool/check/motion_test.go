package check

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/frameloop/frameloop/internal/dev/seeded"
)

func sampled(hz float64, at func(seconds float64) float64) motion {
	m := motion{hz: hz}
	for i := range int(2*hz) + 1 {
		m.values = append(m.values, at(float64(i)/hz))
	}
	return m
}

func steadily(hz, perSecond float64) motion {
	return sampled(hz, func(seconds float64) float64 { return perSecond * seconds })
}

func bouncing(way, room float64) float64 { return math.Abs(math.Mod(way, 2*room) - room) }

func TestSpeedsMayDifferByTwoPercentAndAStep(t *testing.T) {
	// A step at 30 Hz is 1.7% of two seconds.
	for perSecond, want := range map[float64]bool{100: false, 103.6: false, 103.8: true, -103.8: true} {
		if got := steadily(144, perSecond).faster(steadily(30, 100)); got != want {
			t.Errorf("%v against 100: faster is %v", perSecond, got)
		}
	}
}

func TestALeapThatWrapsRoundIsStillALeap(t *testing.T) {
	after := motion{hz: 60, values: []float64{200, 50, 51, 52}}
	if got := after.leap(steadily(60, 60), steadily(60, 60)); math.Abs(got-149.0/60) > 1e-9 {
		t.Errorf("a leap of %v s", got)
	}
}

func TestAProbeThatKeepsTimeIsMeasuredRightlyOrRefused(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		room := rapid.Float64Range(5, 800).Draw(t, "room")
		perSecond := rapid.Float64Range(10, 900).Draw(t, "perSecond")
		from := rapid.Float64Range(0, 1).Draw(t, "from") * room
		stepSeconds := rapid.SampledFrom([]float64{1e-9, 0.01, 0.016, 0.05}).Draw(t, "step")
		shape := rapid.SampledFrom([]func(way float64) float64{
			func(way float64) float64 { return bouncing(way, room) },
			func(way float64) float64 { return math.Mod(way, room) },
			func(way float64) float64 { return min(way, room) },
			func(way float64) float64 { return room * math.Sin(way/room) },
			func(way float64) float64 { return math.Pow(bouncing(way, room), 2) / room },
		}).Draw(t, "shape")
		at := func(seconds float64) float64 {
			return shape(from + perSecond*stepSeconds*math.Floor(seconds/stepSeconds))
		}

		var trials []motion
		for _, hz := range DefaultOptions().Rates {
			trials = append(trials, sampled(hz, at))
			if trials[len(trials)-1].flaw() != "" {
				return
			}
		}
		for _, a := range trials {
			for _, b := range trials {
				if a.faster(b) {
					t.Fatalf("%v a second at %v Hz, and %v at %v", a.perSecond(), a.hz, b.perSecond(), b.hz)
				}
			}
		}
		usual := sampled(60, at)
		clamped := sampled(60, func(seconds float64) float64 { return at(seconds + min(1, math.Ceil(seconds))*0.2) })
		window := func(m motion) motion { return motion{m.values[:31], 60} }
		if leap := window(clamped).leap(window(usual), usual); leap > maxLeapSeconds {
			t.Fatalf("a clamped gap is a leap of %v s", leap)
		}
		if apart := usual.secondsApart(30, clamped.values[30]); apart > maxLeapSeconds {
			t.Fatalf("a clamped start is %v s ahead", apart)
		}
	})
}

func TestAnEvenBounceIsMeasuredAndAWallIsRefused(t *testing.T) {
	ball := func(hz, perSecond float64) motion {
		return sampled(hz, func(seconds float64) float64 { return bouncing(perSecond*seconds, 300) })
	}
	if usual, fast := ball(60, 200), ball(144, 480); usual.flaw()+fast.flaw() != "" || math.Abs(usual.perSecond()-200) > 1e-6 || !fast.faster(usual) {
		t.Errorf("%v (%s) against %v (%s)", fast.perSecond(), fast.flaw(), usual.perSecond(), usual.flaw())
	}
	if sampled(60, func(seconds float64) float64 { return min(seconds, 1.5) }).flaw() == "" {
		t.Error("a probe that stops is taken")
	}
}

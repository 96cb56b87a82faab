package check

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/frameloop/frameloop/internal/tool/check/capture"
	"github.com/frameloop/frameloop/internal/tool/check/film"
	"github.com/frameloop/frameloop/internal/tool/check/report"
)

const (
	movesPerFrame = "it moves per frame; multiply by elapsed time"
	losesTime     = "some time is lost or rounded on the way; keep the remainder, clamp no lower than 100 ms, and scale all motion by elapsed time"
	standsStill   = "it moves at %v Hz and stands still at %v: a frame's share of the motion may be rounded away; keep positions as fractions"
	onlyWarmedUp  = ", though not in the first %d frames"
)

// referenceHz is the rate that the others are compared with. Most games were tuned at 60 Hz.
func (c *checker) referenceHz() float64 {
	return slices.MinFunc(c.Rates, func(a, b float64) int { return cmp.Compare(math.Abs(a-capture.UsualHz), math.Abs(b-capture.UsualHz)) })
}

// showing makes a verdict show the game at a rate, beside the reference.
func (c *checker) showing(v verdict, hz float64) verdict {
	if hz == c.referenceHz() {
		hz = c.Rates[len(c.Rates)-1]
	}
	if hz == c.referenceHz() {
		hz = c.Rates[0]
	}
	v.comparison = &comparison{capture.Scenario{Hz: c.referenceHz()}, capture.Scenario{Hz: hz}, shownSeconds}
	return v
}

// A ratePace is how fast the pictures went at one rate.
type ratePace struct {
	film.Pace
	hz  float64
	run *film.Film
}

// severity is highest for what is most surely wrong.
func (p ratePace) severity() float64 {
	switch {
	case p.Differs && p.Ratio > 1:
		return 2 + p.Ratio
	case p.Differs:
		return 2 - p.Ratio
	case !p.Same:
		return 0.5
	}
	return 0
}

func (c *checker) paceAt(hz float64, warmedUp bool) (ratePace, error) {
	c.watchdog.Begin(fmt.Sprintf("checking speed at %v Hz", hz))
	base := capture.Scenario{Hz: c.referenceHz(), WarmedUp: warmedUp}
	runs, err := c.runner.results(base, capture.Scenario{Hz: hz, WarmedUp: warmedUp})
	if err != nil {
		return ratePace{}, err
	}
	reference, run := film.Reference{Film: &runs[0].Film}, &runs[1].Film
	if pace := reference.Pace(run); pace.Same {
		return ratePace{pace, hz, run}, nil
	}
	// Only now is it worth another run to learn which parts depend on random numbers.
	base.Reseeded = true
	reseeded, err := c.runner.result(base)
	if err != nil {
		return ratePace{}, err
	}
	reference.Reseeded = &reseeded.Film
	return ratePace{reference.Pace(run), hz, run}, nil
}

// atEachRate returns a scenario for each rate.
func (c *checker) atEachRate(warmedUp bool) (scenarios []capture.Scenario) {
	for _, hz := range c.Rates {
		scenarios = append(scenarios, capture.Scenario{Hz: hz, WarmedUp: warmedUp})
	}
	return scenarios
}

func (c *checker) speedByPictures() (verdict, error) {
	if c.start.Still {
		return c.nothingMoves(), nil
	}
	var paces []ratePace
	for _, hz := range c.Rates {
		pace, err := c.paceAt(hz, false)
		if err != nil {
			return verdict{}, err
		}
		paces = append(paces, pace)
	}
	worstFirst := slices.Clone(paces)
	slices.Reverse(worstFirst)
	slices.SortStableFunc(worstFirst, func(a, b ratePace) int { return cmp.Compare(b.severity(), a.severity()) })
	v, err := c.judgePaces(worstFirst)
	v.curves = func() []report.Curve { return c.curvesOfPictures(paces) }
	return v, err
}

func (c *checker) judgePaces(worstFirst []ratePace) (verdict, error) {
	pass := c.showing(judged(report.Pass, "the same pictures at the same times, at each of %v Hz", c.Rates), c.referenceHz())
	note := ""
	for _, first := range worstFirst {
		if first.Same {
			break
		}
		if first.Differs && first.Ratio > 1 {
			return c.failPace(first), nil
		}
		// An engine that ignores the clock at first is slow or late, and never fast.
		second, err := c.paceAt(first.hz, true)
		switch {
		case err != nil:
			return verdict{}, err
		case second.Same:
			note = fmt.Sprintf(onlyWarmedUp, capture.WarmUpFrames)
		case second.Differs && (first.Differs || second.Ratio > 1):
			return c.failPace(second), nil
		default:
			return c.showing(judged(report.Skipped, "the pictures at %v Hz match those at %v at no steady speed, as when chance or collisions "+
				"take a game another way; give a --probe", first.hz, c.referenceHz()), first.hz), nil
		}
	}
	pass.Detail += note
	return pass, nil
}

func (c *checker) failPace(p ratePace) verdict {
	v := judged(report.Fail, "%.2g× as fast at %v Hz as at %v: %s", p.Ratio, p.hz, c.referenceHz(), losesTime)
	switch {
	case p.PerFrame:
		v = judged(report.Fail, "%.3g× as fast at %v Hz as at %v, in all of the picture or a part: %s", p.Ratio, p.hz, c.referenceHz(), movesPerFrame)
	case p.Ratio == 0:
		v = judged(report.Fail, standsStill, c.referenceHz(), p.hz)
	}
	return c.showing(v, p.hz)
}

func (c *checker) speedByProbe() (verdict, error) {
	v, err := c.compareRates(false)
	if err != nil || v.Status != report.Fail {
		return v, err
	}
	later, err := c.compareRates(true)
	if err == nil && later.Status == report.Pass {
		later.Detail += fmt.Sprintf(onlyWarmedUp, capture.WarmUpFrames)
		return later, nil
	}
	return v, nil // what goes wrong only this late, such as a game that has ended, does not undo the finding
}

func (c *checker) compareRates(warmedUp bool) (verdict, error) {
	c.runner.queue(c.atEachRate(warmedUp)...)
	var runs []*capture.Samples
	var motions []motion
	for _, hz := range c.Rates {
		c.watchdog.Begin(fmt.Sprintf("checking speed at %v Hz", hz))
		run, err := c.runner.result(capture.Scenario{Hz: hz, WarmedUp: warmedUp})
		if _, still := errors.AsType[capture.StillProbeError](err); still && hz != capture.UsualHz {
			return judged(report.Fail, standsStill, capture.UsualHz, hz), nil
		}
		if err != nil {
			return verdict{}, err
		}
		runs = append(runs, run)
		motions = append(motions, c.measured(run))
	}
	if v, unsuitable, err := c.skipUnsuitable(runs...); unsuitable {
		return c.showing(v, c.referenceHz()), err
	}
	v := c.judgeSpeeds(motions)
	v.curves = func() []report.Curve { return c.curvesOfProbe(motions) }
	return v, nil
}

// measured returns the part of a run over which the probe's speed is measured.
func (c *checker) measured(r *capture.Samples) motion {
	return motionOf(r, capture.SettleSeconds, capture.SettleSeconds+float64(c.Length))
}

func (c *checker) judgeSpeeds(motions []motion) verdict {
	bySpeed := func(a, b motion) int { return cmp.Compare(a.perSecond(), b.perSecond()) }
	slowest, fastest := slices.MinFunc(motions, bySpeed), slices.MaxFunc(motions, bySpeed)
	if !slowest.moved() {
		return c.showing(judged(report.Skipped, "the probe moves too seldom to measure at %v Hz; raise --seconds", slowest.hz), slowest.hz)
	}
	if !fastest.faster(slowest) {
		return c.showing(judged(report.Pass, "%s a second at each of %v Hz", span(slowest.perSecond(), fastest.perSecond()), c.Rates), c.referenceHz())
	}

	worstHz := slowest.hz
	if reference := motions[slices.Index(c.Rates, c.referenceHz())]; fastest.faster(reference) {
		slowest, worstHz = reference, fastest.hz
	}
	ratio := fastest.perSecond() / slowest.perSecond()
	cause := losesTime
	if math.Abs(ratio/(fastest.hz/slowest.hz)-1) < 0.1 {
		cause = movesPerFrame
	}
	return c.showing(judged(report.Fail, "%.3g× as fast at %v Hz as at %v: %s", ratio, fastest.hz, slowest.hz, cause), worstHz)
}

func span(low, high float64) string {
	from, to := fmt.Sprintf("%.4g", low), fmt.Sprintf("%.4g", high)
	if from == to {
		return from
	}
	return from + " to " + to
}

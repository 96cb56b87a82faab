package check

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/frameloop/frameloop/internal/tool/check/capture"
	"github.com/frameloop/frameloop/internal/tool/check/report"
)

const (
	movesPerFrame = "it moves per frame; multiply by elapsed time"
	losesTime     = "some time is lost or rounded on the way; keep the remainder, clamp no lower than 100 ms, and scale all motion by elapsed time"
	usesFrameTime = "a fixed step advances it by the frame's time; use the step's own"
	roundedAway   = "a frame's share of the motion may be rounded away; keep positions as fractions"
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

// atEachRate returns a scenario for each rate.
func (c *checker) atEachRate(warmedUp bool) (scenarios []capture.Scenario) {
	for _, hz := range c.Rates {
		scenarios = append(scenarios, capture.Scenario{Hz: hz, WarmedUp: warmedUp})
	}
	return scenarios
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
	var trials []*capture.Samples
	var motions []motion
	for _, hz := range c.Rates {
		c.watchdog.Begin(fmt.Sprintf("checking speed at %v Hz", hz))
		trial, err := c.runner.result(capture.Scenario{Hz: hz, WarmedUp: warmedUp})
		if _, still := errors.AsType[capture.StillProbeError](err); still && hz != capture.UsualHz {
			return judged(report.Fail, "it moves at %v Hz and stands still at %v: %s", capture.UsualHz, hz, roundedAway), nil
		}
		if err != nil {
			return verdict{}, err
		}
		trials = append(trials, trial)
		motions = append(motions, c.measured(trial))
	}
	if v, unsuitable, err := c.skipUnsuitable(trials...); unsuitable {
		return c.showing(v, c.referenceHz()), err
	}
	v := c.judgeSpeeds(motions)
	v.curves = func() []report.Curve { return c.curvesOfProbe(motions) }
	return v, nil
}

// skipUnsuitable returns a verdict that says why the probe has no one speed in some trials, if it has none.
func (c *checker) skipUnsuitable(trials ...*capture.Samples) (v verdict, unsuitable bool, err error) {
	for i, trial := range trials {
		whole := motionOf(trial, 0, trial.Seconds())
		flaw := whole.flaw()
		if flaw == "" {
			continue
		}
		if i == 0 && trial.Hz == capture.UsualHz && c.Probe != "" && !whole.moved() {
			return v, true, fmt.Errorf("the probe %q moves once and then never moves again; give one that advances steadily with time", c.Probe)
		}
		return judged(report.Skipped, "the probe is unsuitable, as it %s at %v Hz; give one that advances steadily, or leave out --probe to judge by pictures", flaw, trial.Hz), true, nil
	}
	return v, false, nil
}

// measured returns the part of a trial over which the probe's speed is measured.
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

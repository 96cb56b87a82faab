package check

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/frameloop/frameloop/internal/tool/check/capture"
	"github.com/frameloop/frameloop/internal/tool/check/film"
	"github.com/frameloop/frameloop/internal/tool/check/report"
)

// This file judges speed by pictures.

// A ratePace is how fast the pictures went in a scenario, against the same at the reference rate.
type ratePace struct {
	film.Pace
	capture.Scenario
	reference film.Reference
	trial     *film.Film
}

// surelyWrong leaves out what an engine does that ignores the clock at first: it is slow on a slow display, and never fast.
func (p ratePace) surelyWrong() bool { return p.Differs && (p.Ratio > 1 || p.Inverse) }

func (c *checker) paceIn(s capture.Scenario) (ratePace, error) {
	c.watchdog.Begin(fmt.Sprintf("checking speed at %v Hz", s.Hz))
	base := s
	base.Hz = c.referenceHz()
	trials, err := c.runner.results(base, s)
	if err != nil {
		return ratePace{}, err
	}
	p := ratePace{Scenario: s, reference: film.Reference{Film: &trials[0].Film}, trial: &trials[1].Film}
	if p.Pace = p.reference.Pace(p.trial); p.Same {
		return p, nil
	}
	// Only now is it worth another trial to learn which parts depend on random numbers.
	base.Reseeded = true
	reseeded, err := c.runner.result(base)
	if err != nil {
		return ratePace{}, err
	}
	p.reference.Reseeded = &reseeded.Film
	p.Pace = p.reference.Pace(p.trial)
	// Two trials begin alike, so a line that begins elsewhere fits by chance, unless the display's rate explains its ratio.
	const nearStartSeconds = 0.3
	if p.Differs && !p.PerFrame && !p.Inverse && math.Abs(p.AheadSeconds) > nearStartSeconds {
		p.Pace = film.Pace{Line: film.Line{Ratio: 1}}
	}
	return p, nil
}

func (c *checker) speedByPictures() (verdict, error) {
	v, err := c.comparePaces(c.atEachRate(false))
	if err != nil || v.Status == report.Fail || c.start.Steering == nil {
		return v, err
	}
	steered, err := c.comparePaces(c.steered())
	if steered.Status == report.Pass || steered.Status == v.Status {
		return v, err
	}
	steered.Detail = "while " + capture.Names(c.start.Steering) + ", " + steered.Detail
	return steered, err
}

// steered returns the scenarios in which a key is held. A player soon reaches a wall, so the slowest
// display shows most. A fast one tells a tight clamp from motion per frame.
func (c *checker) steered() (scenarios []capture.Scenario) {
	if c.start.Steering == nil {
		return nil
	}
	for _, hz := range slices.Compact([]float64{c.Rates[0], c.referenceHz(), max(c.referenceHz(), c.Rates[len(c.Rates)/2])}) {
		scenarios = append(scenarios, capture.Scenario{Hz: hz, Steered: true})
	}
	return scenarios
}

// comparePaces takes scenarios that differ in their rate, with the lowest first.
func (c *checker) comparePaces(scenarios []capture.Scenario) (verdict, error) {
	c.runner.queue(scenarios...)
	var paces []ratePace
	for _, s := range scenarios {
		pace, err := c.paceIn(s)
		if err != nil {
			return verdict{}, err
		}
		paces = append(paces, pace)
	}
	worstFirst := slices.Clone(paces)
	slices.Reverse(worstFirst)
	slices.SortStableFunc(worstFirst, func(a, b ratePace) int { return cmp.Compare(math.Abs(b.Ratio-1), math.Abs(a.Ratio-1)) })
	v, err := c.judgePaces(worstFirst)
	if fastest := paces[len(paces)-1]; v.Status == report.Pass && crowdsWithRate(paces) {
		v = c.showingPace(judged(report.Skipped, "what moves keeps time, but the faster the display, the more things appear. If they are more "+
			"than sparks, make them appear by elapsed time, and not per frame"), fastest)
	}
	v.curves = func() []report.Curve { return curvesOfPictures(paces) }
	return v, err
}

// crowdsWithRate reports whether each faster display shows more. By chance, only some would.
func crowdsWithRate(paces []ratePace) bool {
	const smallThingEdges = 25
	var surpluses []float64
	for _, p := range paces {
		surpluses = append(surpluses, film.Surplus(p.reference.Film, p.trial))
	}
	most := surpluses[len(surpluses)-1]
	for i, surplus := range surpluses[1:] {
		if surplus < surpluses[i]-most/8 {
			return false
		}
	}
	return most >= smallThingEdges
}

func (c *checker) judgePaces(worstFirst []ratePace) (verdict, error) {
	if i := slices.IndexFunc(worstFirst, ratePace.surelyWrong); i >= 0 {
		return c.failPace(worstFirst[i]), nil
	}
	pass := c.showing(judged(report.Pass, "the same pictures at the same times, at each of %v Hz", c.Rates), c.referenceHz())
	note := ""
	for _, first := range worstFirst {
		if first.Same {
			continue
		}
		warmedUp := first.Scenario
		warmedUp.WarmedUp = true
		second, err := c.paceIn(warmedUp)
		switch {
		case err != nil:
			return verdict{}, err
		case second.Same && (!first.Differs || first.Hz < c.referenceHz()):
			note = fmt.Sprintf(onlyWarmedUp, capture.WarmUpFrames)
		case second.Differs && first.Differs || second.surelyWrong():
			return c.failPace(second), nil
		default:
			return c.showingPace(judged(report.Skipped, "the pictures at %v Hz match those at %v at no steady speed, as when chance or collisions "+
				"take a game another way; give a --probe", first.Hz, c.referenceHz()), first), nil
		}
	}
	pass.Detail += note
	return pass, nil
}

func (c *checker) failPace(p ratePace) verdict {
	where := p.reference.Where(p.trial, p.Line)
	part, rest := c.describe(where), ""
	if where.RestKeepsTime {
		rest = ", while the rest keeps time"
	} else if !where.All.Empty() {
		rest = ", and nothing else was seen to keep time"
	}
	format, cause := "%s goes %.3g× as fast at %v Hz as at %v%s: %s", movesPerFrame
	switch {
	case p.Ratio == 0:
		return c.showingPace(judged(report.Fail, "%s moves at %v Hz and stands still at %v%s: %s", part, c.referenceHz(), p.Hz, rest, roundedAway), p)
	case p.Inverse:
		cause = usesFrameTime
	case !p.PerFrame:
		format, cause = "%s goes %.2g× as fast at %v Hz as at %v%s: %s", losesTime
	}
	return c.showingPace(judged(report.Fail, format, part, p.Ratio, p.Hz, c.referenceHz(), rest, cause), p)
}

// describe says how large a part of the game is, and where.
func (c *checker) describe(w film.Where) string {
	window := image.Rectangle{Max: c.start.Window}
	part, all, game := film.InWindow(w.Largest, window.Max), film.InWindow(w.All, window.Max), c.start.Game.Intersect(window)
	if !part.Overlaps(game) {
		game = window
	}
	area := func(box image.Rectangle) int { return box.Dx() * box.Dy() }
	switch {
	case part.Empty():
		return "the picture"
	case 3*area(all) > area(game):
		return "much of the picture"
	}
	middle := part.Min.Add(part.Max).Div(2).Sub(game.Min)
	third := func(at, length int) int { return min(max(3*at/length, 0), 2) }
	places := [3][3]string{{"top left", "top", "top right"}, {"left", "middle", "right"}, {"bottom left", "bottom", "bottom right"}}
	size := "a part"
	if 20*area(part) < area(game) {
		size = "a small part"
	}
	return fmt.Sprintf("%s near the %s, of about %d × %d px,", size, places[third(middle.Y, game.Dy())][third(middle.X, game.Dx())], part.Dx(), part.Dy())
}

// showingPace is showing, with the keys held as they were.
func (c *checker) showingPace(v verdict, p ratePace) verdict {
	v = c.showing(v, p.Hz)
	v.comparison.left.Steered, v.comparison.right.Steered = p.Steered, p.Steered
	return v
}

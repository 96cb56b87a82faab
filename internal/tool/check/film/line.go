package film

import (
	"math"
	"slices"
)

const (
	// A ratio between these two may come from integrating with another step.
	slowestAlike, fastestAlike = 0.85, 1.18
	// leastHits shots are about a quarter of a second.
	leastHits, leastFreeHits, leastStates = 8, 14, 3
	// A match this many frames from a line lies on it.
	reachFrames = 2
)

func notable(ratio float64) bool { return ratio < slowestAlike || ratio > fastestAlike }

// A Line turns the time of a trial into the time at which the reference shows the same.
type Line struct{ Ratio, AheadSeconds float64 }

func (l Line) at(seconds float64) float64 { return l.Ratio*seconds + l.AheadSeconds }

// A match is the frames of the reference that show what is out of place in one shot.
type match struct {
	seconds float64
	frames  []int
}

// A fit is the best stretch of matches that lie on a line, with two hits or more for each miss.
type fit struct {
	Line
	during []match
	hits   int
	states int // how many different things the hits show: a picture that rests lies on many lines
}

func (f fit) holds() bool { return f.hits >= leastHits && (f.states >= leastStates || f.Ratio == 0) }

// beats reports whether f explains clearly more than a trial that is merely early or late.
func (f fit) beats(shifted fit) bool { return 5*shifted.hits <= 3*f.hits }

func fitOf(matches []match, line Line, hz float64) fit {
	best, stretch := fit{Line: line}, fit{Line: line}
	score, latestState, first := 0, -1, 0
	for n, s := range matches {
		frame := int(math.Round(line.at(s.seconds) * hz))
		i, _ := slices.BinarySearch(s.frames, frame-reachFrames)
		if i == len(s.frames) || s.frames[i] > frame+reachFrames {
			score -= 2
			if score < 0 {
				stretch, score, latestState, first = fit{Line: line}, 0, -1, n+1
			}
			continue
		}
		score++
		stretch.hits, stretch.during = stretch.hits+1, matches[first:n+1]
		if !slices.Contains(s.frames, latestState) {
			stretch.states, latestState = stretch.states+1, s.frames[i]
		}
		if stretch.hits > best.hits {
			best = stretch
		}
	}
	return best
}

// followLine reports whether matches lie on a line that was predicted, and that is notably steep or flat.
func followLine(matches []match, line Line, hz float64) bool {
	f := fitOf(matches, line, hz)
	return notable(line.Ratio) && f.holds() && f.beats(bestFit(f.during, 1, hz))
}

// bestFit returns the line of one ratio that the most matches lie on.
func bestFit(matches []match, ratio, hz float64) (best fit) {
	votes := map[int]int{} // by frames ahead
	for _, s := range matches {
		for _, frame := range s.frames {
			votes[frame-int(math.Round(ratio*s.seconds*hz))]++
		}
	}
	bestAhead := 0
	for ahead, count := range votes {
		f := fitOf(matches, Line{ratio, float64(ahead) / hz}, hz)
		if better := slices.Compare([]int{f.hits, count, -ahead}, []int{best.hits, votes[bestAhead], -bestAhead}); better > 0 {
			best, bestAhead = f, ahead
		}
	}
	return best
}

// otherPace looks for a line that is notably steeper or flatter than the reference's own.
// Among so many lines one may fit by chance, so it takes more hits.
func otherPace(matches []match, perFrame, hz float64) (best fit, found bool) {
	const slowest, fastest, step = 0.3, 5.0, 1.02
	best = fitOf(matches, Line{}, hz) // a ratio of 0: the trial stands still
	if !best.holds() {
		best = fit{}
	}
	var ties []fit // neighbouring ratios fit as well, and the middle one is the best estimate
	for ratio := slowest; ratio < fastest; ratio *= step {
		switch f := bestFit(matches, ratio, hz); {
		case !f.holds() || f.hits < best.hits:
		case f.hits == best.hits:
			ties = append(ties, f)
		default:
			best, ties = f, []fit{f}
		}
	}
	if len(ties) > 0 {
		best = ties[len(ties)/2]
	}
	// Motion that repeats or is brief fits many ratios, and these two are the likeliest.
	for _, ratio := range []float64{1 / perFrame, perFrame} {
		if f := bestFit(matches, ratio, hz); notable(ratio) && f.holds() && 5*f.hits >= 4*best.hits {
			best = f
		}
	}
	return best, best.holds() && best.hits >= leastFreeHits && notable(best.Ratio)
}

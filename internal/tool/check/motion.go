package check

import (
	"math"
	"slices"

	"github.com/frameloop/frameloop/internal/tool/check/capture"
)

// A motion is a probe's values before some frames and after each.
type motion struct {
	values []float64
	hz     float64
}

// motionOf returns what the probe did in a trial from one time to another, or to the end.
func motionOf(trial *capture.Samples, fromSeconds, toSeconds float64) motion {
	from := min(int(math.Round(fromSeconds*trial.Hz)), len(trial.Values)-2)
	to := max(from+1, min(int(math.Round(toSeconds*trial.Hz)), len(trial.Values)-1))
	return motion{values: trial.Values[from : to+1], hz: trial.Hz}
}

func (m motion) moved() bool { return slices.Min(m.values) != slices.Max(m.values) }

func (m motion) seconds() float64 { return float64(len(m.values)-1) / m.hz }

// A move is a frame in which the probe changed.
type move struct {
	frame int
	by    float64
	wraps bool // it went back alone, between moves forward
	turns bool // it went back, and kept on that way: a bounce
}

func (m motion) moves() (moves []move) {
	for i := 1; i < len(m.values); i++ {
		if by := m.values[i] - m.values[i-1]; by != 0 {
			moves = append(moves, move{frame: i, by: by})
		}
	}
	// At either end there is only one neighbour, so the size decides.
	against := func(i, other int) bool {
		return other < 0 || other == len(moves) || moves[i].by*moves[other].by < 0 && math.Abs(moves[i].by) > 2*math.Abs(moves[other].by)
	}
	heading := 0.0
	for i := range moves {
		moves[i].wraps = len(moves) > 1 && against(i, i-1) && against(i, i+1)
		if !moves[i].wraps {
			moves[i].turns, heading = heading*moves[i].by < 0, moves[i].by
		}
	}
	return moves
}

// advances returns how far the probe went in each frame, either way. It leaves out the frames
// in which it wrapped round, and those around a bounce, which hide some of the travel.
func (m motion) advances() []float64 {
	advances := make([]float64, len(m.values)-1)
	moves := m.moves()
	leaveOut := func(afterMove, throughMove int) {
		from := 0
		if afterMove >= 0 {
			from = moves[afterMove].frame
		}
		for i := from; i < moves[throughMove].frame; i++ {
			advances[i] = math.NaN()
		}
	}
	for i, move := range moves {
		advances[move.frame-1] = math.Abs(move.by)
		switch {
		case move.wraps:
			leaveOut(i-1, i)
		case move.turns:
			leaveOut(i-2, i) // the bounce itself may be in the move before
		}
	}
	return slices.DeleteFunc(advances, math.IsNaN)
}

func sum(numbers []float64) (total float64) {
	for _, n := range numbers {
		total += n
	}
	return total
}

func (m motion) perSecond() float64 {
	advances := m.advances()
	return sum(advances) / float64(max(1, len(advances))) * m.hz
}

// step is the probe's largest advance in one frame.
func (m motion) step() float64 { return slices.Max(append(m.advances(), 0)) }

// breaks counts the wraps and the bounces.
func (m motion) breaks() int {
	return len(slices.DeleteFunc(m.moves(), func(m move) bool { return !m.wraps && !m.turns }))
}

// wrap returns how far the probe goes back when it wraps round, or 0 if it never does.
func (m motion) wrap() float64 {
	for _, move := range m.moves() {
		if move.wraps {
			return move.by
		}
	}
	return 0
}

// flaw says why the motion has no one speed, or is empty if it has.
func (m motion) flaw() string {
	moves := m.moves()
	if len(moves) == 0 {
		return "stops, as at a wall"
	}
	longestRest := moves[0].frame
	for i := 1; i < len(moves); i++ {
		longestRest = max(longestRest, moves[i].frame-moves[i-1].frame)
	}
	if lastRest := len(m.values) - 1 - moves[len(moves)-1].frame; lastRest > 2*longestRest+1 {
		return "stops, as at a wall"
	}
	if len(moves) < 10*m.breaks() {
		return "turns or wraps round every few frames"
	}
	if !slices.ContainsFunc(moves, func(m move) bool { return m.turns }) {
		return ""
	}
	// An even bounce has the same speed throughout. One that is thrown, or swings, has not.
	const stretchSeconds, uneven = 0.1, 0.25
	advances, mean := m.advances(), m.perSecond()/m.hz
	stretch := max(int(stretchSeconds*m.hz), 2*longestRest)
	for part := range slices.Chunk(advances, stretch) {
		if len(part) == stretch && math.Abs(sum(part)/float64(stretch)-mean) > (uneven+float64(longestRest-1)/float64(stretch))*mean {
			return "bounces or swings at an uneven speed"
		}
	}
	return ""
}

// speedTolerance is what two speeds may differ by, besides one step over the time measured.
const speedTolerance = 0.02

// faster reports whether m is faster than other by more than the tolerance. Each break may hide one more step.
func (m motion) faster(other motion) bool {
	steps := float64(1 + max(m.breaks(), other.breaks()))
	slack := steps * max(m.step(), other.step()) / min(m.seconds(), other.seconds())
	return m.perSecond() > other.perSecond()*(1+speedTolerance)+slack
}

// leap returns how much further m went than expected, which is the same frames with no interruption, in seconds of the
// usual pace. It looks at every frame of m, so that a loop which makes up lost time bit by bit is caught too.
func (m motion) leap(expected, usual motion) float64 {
	// Going back in the first frames is a leap that wrapped round, unless it was about to wrap anyway.
	const firstFrames = 3
	wrap, wasToWrap := usual.wrap(), expected.wrap() != 0
	var travel float64
	for _, move := range m.moves() {
		if wraps := move.by*wrap > 0; !wraps || move.frame <= firstFrames && !wasToWrap {
			travel += math.Abs(move.by)
		}
	}
	coarseness := usual.step() - usual.perSecond()/usual.hz // a probe that moves seldom may just have moved
	pace := max(usual.perSecond(), expected.perSecond())
	return max(0, travel-expected.perSecond()*m.seconds()-coarseness) / pace
}

// secondsApart returns how far in time a value lies from where m is at a frame. It takes the
// shortest way by any frame of m, as m may wrap round or bounce in between.
func (m motion) secondsApart(frame int, value float64) float64 {
	least, perSecond := math.Inf(1), m.perSecond()
	for i, own := range m.values {
		least = min(least, math.Abs(float64(i-frame))/m.hz+math.Abs(value-own)/perSecond)
	}
	return least
}

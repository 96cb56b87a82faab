package canvas

import "math"

const (
	stepsPerTurn = 256
	stepRadians  = 2 * math.Pi / stepsPerTurn
)

// A sineTable holds the sine and the cosine of each step of a turn.
type sineTable [stepsPerTurn]angle

type angle struct{ sin, cos float64 }

func (t *sineTable) fill() {
	for i := range t {
		t[i].sin, t[i].cos = math.Sincos(float64(i) * stepRadians)
	}
}

// sincos is math.Sincos but for the last bits, in a fifth of the time. An angle is a step of the table plus a rest.
// Each of the three parts is short enough to be inlined.
func (s *Screen) sincos(radians float64) (sin, cos float64) {
	step, rest := s.sines.nearest(radians)
	return step.plus(smallSincos(rest))
}

func (t *sineTable) nearest(radians float64) (step *angle, restRadians float64) {
	exact := radians * (1 / stepRadians)
	nearest := math.RoundToEven(exact)
	return &t[uint8(int64(nearest))], (exact - nearest) * stepRadians
}

// smallSincos is for at most half a step, for which three terms of each series are enough.
func smallSincos(radians float64) (sin, cos float64) {
	square := radians * radians
	return radians + radians*square*(square*(1.0/120)-1.0/6), 1 + square*(square*(1.0/24-square*(1.0/720))-0.5)
}

func (a *angle) plus(sin, cos float64) (_, _ float64) {
	return a.sin*cos + a.cos*sin, a.cos*cos - a.sin*sin
}

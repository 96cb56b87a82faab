package canvas

import "math"

const (
	stepsPerTurn = 1024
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
	// A float this large has no fraction, so adding it rounds, and leaves the whole number in the low bits.
	const rounder = 3 << 51
	exact := float64(radians * (1 / stepRadians))
	rounded := exact + rounder
	return &t[math.Float64bits(rounded)%stepsPerTurn], (exact - (rounded - rounder)) * stepRadians
}

// smallSincos is for at most half a step, for which three terms of each series are enough.
func smallSincos(radians float64) (sin, cos float64) {
	square := radians * radians
	return radians + radians*square*(square*(1.0/120)-1.0/6), 1 + square*(square*(1.0/24)-0.5)
}

// roughSincos is smallSincos to the precision of a float32, and much quicker.
func roughSincos(radians float64) (sin, cos float64) { return radians, 1 - radians*radians*0.5 }

func (a *angle) plus(sin, cos float64) (_, _ float64) {
	return a.sin*cos + a.cos*sin, a.cos*cos - a.sin*sin
}

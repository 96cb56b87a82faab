package canvas

import "math"

const (
	stepsPerTurn = 256
	stepRadians  = 2 * math.Pi / stepsPerTurn
)

// A sineTable holds the sine and the cosine of each step of a turn.
type sineTable [stepsPerTurn]struct{ sin, cos float64 }

// sincos is math.Sincos but for the last bits, in a fifth of the time. An angle is a step of
// the table plus a rest, which is so small that three terms of its series are enough.
func (s *Screen) sincos(radians float64) (sin, cos float64) {
	if s.sines == nil {
		s.sines = newSineTable()
	}
	exact := radians * (1 / stepRadians)
	nearest := math.RoundToEven(exact)
	rest := (exact - nearest) * stepRadians
	square := rest * rest
	restSin := rest + rest*square*(square*(1.0/120)-1.0/6)
	restCos := 1 + square*(square*(1.0/24-square*(1.0/720))-0.5)
	step := &s.sines[uint8(int64(nearest))]
	return step.sin*restCos + step.cos*restSin, step.cos*restCos - step.sin*restSin
}

func newSineTable() *sineTable {
	steps := new(sineTable)
	for i := range steps {
		steps[i].sin, steps[i].cos = math.Sincos(float64(i) * stepRadians)
	}
	return steps
}

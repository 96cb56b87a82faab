package canvas

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestSincosIsRightButForTheLastBits(t *testing.T) {
	s, random := new(Screen), rand.New(rand.NewPCG(1, 2))
	s.sines.fill()
	for range 100_000 {
		radians := random.NormFloat64() * math.Pow(10, float64(random.IntN(9)-4))
		sin, cos := s.sincos(radians)
		if allowed := 1e-15 * max(1, math.Abs(radians)); math.Abs(sin-math.Sin(radians)) > allowed || math.Abs(cos-math.Cos(radians)) > allowed {
			t.Fatalf("for %v it gives %v, %v", radians, sin, cos)
		}
	}
	for _, radians := range []float64{0, math.Pi / 2, math.Pi} {
		if sin, cos := s.sincos(radians); sin != math.Sin(radians) || cos != math.Cos(radians) {
			t.Errorf("for %v it gives %v, %v", radians, sin, cos)
		}
	}
	if sin, cos := s.sincos(math.Inf(1)); !math.IsNaN(sin) || !math.IsNaN(cos) {
		t.Errorf("for infinity it gives %v, %v", sin, cos)
	}
}

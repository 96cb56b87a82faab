package decimal

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestWholeNumbersAreWrittenLikeAnyOthers(t *testing.T) {
	for _, n := range []float64{0, math.Copysign(0, -1), 1, -1, 750, 1.5, math.MaxInt32, math.MinInt32, 1 << 31, 1e21, math.Inf(1), math.NaN()} {
		if got, want := Format(n), strconv.FormatFloat(n, 'f', -1, 64); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestEveryNumberIsReadToTheBit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	texts := []string{"0", "-0", "0.0", "5.", ".5", "+1", "1e3", "9007199254740993", "9007199254740992.001", "9999999999999999999", "18446744073709551616"}
	for range 20_000 {
		digits := strconv.FormatUint(random.Uint64()>>random.IntN(64), 10)
		point := 1 + random.IntN(len(digits))
		// Half way between two float64s, and then just above that.
		tie := strconv.FormatUint(1<<52+random.Uint64N(1<<52), 10) + ".5"
		texts = append(texts, digits[:point]+"."+digits[point:], tie, tie+"01", strconv.FormatFloat(random.NormFloat64()*100, 'f', -1, 64))
	}
	for _, text := range texts {
		want, _ := strconv.ParseFloat(text, 64)
		if got, ok := Parse(text); !ok || math.Float64bits(got) != math.Float64bits(want) {
			t.Fatalf("%s is read as %v, %t; want %v", text, got, ok, want)
		}
	}
	for _, text := range []string{"", "-", ".", "1.2.3", "1..", "--1", "1-", "0x10", "nan", "1_0", "1 ", "1:"} {
		if n, ok := Parse(text); ok {
			t.Errorf("%q is read as %v", text, n)
		}
	}
}

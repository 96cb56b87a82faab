package decimal

import (
	"math"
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

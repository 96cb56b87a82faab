package replay

import (
	"strings"
	"testing"
)

func TestWhatAResultPrints(t *testing.T) {
	for _, c := range []struct {
		result Result
		failed bool
		want   string
	}{
		{Result{Ticks: 9, Compared: 2, Values: [][2]string{{"score", "3"}}}, false, "Played 9 ticks as recorded, and compared 2 values.\n  score = 3\n"},
		{Result{Ticks: 9, Values: [][2]string{{strings.Repeat("v", 257), "3"}}}, false, "1 of the scene's 1 values could not be compared"},
		{Result{Ticks: 9}, false, "nothing was compared"},
		{Result{Ticks: 9, Compared: 2, Divergence: "It differs."}, true, "It differs.\nPlayed 9 ticks.\n"},
		{Result{Tick: 4, Ticks: 9, Panic: "\x1b[2Jboom\n\tgame.go:7"}, true, "tick 4 of 9.\n\uFFFD[2Jboom\n\tgame.go:7\n"},
	} {
		var out strings.Builder
		c.result.Print(&out)
		if !strings.Contains(out.String(), c.want) || c.result.Failed() != c.failed {
			t.Errorf("%+v: failed %t, and printed %q", c.result, c.result.Failed(), &out)
		}
	}
}

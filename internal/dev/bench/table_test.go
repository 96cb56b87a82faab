package bench

import "testing"

func TestARatioAgreesWithTheTimesBesideIt(t *testing.T) {
	// The medians of the times are 79 and 108, from different rounds.
	got := ratioRow("", atMost(1), series{70, 79, 120}, series{73, 108, 110})
	want := row{target: "≤ 1×", result: "0.96× (0.73–1.09)", detail: "70.0 ms against 73.0 ms"}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestRatiosHaveTwoOrThreeDigits(t *testing.T) {
	for ratio, want := range map[float64]string{0.0912: "0.091", 0.6: "0.60", 0.999: "1.0", 1.126: "1.13", 14.61: "14.6", 1038.83: "1040"} {
		if got := formatRatio(ratio); got != want {
			t.Errorf("%v is %s, want %s", ratio, got, want)
		}
	}
}

func TestTheFasterPeerDecidesARow(t *testing.T) {
	c := compare(crowded, sameLook, onGPU("sprites", 1), phaser("sprites", 1), pixi("sprites", 1))
	for want, ms := range map[string][3]float64{
		"2.00 ms against 3.00 ms for Phaser; 0.50× PixiJS": {2, 3, 4},
		"2.00 ms against 3.00 ms for PixiJS; 0.50× Phaser": {2, 4, 3},
	} {
		got := c.row("", atMost(0.6), []side{{wholeMs: ms[0:1]}, {wholeMs: ms[1:2]}, {wholeMs: ms[2:3]}})
		if got.detail != want || !got.missed {
			t.Errorf("got %+v, want a miss with %q", got, want)
		}
	}
}

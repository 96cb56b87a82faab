package overlay

import (
	"slices"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/loop"
)

func TestSlowFramesAreShownAsLate(t *testing.T) {
	const refresh = time.Second / 60
	for name, c := range map[string]struct {
		goodFrames int
		maxFPS     float64
		gap        time.Duration
		wantLate   bool
	}{
		"every third refresh":       {goodFrames: 300, gap: 3 * refresh, wantLate: true},
		"just over 50 ms, always":   {gap: 50*time.Millisecond + 1, wantLate: true},
		"80 ms, always":             {gap: 80 * time.Millisecond, wantLate: true},
		"80 ms, under a cap of 60":  {maxFPS: 60, gap: 80 * time.Millisecond, wantLate: true},
		"a cap of 10":               {goodFrames: 300, maxFPS: 10, gap: refresh},
		"a display with only 24 Hz": {gap: time.Second / 24},
	} {
		config := loop.DefaultConfig()
		config.MaxFPS = c.maxFPS
		l := loop.New(config)
		var now time.Duration
		for i := range c.goodFrames + 200 {
			l.Advance(now, func(loop.Tick) bool { return true })
			if i < c.goodFrames {
				now += refresh
			} else {
				now += c.gap
			}
		}
		samples := slices.Collect(l.Recent)
		if len(samples) == 0 {
			t.Fatalf("%s: the loop has no recent frames to show", name)
		}
		want := onTime
		if c.wantLate {
			want = late
		}
		if _, color := frameBar(samples[0], l.Budget()); color != want {
			t.Errorf("%s: a frame of %v has colour %v and not %v, against a budget of %v", name, samples[0].Gap, color, want, l.Budget())
		}
	}
}

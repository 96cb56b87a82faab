package loop

import (
	"math"
	"slices"
	"time"
)

const (
	// slowestPeriod is a little longer than a refresh at 24 Hz, the slowest rate of any display.
	slowestPeriod = time.Second / 23
	// sameRate is how nearly two rates must agree to count as one. It covers 59.94 Hz for 60, and a young fit's error.
	sameRate = 0.01

	// The rate is forgotten when this share of about the last rateMemory frames fell between its refreshes.
	maxOffGridShare = 0.3
	rateMemory      = 32

	// A game is the cause of skipped refreshes when its work fills most of one in this share of frames.
	minBusyShare = 0.25
)

// A refreshRate remembers how fast the display is, also while a slow game skips refreshes.
//
// A slow game's frames still fall on the display's grid of refreshes, and those of another display
// do not, unless its period is a whole multiple. That case looks the same either way. It is taken for
// a new rate only if displays commonly fall to that rate, and the game's own work does not explain it.
type refreshRate struct {
	grid     time.Duration // the period that frames fall on; 0 while none is known
	multiple int           // of grid that the display is believed to refresh at
	noise    time.Duration // how far from the grid a gap may lie
	offGrid  share
	wasKnown bool // a grid has been, and was forgotten

	skipped bool          // the latest frame came more than a refresh after the one before, or may have
	work    time.Duration // that the game did in it, if that was measured
	busy    share
}

// period is the time between refreshes, or 0 if it is not known.
func (r *refreshRate) period() time.Duration { return r.grid * time.Duration(r.multiple) }

// addGap takes the time between two timestamps.
func (r *refreshRate) addGap(gap time.Duration) {
	if r.grid == 0 {
		r.busy.add(r.work > gap/2, rateMemory) // it would have missed a refresh halfway
		r.skipped, r.work = true, 0
		return
	}
	r.busy.add(r.work > r.period()*3/4, rateMemory) // the browser needs the rest, to paint
	r.skipped, r.work = gap > r.period()*3/2, 0
	if gap > slowestPeriod {
		return // too long to be any display's period
	}
	refreshes := r.count(gap)
	onGrid := (gap - r.grid*time.Duration(refreshes)).Abs() <= r.noise
	r.offGrid.add(!onGrid, rateMemory)
	switch {
	case r.offGrid > maxOffGridShare:
		*r = refreshRate{wasKnown: true}
	case onGrid:
		r.multiple = gcd(r.multiple, refreshes) // a frame between two slow refreshes disproves them
	}
}

// addSteady takes the period at which frames have come for a while.
func (r *refreshRate) addSteady(period, noise time.Duration) {
	if period > slowestPeriod {
		return
	}
	if !divides(r.grid, period, sameRate) {
		// A busy game's frames prove no rate. But if they have left a display's grid for a common one, the display has changed.
		if r.busy < minBusyShare || r.wasKnown && isFallback(period) {
			*r = refreshRate{grid: period, multiple: 1, noise: noise}
		}
		return
	}
	multiple := r.count(period)
	if multiple <= r.multiple || isFallback(period) && r.busy < minBusyShare {
		r.grid, r.multiple, r.noise = period/time.Duration(multiple), multiple, noise
	}
}

// IdleFrames takes the timestamps of some frames from before the game ran. They show the display's rate even if the game is slow from its first frame.
func (l *Loop) IdleFrames(stamps []time.Duration) {
	const (
		noise    = 2 * time.Millisecond // of a gap, in a browser that rounds its timestamps to 1 ms
		shortest = 100 * time.Millisecond
	)
	var gaps []time.Duration
	for i := 1; i < len(stamps); i++ {
		gaps = append(gaps, stamps[i]-stamps[i-1])
	}
	if slices.Sort(gaps); len(gaps) < 4 || gaps[0] <= 0 {
		return
	}
	// The page is loading, so it may skip many refreshes. The shortest gaps skip none, and each longer one refines them.
	r := refreshRate{grid: gaps[1], multiple: 1, noise: noise}
	var span time.Duration
	refreshes, singles := 0, 0
	for _, gap := range gaps {
		n := r.count(gap)
		if (gap - r.grid*time.Duration(n)).Abs() > noise {
			continue
		}
		span, refreshes = span+gap, refreshes+n
		r.grid = span / time.Duration(refreshes)
		if n == 1 {
			singles++
		}
	}
	if 2*singles >= len(gaps) && span >= shortest && r.grid <= slowestPeriod {
		l.display.rate = r
	}
}

// count is the number of the grid's refreshes that is nearest to d, and at least 1.
func (r *refreshRate) count(d time.Duration) int { return max(1, int((d+r.grid/2)/r.grid)) }

// isFallback reports whether a period is one that power saving, or a second monitor, commonly brings.
func isFallback(period time.Duration) bool {
	for _, hz := range [...]float64{30, 60, 120} {
		if math.Abs(period.Seconds()*hz-1) <= sameRate {
			return true
		}
	}
	return false
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

package loop

import (
	"slices"
	"time"
)

// percentileWindow is long enough for a 99th percentile to mean something at
// 60 Hz, and short enough for a hitch to leave it while the viewer watches.
const percentileWindow = 4 * time.Second

// longestRefresh bounds the budget of a game that has been slow from its
// first frame, and so has never shown how fast the display is.
const longestRefresh = time.Second / 30

// Stats is a snapshot of a Loop's figures.
type Stats struct {
	Frames, Ticks       int
	Alpha               float64
	FPS, TPS, DisplayHz float64 // 0 until measured
	FrameTime           Percentiles
	Work                Work // see [Loop.MeanWork]

	// The time account, in game time: Elapsed = Simulated + Pending + Dropped.
	Elapsed, Simulated, Pending, Dropped time.Duration
}

// Percentiles describe the times between drawn frames.
type Percentiles struct {
	P50, P95, P99, Max time.Duration
}

// Stats returns the current figures. It sorts the recent frames, so keep it out of a frame's path.
func (l *Loop) Stats() Stats {
	var gaps []time.Duration
	var span time.Duration
	for s := range l.Recent {
		gaps = append(gaps, s.Gap)
		span += s.Gap
		if span >= percentileWindow {
			break
		}
	}
	return Stats{
		Frames: l.frames, Ticks: l.ticks, Alpha: l.Alpha(),
		FPS: l.meter.fps, TPS: l.meter.tps, DisplayHz: l.DisplayHz(), FrameTime: PercentilesOf(gaps), Work: l.meter.work,
		Elapsed: l.elapsed, Simulated: l.simulated, Pending: l.steps.pending(), Dropped: l.dropped,
	}
}

// Ticks is the number of the latest tick.
func (l *Loop) Ticks() int { return l.ticks }

// FPS is the rate of drawn frames over the last whole second, or 0 in the first.
func (l *Loop) FPS() float64 { return l.meter.fps }

// TPS is the rate of ticks over the same second.
func (l *Loop) TPS() float64 { return l.meter.tps }

// Work returns the sums for the current second, for the caller to add to.
func (l *Loop) Work() *Work { return &l.meter.window.work }

// MeanWork is that of a drawn frame in the last whole second, or zero in the first.
func (l *Loop) MeanWork() Work { return l.meter.work }

// Dropped is the game time that was never simulated.
func (l *Loop) Dropped() time.Duration { return l.dropped }

// DisplayHz is the display's refresh rate, or 0 if that is not known, or varies.
func (l *Loop) DisplayHz() float64 {
	if period := l.display.rate.period(); period > 0 {
		return 1 / period.Seconds()
	}
	return 0
}

// frameHz is DisplayHz, or else the rate of browser frames.
func (l *Loop) frameHz() float64 {
	if hz := l.DisplayHz(); hz > 0 {
		return hz
	}
	if l.display.steady() {
		return 1 / l.display.period().Seconds()
	}
	return l.meter.browserHz
}

// Skipped reports whether the display may have refreshed more than once for the latest frame.
// The caller then times that frame for [Loop.Worked]. Other frames are not timed, as reading a clock is slow.
func (l *Loop) Skipped() bool { return l.display.rate.skipped }

// Worked takes the real time that the latest frame's updates and drawing took. It only helps to tell a slow game from a slow display.
func (l *Loop) Worked(d time.Duration) { l.display.rate.work = d }

// Budget is the longest time between drawn frames that misses no refresh, or 0 until measured.
func (l *Loop) Budget() time.Duration {
	period := min(interval(l.frameHz()), longestRefresh)
	if period == 0 {
		return 0
	}
	// A cap waits for whole refreshes; a tenth of one is only the display's inexact rate.
	return max(1, (l.limit.interval+period*9/10)/period) * period
}

// Recent yields the latest drawn frames, newest first.
func (l *Loop) Recent(yield func(Sample) bool) {
	m := &l.meter
	for i := m.count - 1; i >= max(0, m.count-historySize); i-- {
		if !yield(m.history[i%historySize]) {
			return
		}
	}
}

// PercentilesOf sorts gaps and returns their nearest-rank percentiles.
func PercentilesOf(gaps []time.Duration) Percentiles {
	if len(gaps) == 0 {
		return Percentiles{}
	}
	slices.Sort(gaps)
	at := func(percent int) time.Duration { return gaps[(len(gaps)*percent+99)/100-1] }
	return Percentiles{P50: at(50), P95: at(95), P99: at(99), Max: at(100)}
}

// Package sim simulates browsers' clocks, and puts this project's loop and a
// plain one behind one signature. The lab shows them, and the pacing tests measure them.
package sim

import (
	"time"

	"github.com/frameloop/frameloop/internal/loop"
)

// Step is the fixed step of every loop that is measured.
const Step = time.Second / 60

// A Reading is a loop's state after one browser frame.
type Reading struct {
	Ticks int // since the start
	Alpha float64
	Drawn bool
	FPS   float64
}

// A Pacer is a game loop that takes one timestamp a call.
type Pacer func(stamp time.Duration) Reading

// Frameloop returns this project's loop, capped at maxFPS unless that is 0.
func Frameloop(maxFPS float64) Pacer {
	config := loop.DefaultConfig()
	config.MaxFPS = maxFPS
	l := loop.New(config)
	return func(stamp time.Duration) Reading {
		drawn := l.Advance(stamp, func(loop.Tick) bool { return true })
		return Reading{Ticks: l.Ticks(), Alpha: l.Alpha(), Drawn: drawn, FPS: l.FPS()}
	}
}

// Plain returns the loop that most games have: it skips a frame that comes too
// soon for maxFPS, clamps the time since the last one, adds that to an
// accumulator, and reads its meter from the same clamped time.
func Plain(maxFPS float64) Pacer {
	var (
		r                         Reading
		started                   bool
		last, accumulator, window time.Duration
		frames                    int
	)
	return func(stamp time.Duration) Reading {
		if !started {
			started, last = true, stamp
		} else if maxFPS != 0 && (stamp-last).Seconds() < 1/maxFPS {
			r.Drawn = false
			return r
		}
		delta := max(0, min(stamp-last, 100*time.Millisecond))
		last = stamp
		accumulator += delta
		r.Ticks += int(accumulator / Step)
		accumulator %= Step
		r.Alpha, r.Drawn = float64(accumulator)/float64(Step), true
		frames++
		window += delta
		if window >= time.Second {
			r.FPS, frames, window = float64(frames)/window.Seconds(), 0, 0
		}
		return r
	}
}

package pacing

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/frameloop/frameloop/internal/lab/sim"
	"github.com/frameloop/frameloop/internal/loop"
)

// Following is how well a loop kept step with an audio clock. The first second is left out.
type Following struct {
	WorstAdvance float64       // how far the picture's advance in one frame was from the true one, as a share of it
	WorstError   time.Duration // between game time and the audio
	LastError    time.Duration
}

// FollowAudio runs a loop behind an audio clock that goes at a rate of its own, and that moves in blocks.
func FollowAudio(leader *loop.Leader, displayHz, rate float64, block, length time.Duration) Following {
	rng := rand.New(rand.NewPCG(1, 4))
	l := loop.New(loop.DefaultConfig())
	l.Follow(leader)
	var result Following
	var latest loop.Tick
	var drawn time.Duration
	period := loop.FromMs(1000 / displayHz)
	for now := time.Duration(0); now < length; now += period {
		l.Advance(sim.Fine.Read(now, rng), func(t loop.Tick) bool { latest = t; return true })
		// The clock is read when the frame's work is done, which takes up to 4 ms.
		at := now + loop.FromMs(4*rng.Float64())
		leader.Runs(at, time.Duration(float64(at)*rate).Truncate(block), 1)

		before := drawn
		drawn = latest.End - time.Duration((1-l.Alpha())*float64(latest.Length))
		if now > time.Second {
			result.WorstAdvance = max(result.WorstAdvance, math.Abs(float64(drawn-before)/float64(period)-1))
			result.LastError = (l.GameTime() - time.Duration(float64(now)*rate)).Abs()
			result.WorstError = max(result.WorstError, result.LastError)
		}
	}
	return result
}

package sim

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/frameloop/frameloop/internal/loop"
)

// A Clock is a way in which browsers make a timestamp inexact.
type Clock struct {
	Name              string
	JitterMs, RoundMs float64
}

// The clocks that browsers have: Chrome's is Fine, Firefox's and Safari's are Rounded or Noisy.
var (
	Exact   = Clock{Name: "exact"}
	Fine    = Clock{Name: "0.1 ms", JitterMs: 0.1, RoundMs: 0.1}
	Rounded = Clock{Name: "1 ms", RoundMs: 1}
	Noisy   = Clock{Name: "±1.5 ms", JitterMs: 1.5}
	Clocks  = []Clock{Exact, Fine, Rounded, Noisy}
)

// Read returns the timestamp that the clock gives at time t.
func (c Clock) Read(t time.Duration, rng *rand.Rand) time.Duration {
	ms := loop.Ms(t) + c.JitterMs*(2*rng.Float64()-1)
	if c.RoundMs > 0 {
		ms = math.Round(ms/c.RoundMs) * c.RoundMs
	}
	return loop.FromMs(ms)
}

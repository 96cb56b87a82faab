package raf

import "time"

const (
	// collectEvery frames leave about a millisecond's worth of finalizers.
	collectEvery = 1000
	// A heap that takes slowCollection, slowInARow times running, is too large to collect early.
	slowCollection = 8 * time.Millisecond
	slowInARow     = 3
)

// A collector runs the garbage collector early and often, while that is cheap.
//
// Each call from JavaScript leaves two js.Values with finalizers, and so few bytes
// that a game which allocates nothing is first collected after 70,000 frames.
// Running all their finalizers at once then takes several frames.
type collector struct {
	collect      func() (took time.Duration)
	frames, slow int
}

func (c *collector) afterFrame() {
	if c.frames++; c.frames < collectEvery || c.slow == slowInARow {
		return
	}
	c.frames = 0
	if c.slow++; c.collect() < slowCollection {
		c.slow = 0
	}
}

package loop

import "time"

// capTolerance is how nearly a cap must divide the display's rate to be taken as
// dividing it: 30 on 59.94 Hz draws every second refresh and not 30.00 uneven frames.
const capTolerance = 0.0015

// A frameCap picks the frames to draw so that they come at a set rate.
type frameCap struct {
	interval time.Duration // 0 for no cap
	waited   time.Duration // since the last frame was meant to be drawn
}

func (c *frameCap) restart() { c.waited = 0 }

// allow reports whether to draw a frame that comes gap after the one before,
// on a display that refreshes about once a period.
func (c *frameCap) allow(gap, period time.Duration, steady bool) bool {
	c.waited += gap
	// Draw on the refresh nearest the deadline. A little under half a refresh,
	// so that noise decides no tie, as it would for 24 on 60 Hz.
	if c.waited+period*7/16 < c.interval {
		return false
	}
	if steady && divides(period, c.interval, capTolerance) {
		c.waited = 0 // what is left over is noise, and would add up to an uneven gap
	} else {
		c.waited = min(c.waited-c.interval, period, c.interval) // no burst follows a stall
	}
	return true
}

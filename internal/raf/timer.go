package raf

import "time"

const (
	timerPeriod = time.Second / 60
	// minDelay keeps a timer that fired a little early from firing twice for one frame.
	minDelay = timerPeriod / 4
)

// timerDelay returns how long to wait for the next frame where there is no
// requestAnimationFrame. It aims at the next point of a fixed grid, so one
// timer's lateness is not added to the next.
func timerDelay(now time.Duration) time.Duration {
	return timerPeriod - (now+minDelay)%timerPeriod + minDelay
}

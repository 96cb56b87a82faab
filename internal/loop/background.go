package loop

import "time"

// MaxBackgroundGap is the most real time that a loop in the background makes up for. Browsers wake a hidden
// page at least once a minute, so a gap of several means that the machine slept or the page was frozen.
const MaxBackgroundGap = 5 * time.Minute

// A backgroundClock keeps time for a loop that runs with no frames, between [Loop.Hide] and [Loop.Show].
type backgroundClock struct {
	on      bool
	counted time.Duration // the moment up to which time is in the account
	early   time.Duration // how far that was ahead of the first frame after Show; it is taken off the next gaps
}

// advance returns the time since the last call. A frame's timestamp can be a little older than a wake before it.
func (c *backgroundClock) advance(now time.Duration) time.Duration {
	gap := now - c.counted
	switch {
	case gap < -time.Second || gap > maxGap: // a broken clock
		c.counted = now
	case gap > 0:
		c.counted = now
		return gap
	}
	return 0
}

// uncounted returns the part of a frame's gap that no wake has counted already.
func (c *backgroundClock) uncounted(gap time.Duration) time.Duration {
	twice := min(gap, c.early)
	c.early -= twice
	return gap - twice
}

// Hide makes the loop go by [Loop.Wake], and not by frames, until [Loop.Show] or [Loop.Pause].
// Time runs on from the latest frame or, if none has come since the start, from now.
func (l *Loop) Hide(now time.Duration) {
	if l.clockSet {
		now = l.display.now + l.background.early
	}
	l.background = backgroundClock{on: true, counted: now}
	l.clockSet = false
	l.meter.window = tally{}
}

// InBackground reports whether the loop goes by wakes.
func (l *Loop) InBackground() bool { return l.background.on }

// Wake calls update for each tick that is due by now. If update returns false,
// the remaining ticks wait for the next Wake. It may call the Loop's other methods.
func (l *Loop) Wake(now time.Duration, update func(Tick) bool) {
	gap := l.background.advance(now)
	if !l.addLedTime(l.background.counted, gap, 0) {
		// The limit is on all that waits, or updates that cost more than they simulate would pile up for ever.
		room := max(0, l.gameTime(MaxBackgroundGap)-l.steps.overdue())
		l.addTime(gap, min(l.gameTime(gap), room), 0)
	}

	before := l.ticks
	for goOn := true; goOn && l.Behind(); {
		goOn = update(l.simulate(l.steps.take(l.backgroundStep())))
	}
	l.meter.wake(gap, l.ticks-before, l.Behind())
}

// Behind reports whether ticks wait for the next Wake.
func (l *Loop) Behind() bool {
	if l.config.Variable {
		return l.background.on && l.steps.overdue() >= l.backgroundStep()
	}
	return l.background.on && l.steps.due()
}

// backgroundStep is the length of a variable step while there are no frames to give it one.
func (l *Loop) backgroundStep() time.Duration { return min(l.config.step(), l.config.MaxDelta) }

// GiveUp drops the ticks that wait for the next Wake.
func (l *Loop) GiveUp() { l.dropped += l.shedBacklog() }

func (l *Loop) shedBacklog() time.Duration {
	if !l.Behind() {
		return 0
	}
	if l.config.Variable {
		return l.steps.shedOverdue()
	}
	return l.steps.shed()
}

// Show makes the loop go by frames again, from the one with this timestamp.
// Call Wake with it first, and Advance after.
func (l *Loop) Show(timestamp time.Duration) {
	l.background = backgroundClock{early: max(0, l.background.counted-timestamp)}
	l.meter.window = tally{}
}

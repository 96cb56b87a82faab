package loop

import (
	"math"
	"time"
)

const (
	// MaxWait is the longest that a loop stands still for a Leader. It then goes on at its own pace.
	MaxWait = 5 * time.Second

	// The pace bends by an error's share of bendTime: 1% for 15 ms. The least bend outruns
	// any drift between two crystals, and the greatest is hard to notice.
	bendTime = 1500 * time.Millisecond
	minBend  = 0.004
	maxBend  = 0.08

	// A clock that has just begun to run is known better with each reading. For this long, the loop takes each correction at once.
	settleTime = 300 * time.Millisecond
)

// A Leader is another clock for a loop to follow, such as music as it is heard, or a relay's.
// It changes when ticks run, and never what they compute.
//
//	leader := &loop.Leader{Slack: 8 * ms, Far: 250 * ms, Memory: 2 * time.Second}
//	l.Follow(leader)
//	leader.Runs(now, gameTime, 1) // with each reading, as often or seldom as those come
//
// While it leads, the loop's Speed and MaxDelta do not apply, and no time is dropped.
type Leader struct {
	Slack  time.Duration // an error up to this is left alone, so that noise in the readings does not move ticks between frames
	Far    time.Duration // past this error the loop catches up, or waits, at once; below it the pace bends
	Memory time.Duration // a reading counts for once to twice this long
	Shared bool          // other machines follow it too, so one that is not shared cannot take its place

	read bool    // since the last Reset
	rate float64 // game time per real time; 0 while it stands
	// The clock shows rate × real time + an offset. These are the greatest of two spans of readings.
	offset, olderOffset time.Duration
	spanBegan           time.Duration

	bending float64       // 1 while the loop gains on the clock, -1 while it falls back, and otherwise 0
	leaps   bool          // the next frame makes up the whole error, however small
	settles time.Duration // the moment until which each frame does
	waited  time.Duration // since the loop was last near the clock
}

// Runs takes a reading: at a moment of the frames' clock, the Leader showed a game time, and went at a rate.
// A reading may be late, as one from a clock that moves in blocks or from over a network is. It must not
// be early, because the Leader believes the recent reading that is furthest on.
func (c *Leader) Runs(at, shows time.Duration, rate float64) {
	offset := shows - scale(at, rate)
	switch {
	case !c.read || rate != c.rate || rate == 0:
		c.offset, c.olderOffset, c.spanBegan = offset, offset, at
	case at-c.spanBegan >= c.Memory:
		c.offset, c.olderOffset, c.spanBegan = offset, c.offset, at
	default:
		c.offset = max(c.offset, offset)
	}
	if c.read && c.rate == 0 && rate != 0 {
		c.settles = at + settleTime
	}
	c.read, c.rate = true, rate
}

// Stands takes a reading of a Leader that stands still at a game time. The loop goes on to there and waits, for at most [MaxWait].
func (c *Leader) Stands(shows time.Duration) { c.Runs(0, shows, 0) }

// Reset forgets the readings, as after the clock was set. The loop keeps its own pace until the next.
func (c *Leader) Reset() { c.read, c.bending, c.leaps, c.settles, c.waited = false, 0, false, 0, 0 }

// Shows returns the best guess at what the clock shows at a moment.
func (c *Leader) Shows(at time.Duration) time.Duration {
	return scale(at, c.rate) + max(c.offset, c.olderOffset)
}

// Lost reports whether the loop has waited for MaxWait, and gone on ahead.
func (c *Leader) Lost() bool { return c.waited >= MaxWait }

func (c *Leader) lead(now, gap, game time.Duration) (advance time.Duration, kind pace) {
	if !c.read {
		return 0, ownPace
	}
	due, even := c.Shows(now)-game, scale(gap, c.rate)
	behind := due - even
	c.leaps = c.leaps || c.rate == 0 || now < c.settles
	switch {
	case due <= 0 && c.leaps, behind < -c.Far:
		if c.Lost() {
			return 0, ownPace
		}
		c.waited += gap
		c.leaps = true
		return 0, changedPace
	case c.rate == 0:
		return min(due, gap), changedPace
	case c.leaps, behind > c.Far:
		c.leaps, c.bending, c.waited = false, 0, 0
		return min(due, MaxBackgroundGap), changedPace
	}
	c.waited = 0
	switch {
	case behind.Abs() > c.Slack:
		c.bending = math.Copysign(1, float64(behind))
	case float64(behind)*c.bending <= 0: // level
		c.bending = 0
		return even, evenPace
	}
	bend := max(minBend, min(float64(behind.Abs())/float64(bendTime), maxBend))
	return even + time.Duration(c.bending)*min(scale(even, bend), behind.Abs()), changedPace
}

func (c *Leader) leads() bool  { return c.read && !c.Lost() }
func (c *Leader) fellBehind()  { c.leaps = true }
func (c *Leader) shared() bool { return c.Shared }

// A leader is a *Leader. As an interface, it keeps that code out of games that follow nothing.
type leader interface {
	// lead returns the game time to add for a frame that comes now, a gap after the last.
	lead(now, gap, game time.Duration) (advance time.Duration, kind pace)
	// fellBehind says that ticks which were due did not fit in the frame.
	fellBehind()
	shared() bool
	leads() bool
	Shows(at time.Duration) time.Duration
}

// A pace is how game time moves in one frame.
type pace uint8

const (
	ownPace     pace = iota // as if there were no leader
	evenPace                // at the leader's rate
	changedPace             // faster or slower than that
)

// Follow makes the loop follow a Leader, in place of any other, and reports whether it does. See [Leader.Shared].
func (l *Loop) Follow(c *Leader) bool {
	if l.leader != nil && l.leader.shared() && !c.Shared {
		return false
	}
	l.leader = c
	return true
}

// Unfollow gives the loop its own pace again, if it follows this Leader.
func (l *Loop) Unfollow(c *Leader) {
	if l.leader == leader(c) {
		l.leader = nil
	}
}

// GameTime is what the loop keeps level with a Leader: the time simulated, and what is pending, as of the latest frame.
func (l *Loop) GameTime() time.Duration { return l.simulated + l.steps.pending() }

// addLedTime adds the game time that a leader asks for, and reports false if none does.
func (l *Loop) addLedTime(now, gap, period time.Duration) (led bool) {
	if l.leader == nil {
		return false
	}
	advance, kind := l.leader.lead(now, gap, l.GameTime())
	if kind == ownPace {
		return false
	}
	if kind != evenPace {
		period = 0 // there is no pattern of ticks to keep
	}
	l.elapsed += advance
	// A slip of the pattern moves the picture by as much as the shift, so that is a hundredth of a frame.
	l.steps.add(advance, scale(period, float64(advance)/float64(max(gap, 1))), period/100)
	return true
}

func scale(d time.Duration, by float64) time.Duration { return time.Duration(float64(d) * by) }

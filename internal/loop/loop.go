// Package loop turns a browser's frame timestamps into updates and draws.
// It reads no clock: time is an argument, in whole nanoseconds.
//
//	draw := l.Advance(timestamp, func(t loop.Tick) bool {
//		world.Update(t.Seconds)
//		return true
//	})
//	if draw {
//		world.Draw(l.Alpha())
//	}
//
// Time passes through one small type after another: the display clock removes
// noise, the clamp bounds a stall, the cap picks the frames to draw, the stepper
// cuts game time into ticks, and the meter counts what came out.
// While nobody sees a loop, wakes can take the place of frames; see [Loop.Hide].
// Another clock can set the pace in place of the display's; see [Leader].
package loop

import (
	"math"
	"time"
)

// Config is how a Loop paces itself.
type Config struct {
	TickRate    float64       // fixed updates a second of game time
	Length      time.Duration // of each update in place of that, unless it is 0; for replaying a variable step
	Variable    bool          // one update a drawn frame, as long as the time that passed
	Interpolate bool          // draw between the last two ticks, and not the latest
	MaxFPS      float64       // most frames drawn a second; 0 for no cap
	Speed       float64       // game time per real time
	MaxDelta    time.Duration // most real time that one browser frame may add
}

func (c *Config) step() time.Duration {
	if c.Length > 0 {
		return c.Length
	}
	return interval(c.TickRate)
}

// DefaultConfig is 60 blended ticks a second, at full speed and uncapped.
func DefaultConfig() Config {
	return Config{TickRate: 60, Interpolate: true, Speed: 1, MaxDelta: 100 * time.Millisecond}
}

// A Tick is one update of the world.
type Tick struct {
	Number  int           // 1 for the first
	Length  time.Duration // game time that it simulates
	Seconds float64       // Length before rounding: exactly 1/TickRate for a fixed step
	End     time.Duration // game time simulated once it has run
}

// A Loop paces one game.
type Loop struct {
	config     Config
	display    displayClock
	limit      frameCap
	steps      stepper
	meter      meter
	background backgroundClock
	leader     leader // nil while the loop keeps its own pace

	clockSet bool // false until the first frame after a start

	frames, ticks               int
	elapsed, simulated, dropped time.Duration
}

// New returns a Loop at game time zero.
func New(c Config) *Loop {
	l := new(Loop)
	l.Configure(c)
	return l
}

// Fresh returns a new loop on the same display, whose rate it need not learn again.
func (l *Loop) Fresh(c Config) *Loop {
	fresh := New(c)
	fresh.display.rate = l.display.rate
	return fresh
}

// BeginAfter makes a fresh loop go on from a tick, as if it had skipped all up to that one.
func (l *Loop) BeginAfter(t Tick) {
	l.ticks, l.elapsed, l.simulated = t.Number, t.End, t.End
	l.steps.skip(t.Length)
}

// Configure changes the pacing from the next frame on, with no jump.
func (l *Loop) Configure(c Config) {
	l.config = c
	l.limit.interval = interval(c.MaxFPS)
	step := c.step()
	if c.Variable {
		step = 0
	}
	if l.elapsed == 0 {
		l.steps = newStepper(step) // nothing has moved yet, so nothing can jump
	} else {
		l.steps.resize(step)
	}
}

// Config returns the pacing.
func (l *Loop) Config() Config { return l.config }

// Pause makes the next frame only set the clock. Ticks still due lie after the
// pause, so their time leaves the account.
func (l *Loop) Pause() {
	l.clockSet = false
	l.elapsed -= l.shedBacklog()
	l.elapsed -= l.steps.shed()
	l.background = backgroundClock{}
}

// Advance takes one browser frame: it calls update for each tick that is due,
// and reports whether to draw. If update returns false, the frame's remaining
// ticks are dropped, or under a [Leader] left to later frames. It may call the Loop's other methods.
func (l *Loop) Advance(timestamp time.Duration, update func(Tick) bool) (draw bool) {
	gap := l.display.advance(timestamp)
	if !l.clockSet {
		l.clockSet = true
		l.limit.restart()
		l.frames++
		return true
	}

	fresh := l.background.uncounted(gap)
	sample, longest := Sample{Gap: gap}, l.config.MaxDelta
	led := l.addLedTime(l.display.now, fresh, l.display.steadyPeriod())
	if !led {
		// Clamp each browser frame and not each drawn one, or a low cap would slow the game.
		kept := l.gameTime(min(fresh, l.config.MaxDelta))
		sample.Dropped, longest = l.addTime(fresh, kept, l.gameTime(l.display.steadyPeriod())), Century
	}
	draw = l.limit.allow(gap, l.display.period(), l.display.steady())

	for l.clockSet && l.steps.due() && (draw || !l.config.Variable) {
		sample.Ticks++
		if !update(l.simulate(l.steps.take(longest))) {
			sample.Dropped += l.cutShort(led)
			break
		}
	}
	l.meter.frame(sample, draw)
	if draw {
		l.frames++
	}
	return draw
}

// cutShort gives up a frame's remaining ticks, and returns the time that is dropped. A leader will ask for them again.
func (l *Loop) cutShort(led bool) (dropped time.Duration) {
	shed := l.steps.shed()
	if led && l.leader != nil {
		l.elapsed -= shed
		l.leader.fellBehind()
		return 0
	}
	l.dropped += shed
	return shed
}

// addTime puts a gap of real time in the account, and gives the stepper the game time that is kept of it.
func (l *Loop) addTime(gap, kept, beat time.Duration) (dropped time.Duration) {
	if l.elapsed < Century { // a clock that keeps leaping must not overflow the account
		dropped = l.gameTime(gap) - kept
	}
	l.elapsed += kept + dropped
	l.dropped += dropped
	l.steps.add(kept, beat, maxShift)
	return dropped
}

// TimeAt returns the game time at a moment of the frames' clock, which may lie before or after the latest frame.
// Under a [Leader] it is what that showed, even if the loop was not level with it.
func (l *Loop) TimeAt(timestamp time.Duration) time.Duration {
	switch {
	case !l.clockSet:
		return l.GameTime()
	case l.leader != nil && l.leader.leads():
		return l.leader.Shows(timestamp)
	}
	return l.GameTime() + l.gameTime(timestamp-l.display.now)
}

// Step takes one tick of 1/TickRate, and counts one frame, while no frames come.
func (l *Loop) Step() Tick {
	l.frames++
	return l.Skip()
}

// Skip is Step for a tick that is not drawn.
func (l *Loop) Skip() Tick {
	length := l.config.step()
	l.elapsed += length
	l.steps.skip(length)
	return l.simulate(length)
}

// Alpha is how far the picture lies from the previous tick to the latest, in [0, 1).
// Without interpolation it is the largest value below 1, so that any blend gives the latest tick.
func (l *Loop) Alpha() float64 {
	switch {
	case l.ticks == 0:
		return 0
	case !l.config.Interpolate:
		return almostOne
	}
	return l.steps.alpha()
}

func (l *Loop) simulate(length time.Duration) Tick {
	l.ticks++
	l.simulated += length
	seconds := 1 / l.config.TickRate
	if l.config.Variable || l.config.Length > 0 {
		seconds = length.Seconds()
	}
	return Tick{Number: l.ticks, Length: length, Seconds: seconds, End: l.simulated}
}

func (l *Loop) gameTime(d time.Duration) time.Duration {
	return scale(d, l.config.Speed)
}

// interval is the time between events at a rate, or 0 for a rate of 0.
// It rounds up, so that 30 steps of 1/30 s reach a timer set for one second.
func interval(perSecond float64) time.Duration {
	if perSecond == 0 {
		return 0
	}
	return time.Duration(math.Ceil(float64(time.Second) / perSecond))
}

// divides reports whether long is a whole multiple of short, to within a share of itself.
func divides(short, long time.Duration, tolerance float64) bool {
	if short <= 0 {
		return false
	}
	ratio := float64(long) / float64(short)
	return math.Abs(ratio-math.Round(ratio)) <= ratio*tolerance
}

// Ms converts to the milliseconds that JavaScript counts in.
func Ms(d time.Duration) float64 {
	return float64(d) / float64(time.Millisecond)
}

// Century is longer than any game, and short enough to add or subtract without overflow.
const Century = 100 * 365 * 24 * time.Hour

// FromMs converts from the milliseconds that JavaScript counts in.
// Like a clock's hands it starts again after a Century, and what is not a number gives 0.
func FromMs(ms float64) time.Duration {
	if !(math.Abs(ms) < Ms(Century)) {
		ms = math.Mod(ms, Ms(Century))
	}
	if math.IsNaN(ms) {
		return 0
	}
	return time.Duration(math.Round(ms * float64(time.Millisecond)))
}

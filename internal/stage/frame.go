package stage

import (
	"time"

	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
	"github.com/frameloop/frameloop/internal/world"
)

const (
	// maxWork is the real time after which a frame gives up its remaining ticks, so
	// that the page stays responsive when the clamp alone would allow thousands.
	maxWork = 100 * time.Millisecond
	// workSlice is how long a seek or a wake works before it lets the page have a turn: under one refresh.
	workSlice = 12 * time.Millisecond
)

// IdleFrames takes the timestamps of frames from before the program ran, which show the display's rate.
func (s *Stage) IdleFrames(stamps []time.Duration) { s.loop.IdleFrames(stamps) }

// Frame takes one browser frame: input, then updates, then one draw.
func (s *Stage) Frame(timestamp time.Duration) {
	if s.pollsPads() {
		s.readPads(true)
	}
	if !s.turns.begin() {
		return
	}
	began := s.host.Now()
	if s.loop.InBackground() {
		s.comeBack(timestamp)
	}
	switch {
	case s.seeking(), s.loop.InBackground():
	case s.state == lifecycle.Running:
		s.stopwatch = stopwatch{running: true, lap: began}
		s.advance(timestamp, began+maxWork)
	case s.menuHasInput():
		s.played, s.dirty, s.menuHasRun = true, true, true
		s.tellOfPause() // the loop may have been paused before it ran
		s.send(world.Change{Kind: world.Menu, Input: s.deal()})
		if s.world.Input.Read.Messages { // a menu that takes none leaves them to the next tick
			s.inbox.Drop()
		}
	}
	s.turns.end()
	s.stopwatch.running = false
	if s.loop.Skipped() {
		s.loop.Worked(s.host.Now() - began)
	}
}

// advance runs the ticks that are due, until the host's clock reaches a deadline.
func (s *Stage) advance(timestamp, deadline time.Duration) {
	s.played = true
	current := s.loop // a restart replaces it
	draw := current.Advance(timestamp, func(t loop.Tick) bool { return s.tickWithin(t, current, deadline) })
	if draw && s.loop == current {
		s.dirty = true
	}
}

// tickWithin runs one of a loop's ticks and the commands that it gave, and reports whether another may follow.
func (s *Stage) tickWithin(t loop.Tick, of *loop.Loop, deadline time.Duration) (goOn bool) {
	s.tick(t)
	s.turns.catchUp()
	now := s.host.Now()
	s.stopwatch.add(&of.Work().Update, now)
	return s.loop == of && now < deadline
}

// A stopwatch splits the real time of a frame in which the loop runs.
type stopwatch struct {
	running bool
	lap     time.Duration // when the latest part ended
}

func (w *stopwatch) add(to *time.Duration, now time.Duration) {
	if w.running {
		*to, w.lap = *to+now-w.lap, now
	}
}

// spend reads the clock only if the stopwatch runs, as that is slow.
func (s *Stage) spend(on *time.Duration) {
	if s.stopwatch.running {
		s.stopwatch.add(on, s.host.Now())
	}
}

func (s *Stage) tick(t loop.Tick) {
	s.played, s.vitals.tick = true, t.Number
	c := world.Change{Kind: world.Tick, Tick: t, TickRate: tickRate(s.loop.Config()), Input: s.deal()}
	if s.past != nil {
		s.past.beforeTick(t)
	}
	if s.live() {
		if s.input.HasTimings() {
			c.Input.Timings = s.input.Timings(t.Length, t.End, s.loop.TimeAt(s.host.Now()))
		}
		s.giveDuePause()
		s.send(c)
		s.afterTick(t)
	} else {
		s.replay.tick(&c) // the live input goes nowhere
	}
	s.inbox.Drop()
}

func (s *Stage) afterTick(t loop.Tick) {
	if s.past != nil {
		s.past.afterTick(t)
	}
}

// giveDuePause lets a scene hear of a pause that it asked for when the loop could not pause:
// in a step of a stopped loop, or in the last tick of a replay that was taken over.
func (s *Stage) giveDuePause() {
	if s.world.PauseDue() {
		s.send(world.Change{Kind: world.Pause})
		s.send(world.Change{Kind: world.Resume})
	}
}

// tickRate is that of the loop's fixed step, or 0 if each tick has a length of its own.
func tickRate(c loop.Config) float64 {
	if c.Variable || c.Length > 0 {
		return 0
	}
	return c.TickRate
}

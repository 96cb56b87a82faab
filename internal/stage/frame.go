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
	case s.mode == seeking, s.loop.InBackground():
	case s.state == lifecycle.Running:
		s.advance(timestamp, began+maxWork)
	case s.menuHasInput():
		s.played, s.dirty, s.menuHasRun = true, true, true
		s.send(world.Change{Kind: world.Menu, Input: s.deal()})
		if s.world.Input.Read.Messages { // a menu that takes none leaves them to the next tick
			s.inbox.Drop()
		}
	}
	s.turns.end()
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
	return s.loop == of && s.host.Now() < deadline
}

func (s *Stage) tick(t loop.Tick) {
	s.played = true
	c := world.Change{Kind: world.Tick, Tick: t, TickRate: tickRate(s.loop.Config()), Input: s.deal()}
	if s.mode == live {
		s.send(c)
	} else {
		s.replayTick(&c) // the live input goes nowhere
	}
	s.inbox.Drop()
}

// tickRate is that of the loop's fixed step, or 0 if each tick has a length of its own.
func tickRate(c loop.Config) float64 {
	if c.Variable || c.Length > 0 {
		return 0
	}
	return c.TickRate
}

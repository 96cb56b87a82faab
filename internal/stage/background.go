package stage

import (
	"time"

	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

// Under when-hidden="run", a loop that nobody sees stays running. It goes by the host's
// wakes and not by frames, and nothing is drawn or heard until it is seen and has caught up.

// maxCatchUp is the real work after which a loop that is seen again gives up the ticks that
// still wait. Its picture stands still meanwhile, and a game that is too slow would never catch up.
const maxCatchUp = 2 * time.Second

// wakes is what a Stage keeps for a loop that runs in the background.
type wakes struct {
	waking     bool          // a wake's ticks are under way
	hasMessage bool          // one has come since the last wake
	catchUp    time.Duration // the work done since the loop was last out of sight
}

// followSight hands a running loop over to wakes as it goes out of sight.
func (s *Stage) followSight() {
	if s.state != lifecycle.Running || !s.cycle.OutOfSight() {
		return
	}
	s.catchUp = 0
	if !s.loop.InBackground() {
		s.loop.Hide(s.host.Now())
	}
}

// worksInSlices reports whether Wake has work to finish before the loop can go on.
func (s *Stage) worksInSlices() bool { return s.isOpening() || s.rebuilding() }

// Wake does one slice of the work that needs no frame: checking a recording, rebuilding a restored world, or the ticks
// that are due to a loop in the background. While more remains, the Needs say Hurry.
func (s *Stage) Wake() {
	if s.isOpening() && s.turns.begin() {
		s.openOn()
		s.turns.end()
		return
	}
	if s.rebuilding() {
		s.SeekOn()
		return
	}
	s.wakeFor(workSlice)
}

// wakeBeforeCommand keeps a pause or a new speed from reaching back to the last wake, which may be a minute ago.
// It does nothing amid slices or events, where commands could keep the page from ever having a turn.
func (s *Stage) wakeBeforeCommand() {
	if !s.loop.Behind() && !s.turns.delivering {
		s.wakeFor(maxWork)
	}
}

// wakeFor runs the ticks of a loop in the background, for at most a slice of real time.
func (s *Stage) wakeFor(slice time.Duration) {
	if s.loop.InBackground() && s.turns.begin() {
		s.runDue(s.host.Now(), slice)
		s.turns.end()
	}
}

// runDue runs the ticks that are due by now, for at most a slice of real time.
func (s *Stage) runDue(now, slice time.Duration) {
	s.input.ReleaseAll() // nobody plays a game that they cannot see
	s.input.Flush()

	s.played, s.dirty = true, true // the picture waits until the loop is seen or stops running
	s.waking, s.hasMessage = true, false
	current := s.loop // a restart replaces it
	began := s.host.Now()
	current.Wake(now, func(t loop.Tick) bool { return s.tickWithin(t, current, began+slice) })
	s.waking = false

	if !s.cycle.OutOfSight() {
		s.catchUp += s.host.Now() - began
	}
	if s.catchUp > maxCatchUp {
		current.GiveUp()
	}
}

// comeBack takes a frame for a loop that has run in the background, and hands it back to frames if it has caught up.
func (s *Stage) comeBack(timestamp time.Duration) {
	s.runDue(timestamp, workSlice)
	if s.loop.InBackground() && !s.cycle.OutOfSight() && !s.loop.Behind() {
		s.loop.Show(timestamp)
		s.flushInput(s.wantsPads())
	}
}

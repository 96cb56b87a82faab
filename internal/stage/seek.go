package stage

import (
	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

// Seek pauses, and aims for the world as it was after a tick. Call SeekOn until it has arrived.
// A run that is being recorded becomes a replay of itself. Seek reports false if there is neither.
func (s *Stage) Seek(tick int) (possible bool) {
	if s.live() && s.recorder == nil && !s.isOpening() {
		return false
	}
	s.turns.command(func() {
		switch {
		case !s.live():
			s.seekIn(s.replay.Replayer, tick)
		case s.recorder != nil:
			s.open(recording.Text(s.recorder.PrivateText()), func(r *recording.Replayer) { s.seekIn(r, tick) })
		}
	})
	return true
}

func (s *Stage) seeking() bool { return !s.live() && s.replay.seeks }

func (s *Stage) seekIn(r *recording.Replayer, tick int) {
	tick = min(tick, r.Ticks)
	s.pauseForSeek()
	if s.past != nil && s.past.rewind(r, tick) {
		return
	}
	if s.live() || tick < r.Tick || s.cycle.Failed || s.Restored() {
		s.beginReplay(&replay{Replayer: r}, whileSeeking)
	}
	s.aimFor(tick)
}

func (s *Stage) pauseForSeek() {
	if !s.cycle.Held() {
		s.cycle.Start()
		s.cycle.Pause(lifecycle.ByPage)
	}
}

func (s *Stage) aimFor(tick int) {
	s.replay.seeks, s.replay.seekTo, s.allowed = true, tick, whileSeeking
}

// Restored reports whether the world has come from a snapshot; see rewind.go.
func (s *Stage) Restored() bool { return !s.live() && s.replay.restored }

// rebuildFor replaces a restored world with one that is sure to be right, and gives a command once that is at the same tick.
func (s *Stage) rebuildFor(command func()) {
	s.past.rebuild()
	command()
}

func (s *Stage) rebuilding() bool { return s.seeking() && s.replay.rebuilds }

// RebuildsTo returns the tick of a restored world that is being replaced, and false if none is.
func (s *Stage) RebuildsTo() (tick int, rebuilding bool) {
	if !s.rebuilding() {
		return 0, false
	}
	return s.replay.seekTo, true
}

// SeekOn runs ticks for a moment, with no drawing and no sound, and reports whether the seek is over.
func (s *Stage) SeekOn() (over bool) {
	if s.isOpening() || !s.turns.begin() {
		return s.turns.closed
	}
	deadline := s.host.Now() + workSlice
	for s.onTheWay() && s.host.Now() < deadline {
		s.tick(s.loop.Skip())
		s.turns.catchUp()
	}
	s.turns.end()
	s.turns.do(func() { // in a turn of its own, so that the sounds of the last ticks have been dropped
		if s.seeking() && !s.onTheWay() && !s.replay.waiting {
			s.replay.seeks, s.replay.rebuilds, s.allowed, s.dirty = false, false, whileWatching, true
		}
	})
	return !s.seeking() && !s.isOpening() && s.state != lifecycle.Loading
}

func (s *Stage) onTheWay() bool {
	return s.seeking() && !s.isOpening() && !s.replay.waiting && s.world.Built() && s.replay.Tick < s.replay.seekTo
}

package stage

import (
	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

// Seek pauses, and aims for the world as it was after a tick. Call SeekOn until it has arrived.
// A run that is being recorded becomes a replay of itself. Seek reports false if there is neither.
func (s *Stage) Seek(tick int) (possible bool) {
	if s.mode == live && s.recorder == nil && s.opening == nil {
		return false
	}
	s.command(func() {
		switch {
		case s.mode != live:
			s.seekIn(s.replay.Replayer, tick)
		case s.recorder != nil:
			s.open(recording.Text(s.recorder.PrivateText()), func(r *recording.Replayer) { s.seekIn(r, tick) })
		}
	})
	return true
}

func (s *Stage) seekIn(r *recording.Replayer, tick int) {
	s.run.Start()
	s.run.Pause(lifecycle.ByPage)
	if r != s.replay.Replayer || tick < r.Tick || s.run.Failed {
		s.beginReplay(r, seeking)
	}
	s.mode, s.replay.seekTo = seeking, min(tick, r.Ticks)
}

// SeekOn runs ticks for a moment, with no drawing and no sound, and reports whether the seek is over.
func (s *Stage) SeekOn() (over bool) {
	if s.opening != nil || !s.turns.begin() {
		return s.turns.closed
	}
	deadline := s.host.Now() + workSlice
	for s.onTheWay() && s.host.Now() < deadline {
		s.tick(s.loop.Skip())
		s.turns.catchUp()
	}
	s.turns.end()
	s.turns.do(func() { // in a turn of its own, so that the sounds of the last ticks have been dropped
		if s.mode == seeking && !s.onTheWay() && !s.replay.waiting {
			s.mode, s.dirty = replaying, true
		}
	})
	return s.mode != seeking && s.opening == nil && s.state != lifecycle.Loading
}

func (s *Stage) onTheWay() bool {
	return s.mode == seeking && s.opening == nil && !s.replay.waiting && s.world.Built() && s.replay.Tick < s.replay.seekTo
}

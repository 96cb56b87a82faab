package stage

import (
	"strconv"

	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/world"
)

// RecordingFull begins the message of a recorder that has reached its limit.
const RecordingFull = "The recording is full, and ends here"

// Recording returns the run so far, and false if it is not recorded.
func (s *Stage) Recording() (text string, recorded bool) {
	if s.recorder == nil {
		return "", false
	}
	if s.turns.begin() { // it calls the scene's Values
		defer s.turns.end()
	}
	return s.recorder.Text(), true
}

// followRecord acts on a change of the option record. A recording must have the whole of a run, so it waits for a fresh scene.
func (s *Stage) followRecord(before bool) world.Impact {
	switch {
	case !s.options.Record:
		s.recorder = nil
	case !before && !s.played && s.world.Built():
		return world.Rebuild
	}
	return world.NoImpact
}

func (s *Stage) warnRecordingFull() {
	s.warn(BadRecording, RecordingFull+": it holds up to "+strconv.Itoa(recording.MaxBytes>>20)+" MB and "+
		strconv.Itoa(recording.MaxTicks)+" ticks. The game goes on. Stop and start it for a new recording.")
}

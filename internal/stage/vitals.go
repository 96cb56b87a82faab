package stage

import "github.com/frameloop/frameloop/internal/recording"

// Vitals are what the loader reads from the program's memory after the program has crashed.
// web/src/loader/remains.ts relies on the order of the fields.
type Vitals struct {
	tick     int // the latest that has begun
	recorded recording.Progress
}

// Vitals returns where they are kept. That never changes.
func (s *Stage) Vitals() *Vitals { return &s.vitals }

// noteProgress copies the recorder's state while that is whole.
func (s *Stage) noteProgress() {
	s.vitals.recorded = recording.Progress{}
	if s.recorder != nil {
		s.vitals.recorded = s.recorder.Progress
	}
}

package stage

import "github.com/frameloop/frameloop/internal/recording"

// Vitals are what the loader reads from the program's memory after the program has crashed.
// web/src/loader/remains.ts relies on the order of the fields.
type Vitals struct {
	tick     int                 // the latest that has begun
	recorded *recording.Progress // or nil
}

// Vitals returns where they are kept. That never changes.
func (s *Stage) Vitals() *Vitals { return &s.vitals }

package world

import "errors"

// A Saved is a saved value, or the lack of one.
type Saved struct {
	Text  string
	Found bool
}

// Saves are the saved values as one scene sees them: what it has been told, and then what it has written.
// What storage holds and which writes it refuses come from outside, so each arrives as a [Change].
type Saves struct {
	// Used has the key of each value that the scene has read or written, by its name.
	Used map[string]string

	values   map[string]Saved
	refusals map[int]string // the reason, by the number of the write
	writes   int
}

// Get returns a value.
func (s *Saves) Get(name string) Saved { return s.values[name] }

// NextWrite returns the number of the next call of Write, from 1.
func (s *Saves) NextWrite() int { return s.writes + 1 }

// Write changes a value. It returns the reason if storage has refused this write.
func (s *Saves) Write(name string, value Saved) error {
	s.values[name] = value
	s.writes++
	if reason, refused := s.refusals[s.writes]; refused {
		delete(s.refusals, s.writes)
		return errors.New(reason)
	}
	return nil
}

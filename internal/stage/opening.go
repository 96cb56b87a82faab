package stage

import "github.com/frameloop/frameloop/internal/recording"

// An opening is a recording that is being checked. If that takes more than one slice of work, it goes on
// at the host's wakes. The Stage is loading meanwhile, and holds on to its scene in case the check fails.
type opening struct {
	*recording.Opener
	play func(*recording.Replayer)
}

func (s *Stage) isOpening() bool { return s.opening != nil }

// open checks a recording, and calls play, now or later, if it can be played.
func (s *Stage) open(source recording.Source, play func(*recording.Replayer)) {
	s.opening = &opening{Opener: recording.NewOpener(source), play: play}
	s.openOn()
	if s.isOpening() {
		s.cycle.Loaded = false
	}
}

// openOn does one slice of the work.
func (s *Stage) openOn() {
	o, deadline := s.opening, s.host.Now()+workSlice
	r, err := o.Step()
	for r == nil && err == nil {
		if s.host.Now() >= deadline {
			return
		}
		r, err = o.Step()
	}
	s.opening = nil
	cause := ""
	if err == nil {
		err, cause = s.findScene(r), SceneMissing
	}
	if err == nil {
		o.play(r)
		return
	}
	s.turns.post(Error{Code: BadRecording, Message: err.Error(), Cause: cause})
	if !s.world.Built() && !s.cycle.Failed { // it was prepared for this recording
		s.build()
	}
}

func (s *Stage) findScene(r *recording.Replayer) error {
	if _, _, fault := s.catalog.find(r.Scene); fault != "" {
		return &recording.LineError{Line: r.SceneLine, Cause: fault}
	}
	return nil
}

package stage

import (
	"slices"
	"strconv"

	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/world"
)

func (s *Stage) beginRecording(scene string) {
	s.recorder = recording.NewRecorder(scene, s.world)
	s.vitals.recorded = s.recorder.Progress()
	for _, secret := range s.secrets {
		secret.hide(s.recorder, secret.text)
	}
}

// Recording returns the run so far, and false if it is not recorded.
func (s *Stage) Recording() (text string, recorded bool) {
	return s.recordingAs((*recording.Recorder).Text)
}

// PrivateRecording is Recording with its secrets. It is for the place that "frameloop serve" keeps.
func (s *Stage) PrivateRecording() (text string, recorded bool) {
	return s.recordingAs((*recording.Recorder).PrivateText)
}

func (s *Stage) recordingAs(textOf func(*recording.Recorder) string) (text string, recorded bool) {
	if s.recorder == nil {
		return "", false
	}
	if s.turns.begin() { // it calls the scene's Values
		defer s.turns.end()
	}
	if text = textOf(s.recorder); s.Restored() {
		text = s.past.cut(text)
	}
	return text, true
}

// A secret is a text that a live scene has kept out of recordings.
type secret struct {
	text string
	hide func(*recording.Recorder, string) // as a field, it is linked only into games that have secrets
}

// Secret keeps a text out of the recording of this run and, if it is live, of later ones.
func (e Env) Secret(text string) {
	s := e.stage
	if s.recorder != nil {
		s.recorder.Hide(text)
	}
	if s.live() && text != "" && !slices.Contains(s.Secrets(), text) {
		s.secrets = append(s.secrets, secret{text, (*recording.Recorder).Hide})
	}
}

// Secrets returns the texts that live scenes have kept out of recordings.
func (s *Stage) Secrets() (texts []string) {
	for _, secret := range s.secrets {
		texts = append(texts, secret.text)
	}
	return texts
}

// followRecord acts on a change of the option record. A recording must have the whole of a run, so it waits for a fresh scene.
func (s *Stage) followRecord(before bool) world.Impact {
	switch {
	case !s.options.Record:
		s.recorder, s.vitals.recorded = nil, nil
	case !before && !s.played && s.world.Built():
		return world.Rebuild
	}
	return world.NoImpact
}

func (s *Stage) warnRecordingFull() {
	message := "The recording is full, and ends here: it holds up to " + strconv.Itoa(recording.MaxBytes>>20) + " MB and " +
		strconv.Itoa(recording.MaxTicks) + " ticks. The game goes on. Stop and start it for a new recording."
	s.turns.post(Error{Code: BadRecording, Message: message, Cause: RecordingFull})
}

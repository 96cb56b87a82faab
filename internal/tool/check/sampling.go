package check

import "github.com/frameloop/frameloop/internal/tool/check/capture"

const (
	// interruptedSeconds is the length of a trial with an interruption.
	interruptedSeconds = 1.25
	// sparseShotsPerSecond are enough for a trial that is never the reference of a comparison.
	sparseShotsPerSecond = 30
	// otherHz is the rate of a trial that shows, frame for frame, what does not follow the time.
	otherHz = 90
)

// usual is the scenario that the others are compared with.
var usual = capture.Scenario{Hz: capture.UsualHz}

// sample runs a scenario for as long, and with as many pictures, as the checks need.
func (c *checker) sample(s capture.Scenario) (*capture.Samples, error) {
	seconds := max(capture.SettleSeconds+float64(c.Length), interruptedSeconds)
	shotsPerSecond := 0.0
	if c.Probe == "" || c.ReportFile != "" {
		seconds, shotsPerSecond = max(seconds, capture.LeastFilmSeconds), sparseShotsPerSecond
		neverReference := s == restarted || s.Away >= middleAway
		if !neverReference && (s.Hz == capture.UsualHz || s.Hz == c.referenceHz() || s.Hz == otherHz) {
			shotsPerSecond = s.Hz
		}
	}
	if s.Interruption != capture.Uninterrupted {
		seconds = interruptedSeconds
	}
	return c.page.Sample(c.start, s, seconds, shotsPerSecond)
}

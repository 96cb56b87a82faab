package capture

import (
	"encoding/json"
	"math"

	"github.com/frameloop/frameloop/internal/tool/check/film"
)

// Pictures need this long to be compared, and more would only fill memory.
const (
	LeastFilmSeconds = 2.25
	mostFilmSeconds  = 4
)

// Samples are what a trial showed before its first frame, and after each.
type Samples struct {
	film.Film
	Values []float64 // of the probe
	Chains []int     // the frame requests and intervals that were waiting
}

// Seconds returns how long the trial was sampled.
func (s *Samples) Seconds() float64 { return float64(len(s.Values)-1) / s.Hz }

// A sample is the Sample of driver/main.ts.
type sample struct {
	Value   float64
	Chains  int
	Picture *[]byte // what has changed, or nil if none was taken
}

// A sampler gives a tab frames, and samples it after each.
type sampler struct {
	*Samples
	tab            tab
	probe          probe
	shotsPerSecond float64 // 0 for no pictures
	latest         *film.Picture
	actions        []action // still to come, in order
}

// An action is something that is done to the page at a time.
type action struct {
	seconds float64
	do      func() error
}

// newSampler takes the first sample.
func newSampler(t tab, p probe, hz, shotsPerSecond float64) (*sampler, error) {
	s := &sampler{Samples: &Samples{Film: film.Film{Hz: hz}}, tab: t, probe: p, shotsPerSecond: shotsPerSecond, latest: new(film.Picture)}
	var first sample
	if err := t.evalf(&first, "frameloopCheck.sample(%t)", shotsPerSecond > 0); err != nil {
		return nil, p.explain(err)
	}
	return s, s.add(first)
}

// advanceTo gives frames up to a time, and does the actions that are due before it.
func (s *sampler) advanceTo(seconds float64) error {
	for ; len(s.actions) > 0 && s.actions[0].seconds < seconds; s.actions = s.actions[1:] {
		if err := s.sampleTo(s.actions[0].seconds); err != nil {
			return err
		}
		if err := s.actions[0].do(); err != nil {
			return err
		}
	}
	return s.sampleTo(seconds)
}

func (s *sampler) sampleTo(seconds float64) error {
	const mostAtOnce = 1000
	for last := int(math.Round(seconds * s.Hz)); len(s.Values) <= last; {
		var withPictures []bool
		for frame := len(s.Values); frame <= last && len(withPictures) < mostAtOnce; frame++ {
			withPictures = append(withPictures, s.wantsPicture(frame))
		}
		list, _ := json.Marshal(withPictures)
		var samples []sample
		if err := s.tab.evalf(&samples, "frameloopCheck.sampleFrames(%v, %s)", s.Hz, list); err != nil {
			return s.probe.explain(err)
		}
		for _, next := range samples {
			if err := s.add(next); err != nil {
				return err
			}
		}
	}
	return nil
}

// wantsPicture reports whether to take a picture after a frame.
func (s *sampler) wantsPicture(frame int) bool {
	dueBy := func(frame int) int { return int(min(float64(frame), mostFilmSeconds*s.Hz) * s.shotsPerSecond / s.Hz) }
	// On a fast display, a game that moves per frame soon gets past the reference's end. So it gets extra pictures until then.
	const stride = 4
	extra := s.Hz > UsualHz && frame <= LeastFilmSeconds*UsualHz && frame%stride == 0 && dueBy(frame) == dueBy(frame-stride)
	return s.shotsPerSecond > 0 && (extra || dueBy(frame) > dueBy(frame-1))
}

func (s *sampler) add(next sample) error {
	seconds := float64(len(s.Values)) / s.Hz
	s.Values = append(s.Values, next.Value)
	s.Chains = append(s.Chains, next.Chains)
	if next.Picture == nil {
		return nil
	}
	picture, err := s.latest.Changed(*next.Picture)
	s.latest = picture
	s.Shots = append(s.Shots, film.Shot{Seconds: seconds, Picture: picture})
	return err
}

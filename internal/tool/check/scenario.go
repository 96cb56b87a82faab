package check

import (
	"fmt"
	"time"
)

const (
	// settleSeconds pass before an interruption, or a probe's measurement, so that a fault
	// of the first frames is not blamed on another check.
	settleSeconds = 0.25
	// Some engines distrust the clock for their first couple of hundred frames.
	warmUpFrames = 200
	// restarts is how often the game is restarted.
	restarts = 2

	// Pictures need this long to tell, and more would only fill memory.
	leastFilmSeconds, mostFilmSeconds = 2.25, 4
	// interruptedSeconds is the length of a take with an interruption.
	interruptedSeconds = 1.25
	// sparseShots a second are enough of a take that is only compared with a reference.
	sparseShots = 30
)

// A take says what happens in one load of the page. Its time counts from when the game has been entered and restarted.
type take struct {
	hz           float64
	warmedUp     bool // it has warmUpFrames at the usual rate before it is entered
	otherChance  bool // its random numbers change, once the world has been made
	restarts     int
	interruption *interruption // or nil
	away         time.Duration // how long that lasts
}

// usual is the take that the others are compared with.
var usual = take{hz: usualHz}

// shoot loads the page, and returns what a take shows.
func (c *checker) shoot(k take) (r *recording, err error) {
	seconds := max(settleSeconds+float64(c.Length), interruptedSeconds)
	shotsPerSecond := 0.0
	if c.Probe == "" || c.ReportFile != "" {
		seconds, shotsPerSecond = max(seconds, leastFilmSeconds), sparseShots
		onlyCompared := k == restarted || k.away == awayFor
		if !onlyCompared && (k.hz == usualHz || k.hz == c.referenceHz()) {
			shotsPerSecond = k.hz
		}
	}
	if k.interruption != nil {
		seconds = interruptedSeconds
	}
	err = c.perform(k, shotsPerSecond, false, func(p *performance) error {
		r = p.recording
		return p.playTo(seconds)
	})
	return r, err
}

// A performance is a take under way.
type performance struct {
	*camera
	cues []cue // still to come
}

// A cue is something that is done to the page at a time.
type cue struct {
	seconds float64
	act     func() error
}

// perform loads the page, brings it to the take's time 0, and calls use.
func (c *checker) perform(k take, shotsPerSecond float64, digits bool, use func(*performance) error) error {
	var loadTime time.Duration
	if k.interruption == slowLoad {
		loadTime = k.away
	}
	return c.visit(c.onTheClock(loadTime, digits), func(t tab) error {
		if err := t.prepare(k); err != nil {
			return err
		}
		camera, err := t.newCamera(k.hz, shotsPerSecond)
		if err != nil {
			return err
		}
		return use(&performance{camera, t.cuesOf(k)})
	})
}

func (t tab) prepare(k take) error {
	if k.warmedUp {
		if err := t.pass(warmUpFrames); err != nil {
			return err
		}
	}
	if err := t.enter(t.entrance); err != nil {
		return err
	}
	if err := t.awaitMotion(k.hz, true); err != nil {
		return err
	}
	// A take with fewer restarts leaves out the first ones, so that as much time has passed.
	for left := restarts; left > 0 && k.restarts > 0; left-- {
		if err := t.pass(settleSeconds * usualHz); err != nil {
			return err
		}
		if left <= k.restarts {
			if err := t.restart(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t tab) cuesOf(k take) (cues []cue) {
	const worldMadeSeconds = 0.15
	if k.otherChance {
		cues = append(cues, cue{worldMadeSeconds, func() error { return t.ask(nil, "frameloopCheck.reseed(2)") }})
	}
	if i := k.interruption; i != nil && i.happen != nil {
		cues = append(cues, cue{i.atSeconds, func() error { return i.happen(t, k.away) }})
	}
	return cues
}

// playTo gives frames up to a time, and acts on the cues before it.
func (p *performance) playTo(seconds float64) error {
	for ; len(p.cues) > 0 && p.cues[0].seconds < seconds; p.cues = p.cues[1:] {
		if err := p.rollTo(p.cues[0].seconds); err != nil {
			return err
		}
		if err := p.cues[0].act(); err != nil {
			return err
		}
	}
	return p.rollTo(seconds)
}

func (k take) String() string {
	switch {
	case k.interruption != nil:
		return "After " + k.interruption.describe(k.away)
	case k.restarts > 0:
		return fmt.Sprintf("After restart %d", k.restarts)
	}
	return fmt.Sprintf("%v Hz", k.hz)
}

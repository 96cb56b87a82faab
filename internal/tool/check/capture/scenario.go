package capture

import (
	"errors"
	"fmt"
	"time"
)

const (
	// SettleSeconds pass before an interruption, a restart or a probe's measurement, so that a fault
	// of the first frames does not fail another check.
	SettleSeconds = 0.25
	// WarmUpFrames outlast the first frames, in which some engines ignore the clock.
	WarmUpFrames = 200
	// settleFrames outlast an intro.
	settleFrames = 2 * UsualHz
	// MostRestarts is how often a scenario may restart the game.
	MostRestarts = 2
)

// A Scenario says what happens in one trial. Its time counts from when the game has been started and restarted.
type Scenario struct {
	Hz           float64
	WarmedUp     bool // it has WarmUpFrames at the usual rate before the start steps
	Settled      bool // it has settleFrames after them
	Steered      bool // the keys of [Start.Steering] go down at time 0
	Reseeded     bool // its random numbers change, once the world has been made
	Restarts     int
	Interruption Interruption
	Away         time.Duration // how long that lasts
}

func (s Scenario) String() string {
	switch {
	case s.Interruption != Uninterrupted:
		return "After " + s.Interruption.Describe(s.Away)
	case s.Restarts > 0:
		return fmt.Sprintf("After restart %d", s.Restarts)
	}
	return fmt.Sprintf("%v Hz", s.Hz)
}

// An Interruption is time that passes for the page with no frames.
type Interruption int

// The interruptions.
const (
	Uninterrupted Interruption = iota
	SlowLoad                   // the time passes before the page's scripts run
	Gap                        // frames and timers stop, with no event
	Hidden                     // the tab is really hidden, and shown again
)

// AtSeconds returns when in a trial the interruption happens.
func (i Interruption) AtSeconds() float64 {
	if i == SlowLoad {
		return 0
	}
	return SettleSeconds
}

// Describe returns words that can follow "after".
func (i Interruption) Describe(away time.Duration) string {
	what := [...]string{SlowLoad: "a load of", Gap: "no frames for", Hidden: "being hidden for"}[i]
	return fmt.Sprintf("%s %.0f s", what, away.Seconds())
}

// Sample runs a scenario for some seconds. With a shotsPerSecond of 0 it takes no pictures.
func (p *Page) Sample(start Start, s Scenario, seconds, shotsPerSecond float64) (samples *Samples, err error) {
	err = p.runScenario(start, s, shotsPerSecond, false, func(trial *sampler) error {
		samples = trial.Samples
		return trial.advanceTo(seconds)
	})
	return samples, err
}

// runScenario loads the page, brings it to the scenario's time 0, and calls use.
func (p *Page) runScenario(start Start, s Scenario, shotsPerSecond float64, showDigits bool, use func(*sampler) error) error {
	var loadTime time.Duration
	if s.Interruption == SlowLoad {
		loadTime = s.Away
	}
	return p.load(p.withClock(loadTime, showDigits), func(t tab) error {
		if err := p.reachTimeZero(t, start, s); err != nil {
			return err
		}
		trial, err := newSampler(t, p.probe(), s.Hz, shotsPerSecond)
		if err != nil {
			return err
		}
		trial.actions = s.actions(t)
		return use(trial)
	})
}

func (p *Page) reachTimeZero(t tab, start Start, s Scenario) error {
	if s.WarmedUp {
		if err := t.giveFrames(WarmUpFrames); err != nil {
			return err
		}
	}
	if s.Settled {
		start.leadFrames += settleFrames
	}
	if err := start.apply(t); err != nil {
		return err
	}
	if s.Steered {
		if err := start.Steering[0].do(t); err != nil {
			return err
		}
	}
	if err := p.probe().install(t, s.Hz, true); err != nil {
		return err
	}
	// A scenario with fewer restarts leaves out the first ones, so that as much time has passed.
	for left := MostRestarts; left > 0 && s.Restarts > 0; left-- {
		if err := t.giveFrames(SettleSeconds * UsualHz); err != nil {
			return err
		}
		if left <= s.Restarts {
			if err := t.restart(p.restartScript()); err != nil {
				return err
			}
		}
	}
	return nil
}

// actions returns what is done to the tab after time 0.
func (s Scenario) actions(t tab) (actions []action) {
	const worldMadeSeconds = 0.15
	if s.Reseeded {
		actions = append(actions, action{worldMadeSeconds, func() error { return t.evalf(nil, "frameloopCheck.reseed(2)") }})
	}
	switch i := s.Interruption; i {
	case Gap:
		actions = append(actions, action{i.AtSeconds(), func() error { return t.freeze(s.Away) }})
	case Hidden:
		actions = append(actions, action{i.AtSeconds(), func() error { return t.hide(s.Away) }})
	}
	return actions
}

func (t tab) restart(script string) error {
	if err := t.evalf(nil, "frameloopCheck.reseed(1)"); err != nil {
		return err
	}
	if err := t.runScript("--restart", script, 0); err != nil {
		return err
	}
	return t.awaitLoaded()
}

func (t tab) freeze(away time.Duration) error {
	return t.evalf(nil, "frameloopClock.freeze(%d)", away.Milliseconds())
}

func (t tab) hide(away time.Duration) error {
	var running bool
	err := errors.Join(
		t.SetHidden(true),
		t.evalf(&running, `frameloopCheck.loop?.state === "running"`),
		// Timers get a moment to act on the event, and then stop, as in a tab that the browser has frozen.
		t.evalf(nil, "frameloopClock.wait(10).then(() => frameloopClock.freeze(%d))", away.Milliseconds()),
		t.SetHidden(false),
	)
	t.loop.runsHidden.Store(running)
	return err
}

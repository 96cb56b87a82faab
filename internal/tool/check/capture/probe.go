package capture

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/tool/chrome"
)

// A probe is the number that is read after each frame.
type probe struct {
	expression string // empty for a Frameloop's own clock
	waitLimit  time.Duration
}

func (p *Page) probe() probe { return probe{p.config.Probe, p.config.WaitLimit} }

// A probeError says that the user's probe is of no use, so far.
type probeError struct{ error }

func (e probeError) Unwrap() error { return e.error }

// A StillProbeError says that the user's probe is a number, but never changes.
type StillProbeError struct{ error }

// explain turns a script's error into one that says what the probe threw, or what it was in place of a number.
func (p probe) explain(err error) error {
	thrown, ok := errors.AsType[*chrome.ScriptError](err)
	if !ok || p.expression == "" {
		return err
	}
	what := firstLine(thrown.Description)
	if !strings.HasPrefix(what, "is ") {
		what = "throws " + what
	}
	return probeError{fmt.Errorf("the probe %q %s; give an expression for a number that the page's top level can see", p.expression, what)}
}

// install sets the probe in a tab. For the user's own it then gives frames until that moves.
// With inRealTime they come no faster than real ones, as the page may be waiting for something.
func (p probe) install(t tab, hz float64, inRealTime bool) error {
	if p.expression == "" {
		return t.evalf(nil, "void (frameloopCheck.probe = () => frameloopCheck.loop?.stats.simulatedMs ?? 0)")
	}
	if err := t.evalf(nil, "void (frameloopCheck.probe = () => (\n%s\n))", p.expression); err != nil {
		return errors.New(p.explain(err).Error()) // not a probeError, as no other start would mend its syntax
	}
	var realLimit time.Duration
	if inRealTime {
		realLimit = p.waitLimit
	}
	if timeout := t.watchdog.timeout; timeout > 0 {
		realLimit = min(realLimit, timeout.Duration()/2)
	}
	period, began := time.Duration(float64(time.Second)/hz), time.Now()
	for waited := time.Duration(0); ; waited += period {
		asked := time.Now()
		problem, err := p.tryFrame(t, hz)
		if time.Since(asked) > time.Second || problem == nil && err == nil {
			t.watchdog.setReason(nil) // if the page hangs, the probe is not the reason
		}
		if problem == nil || err != nil {
			return err
		}
		t.watchdog.setReason(problem)
		if time.Since(began) < realLimit {
			time.Sleep(period)
		} else if waited > p.waitLimit {
			return probeError{t.withFaults(problem)}
		}
	}
}

// tryFrame gives one frame. The problem says why the probe did not move in it.
func (p probe) tryFrame(t tab, hz float64) (problem, err error) {
	trial, err := newSampler(t, p, hz, 0)
	if err == nil {
		err = trial.advanceTo(1 / hz)
	}
	if _, badProbe := errors.AsType[probeError](err); badProbe {
		return err, t.evalf(nil, "frameloopCheck.giveFrames(%v, 1)", hz) // it may be defined later
	}
	if err != nil || trial.Values[0] != trial.Values[1] {
		return nil, err
	}
	return StillProbeError{fmt.Errorf("the probe %q never moves; give one that advances with time, and start the game with --press, --click or --setup", p.expression)}, nil
}

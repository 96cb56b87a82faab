package capture

import (
	"errors"
	"fmt"
	"regexp"
	"sync/atomic"
	"time"

	"github.com/frameloop/frameloop/internal/tool/chrome"
)

// UsualHz is the refresh rate wherever the rate is not what is being checked.
const UsualHz = 60

// A tab is one load of the page.
type tab struct {
	*chrome.Page
	watchdog  *Watchdog
	loop      *loopFacts    // shared by all tabs
	loadLimit time.Duration // the real time to wait for files, and for a Frameloop to be mounted
}

// loopFacts are what is known of the page's first Frameloop.
type loopFacts struct {
	found      atomic.Bool
	unused     atomic.Bool // the page has the loader, and a tab has waited in vain for a loop
	runsHidden atomic.Bool
}

// open goes to an address, and waits for it to load.
func (t tab) open(address string) error {
	if err := t.Navigate(address); err != nil {
		return fmt.Errorf("could not open %s (%w); check the address, and that its server is running", address, err)
	}
	var status int
	if err := t.evalf(&status, `performance.getEntriesByType("navigation")[0]?.responseStatus ?? 0`); err != nil {
		return err
	}
	if status >= 400 {
		return fmt.Errorf("the server answered %d for %s; check the address", status, address)
	}
	return t.awaitLoaded()
}

// navigated matches what Chrome answers if the document that it was asked about has gone.
var navigated = regexp.MustCompile(`target navigated|context was destroyed|Cannot find context`)

// Eval is the page's, with a plain error if the document has gone.
func (t tab) Eval(expression string, result any) error {
	err := t.Page.Eval(expression, result)
	if err != nil && navigated.MatchString(err.Error()) && t.Context.Err() == nil {
		return errors.New("the page reloads itself, or goes to another address, while it is checked; check the address where it stays")
	}
	return err
}

// evalf formats and evaluates an expression. An answer counts as progress.
func (t tab) evalf(result any, format string, args ...any) error {
	err := t.Eval(fmt.Sprintf(format, args...), result)
	if err == nil {
		t.watchdog.advanced()
	}
	return err
}

// giveFrames gives frames at the usual rate.
func (t tab) giveFrames(frames int) error {
	for frames > 0 {
		var given int
		if err := t.evalf(&given, "frameloopCheck.giveFrames(%d, %d)", UsualHz, frames); err != nil {
			return err
		}
		frames -= given
	}
	return nil
}

// awaitLoaded waits until the page has loaded what it has asked for, and its Frameloop runs if it has one.
// As a rule, no time passes for the page.
func (t tab) awaitLoaded() error {
	for began := time.Now(); time.Since(began) < t.loadLimit; {
		before, _ := t.Requests()
		var complete bool
		err := t.evalf(&complete, "frameloopCheck.idle()")
		if t.Context.Err() != nil {
			return err
		}
		// Any other error is from a navigation, which ends the document that was asked.
		if begun, open := t.Requests(); err == nil && complete && begun == before && open == 0 {
			break
		}
	}
	if err := t.awaitLoop(); err != nil {
		return err
	}
	return t.evalf(nil, "frameloopCheck.accept()")
}

// awaitLoop uses Eval and not evalf, as waiting is not progress.
func (t tab) awaitLoop() (err error) {
	for began := time.Now(); err == nil; time.Sleep(10 * time.Millisecond) {
		var state string
		if err := t.Eval("frameloopCheck.startLoop()", &state); err != nil {
			return err
		}
		switch state {
		case "failed":
			return fmt.Errorf("the page's loop failed: %s", Faults(t.Faults()).Summary())
		case "loading":
			t.watchdog.setReason(errors.New("the page's loop was still loading when the time ran out; allow more with --timeout"))
		case "suspended":
			t.watchdog.setReason(errors.New("the page's first loop is never in view or never has the keys, so it never runs; show it"))
			err = t.Eval("frameloopCheck.focus()", nil)
		case "expected":
			// The loader is there, and nothing uses it yet. Only the first tab has to find out whether anything will.
			if t.loop.unused.Load() || time.Since(began) > t.loadLimit {
				t.loop.unused.Store(true)
				return nil
			}
			err = t.Eval(fmt.Sprintf("frameloopCheck.giveFrames(%d, 1)", UsualHz), nil) // a timer may mount it
		default:
			t.loop.found.CompareAndSwap(false, state != "none")
			t.watchdog.setReason(nil)
			return nil
		}
	}
	return err
}

// withFaults adds the page's own errors, which are often the cause.
func (t tab) withFaults(err error) error {
	if faults := Faults(t.Faults()); len(faults) > 0 {
		return fmt.Errorf("%w. The page also had %s", err, faults.Summary())
	}
	return err
}

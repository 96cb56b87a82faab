// Package capture loads a page in Chrome, and samples what it does. Package check judges the samples.
//
// A trial is one load of the page in a tab of its own, on an injected clock that its frames, timers, animations
// and Date all follow. A [Start] gets the trial into the game, and a [Scenario] says what then happens to it.
// The scripts in driver/ are this package's half inside the page.
package capture

import (
	"embed"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/frameloop/frameloop/internal/tool/chrome"
)

//go:embed driver/*.ts
var driverFiles embed.FS

var driverScript = sync.OnceValues(func() (string, error) { return chrome.Bundle(driverFiles, "driver/main") })

// A Config is what the user has said of a page.
type Config struct {
	Probe     string        // a JavaScript expression for a number; empty for a Frameloop's own clock
	Restart   string        // JavaScript; empty for a Frameloop's own
	WaitLimit time.Duration // for the probe to begin moving, in both the page's time and real time. Loading gets half
}

// A Page is the page that is being checked. Several goroutines may run it at once.
type Page struct {
	browser  *chrome.Browser
	target   *Target
	watchdog *Watchdog
	config   Config
	date     time.Time // as each trial begins

	// Any trial may add to these.
	loop    loopFacts
	reloads atomic.Bool
	mu      sync.Mutex // guards faults
	faults  Faults
}

// NewPage loads nothing yet. Each trial tells the watchdog of its progress.
func NewPage(browser *chrome.Browser, target *Target, watchdog *Watchdog, config Config) *Page {
	return &Page{browser: browser, target: target, watchdog: watchdog, config: config, date: time.Now()}
}

// HasFrameloop reports whether a trial so far has found a Frameloop.
func (p *Page) HasFrameloop() bool { return p.loop.found.Load() }

// RunsHidden reports whether that Frameloop kept running in the latest trial that was [Hidden].
func (p *Page) RunsHidden() bool { return p.loop.runsHidden.Load() }

// Reloads reports whether the page has tried to reload itself in a trial, which was refused.
func (p *Page) Reloads() bool { return p.reloads.Load() }

// Faults returns what the page has thrown or logged in the trials, which must be over.
func (p *Page) Faults() Faults { return p.faults }

// CanRestart reports whether there is a known way to restart the game.
func (p *Page) CanRestart() bool { return p.restartScript() != "" }

func (p *Page) restartScript() string {
	if p.config.Restart == "" && p.HasFrameloop() {
		return "frameloopCheck.restartLoop()"
	}
	return p.config.Restart
}

// load opens the page in a new tab, after prepare has added its scripts, and calls use.
func (p *Page) load(prepare func(*chrome.Page) error, use func(tab) error) error {
	driver, err := driverScript()
	if err != nil {
		return err
	}
	blank, err := p.browser.NewPage()
	if err != nil {
		return err
	}
	defer blank.Close()
	p.watchdog.advanced()
	if err := errors.Join(blank.AddScript(driver), prepare(blank)); err != nil {
		return err
	}
	t := tab{Page: blank, watchdog: p.watchdog, loop: &p.loop, loadLimit: p.config.WaitLimit / 2}
	if err := t.open(p.target.address); err != nil {
		return err
	}
	var reloads bool
	if err = use(t); err == nil && t.Eval("frameloopCheck.triedToReload()", &reloads) == nil && reloads {
		p.reloads.Store(true)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.faults = append(p.faults, t.Faults()...)
	return err
}

// withClock prepares a tab to run on the injected clock, as if loading had taken some time.
func (p *Page) withClock(loadTime time.Duration, showDigits bool) func(*chrome.Page) error {
	// Date is the same after a slow load, as a game may make its world from it.
	script := fmt.Sprintf("frameloopClock.freeze(%d); frameloopClock.setDate(%d);", loadTime.Milliseconds(), p.date.UnixMilli())
	if !showDigits {
		script += "frameloopCheck.hideDigits();"
	}
	return func(blank *chrome.Page) error {
		return errors.Join(blank.InjectClock(), blank.FreezeAnimations(), blank.AddScript("if (window === top) {"+script+"}"))
	}
}

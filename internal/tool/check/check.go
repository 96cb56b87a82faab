// Package check tests the frame timing of any page, in headless Chrome.
//
// Package capture runs the page many times on an injected clock, so a result does not depend on the machine.
// This package chooses the scenarios and compares their trials: by their pictures, with package film, or by a
// number that the user names, the probe. Package report prints the results.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/tool/check/capture"
	"github.com/frameloop/frameloop/internal/tool/check/report"
)

// A checker makes the checks of one page.
type checker struct {
	Options
	watchdog *capture.Watchdog
	target   *capture.Target
	page     *capture.Page
	start    capture.Start
	runner   *runner
}

// Run checks a URL or a file. An error means that it could not, and the report then holds that.
// It holds the checks too only if they were all made, and the error is about Strict or ReportFile.
func Run(ctx context.Context, target string, o Options, progress func(doing string)) (report.Report, error) {
	defer progress("")
	watched, watchdog := capture.Watch(ctx, o.Timeout, progress)
	defer watchdog.Stop()

	c := &checker{Options: o, watchdog: watchdog}
	r, err := c.run(watched, target)
	if err == nil {
		return r, nil
	}
	if ctx.Err() != nil {
		err = errors.New("interrupted")
	} else if watched.Err() != nil {
		err = watchdog.Explain()
	}
	if r.Observed == nil {
		r = report.Report{Target: target, Checks: []report.Result{}}
		err = fmt.Errorf("%w%s", err, c.target.Advice())
	}
	r.Error = err.Error()
	return r, err
}

func (c *checker) run(ctx context.Context, target string) (r report.Report, err error) {
	if c.target, err = capture.Locate(ctx, target, c.Root); err != nil {
		return r, err
	}
	if c.ReportFile != "" {
		if err := report.CheckFile(c.ReportFile); err != nil {
			return r, err
		}
	}
	c.watchdog.Begin("starting Chrome")
	browser, err := c.Launch(ctx)
	if err != nil {
		return r, err
	}
	c.watchdog.AllowForLoad(browser.ProcessorTime)
	c.page = capture.NewPage(browser, c.target, c.watchdog, c.Config)
	c.runner = newRunner(c.sample)
	defer c.runner.wait()
	defer browser.Close() // first, which ends the trials that are left

	if c.start, err = c.page.FindStart(c.Steps); err != nil {
		return r, err
	}
	verdicts, err := c.checkTiming()
	if err != nil {
		return r, err
	}
	c.runner.wait()
	c.watchdog.Begin("watching Chrome's own frames")
	stampsMs, scriptMs, err := c.page.Observe(c.start, c.Length.Duration())
	if err != nil {
		return r, err
	}

	r = report.Report{Target: target, Observed: report.NewObserved(stampsMs, scriptMs), StartedBy: c.start.Guess, Judged: c.whatWasJudged()}
	for _, v := range verdicts {
		r.Checks = append(r.Checks, v.Result)
		r.TimingChecked = r.TimingChecked || v.Status != report.Skipped
	}
	r.Checks = append(r.Checks, c.checkErrors())
	if c.ReportFile != "" {
		if err := c.writeReport(r, verdicts); err != nil {
			return r, err
		}
	}
	if c.Strict && !r.TimingChecked {
		return r, errors.New("no timing check could be made, which --strict does not allow; each skipped check says what it needs")
	}
	return r, nil
}

// A judge makes one check in one way.
type judge func(*checker) (verdict, error)

func (c *checker) checkTiming() (verdicts []verdict, err error) {
	if !c.start.Still {
		c.runner.queue(slices.Concat([]capture.Scenario{usual}, c.atEachRate(false), c.steered())...)
		c.runner.queue(slowLoad.lasting(longAway), gap.lasting(longAway), hidden.lasting(longAway))
		if c.page.CanRestart() {
			c.runner.queue(restarted)
		}
		if c.page.CanRestart() && c.Probe == "" && c.start.Steps != nil {
			c.runner.queue(restartedOnce) // a restart seldom leads to where the steps do
		}
	}
	for _, check := range []struct {
		name                string
		byProbe, byPictures judge
	}{
		{"speed", (*checker).speedByProbe, (*checker).speedByPictures},
		{"start", (*checker).startByProbe, slowLoad.byPictures},
		{"gap", gap.byProbe, gap.byPictures},
		{"hidden", hidden.unlessSettled(leapCheck.byProbe), hidden.unlessSettled(leapCheck.byPictures)},
		{"restart", (*checker).restartByProbe, (*checker).restartByPictures},
	} {
		c.watchdog.Begin("checking " + check.name)
		var v verdict
		if reason := c.reasonToSkip(check.name); reason != "" {
			v = judged(report.Skipped, "%s", reason)
		} else if v, err = c.decide(check.byProbe, check.byPictures); err != nil {
			return nil, err
		}
		v.Name = check.name
		verdicts = append(verdicts, v)
	}
	return verdicts, nil
}

// reasonToSkip says why a check cannot be made in either way, or is empty.
func (c *checker) reasonToSkip(name string) string {
	switch {
	case name == "speed" && len(c.Rates) < 2:
		return "needs two or more --rates to compare"
	case name == "hidden" && c.meansToRunHidden():
		return `its loop has when-hidden="run", and so makes up the time away on purpose`
	case name == "restart" && !c.page.CanRestart():
		return "needs --restart: the JavaScript that restarts the game"
	}
	return ""
}

// decide goes by the user's probe, and with none by pictures. A Frameloop's own clock is a second, finer probe,
// which can only fail a check: it runs on whatever the game does.
func (c *checker) decide(byProbe, byPictures judge) (verdict, error) {
	if c.Probe != "" {
		return byProbe(c)
	}
	if c.start.Still {
		return c.nothingMoves(), nil
	}
	seen, err := byPictures(c)
	if err != nil || !c.page.HasFrameloop() || seen.Status == report.Fail {
		return seen, err
	}
	if timed, err := byProbe(c); err != nil || timed.Status == report.Fail {
		return timed, err
	}
	return seen, nil
}

func (c *checker) whatWasJudged() (text string) {
	switch {
	case c.start.Still:
	case len(c.start.Steps) > 0:
		text = "Judged: play after " + capture.Names(c.start.Steps) + "."
	case c.Probe != "":
		text = "Judged: the probe, with no input."
	default:
		text = "Judged: the page as it loads, as no guessed input led anywhere. If that is a title screen, get past it with --press or --click."
	}
	if c.start.Steering != nil {
		text += " Speed was also judged while " + capture.Names(c.start.Steering) + "."
	}
	if c.page.Reloads() {
		text += " The page reloads itself, as some games do when they end. It was kept from that, and judged as it went on."
	}
	return strings.TrimSpace(text)
}

// nothingMoves is the verdict by pictures on a page that no start got moving.
func (c *checker) nothingMoves() verdict {
	switch {
	case c.start.Unreadable:
		return judged(report.Skipped, "its canvas has drawn an image from another origin, so it cannot be read; load that with CORS, or give a --probe")
	case c.target.Advice() != "":
		return judged(report.Skipped, "nothing on the page moves, and a file of it is missing; see errors")
	case len(c.Steps) > 0:
		return judged(report.Skipped, "nothing on the page moves after the steps given; add the ones that start the game, or give a --probe")
	}
	return judged(report.Skipped, "nothing on the page moves, also after Space, Enter, a click or the arrows; start it with --press, --hold, --click or --setup, or give a --probe")
}

// checkErrors judges what the page threw or logged in all the trials, which must be over.
func (c *checker) checkErrors() report.Result {
	faults := c.page.Faults()
	if len(faults) == 0 {
		return report.Result{Name: "errors", Status: report.Pass, Detail: "nothing was thrown or logged as an error"}
	}
	advice := cmp.Or(c.target.Advice(), ". The browser's console has the stack; fix the first one first")
	return report.Result{Name: "errors", Status: report.Fail, Detail: faults.Summary() + advice}
}

package check

import (
	"cmp"
	"fmt"

	"github.com/frameloop/frameloop/internal/tool/check/capture"
	"github.com/frameloop/frameloop/internal/tool/check/report"
)

// A verdict is a result, and what the HTML report shows of it.
type verdict struct {
	report.Result
	comparison *comparison           // or nil
	curves     func() []report.Curve // of progress against time, or nil
}

func judged(status report.Status, format string, args ...any) verdict {
	return verdict{Result: report.Result{Status: status, Detail: fmt.Sprintf(format, args...)}}
}

// A comparison is two scenarios to show side by side, at some times.
type comparison struct {
	left, right capture.Scenario
	seconds     []float64
}

// shownSeconds are times at which even a trial with sparse shots has one.
var shownSeconds = []float64{0.3, 0.8, 1.5}

// writeReport writes the HTML report. It runs each scenario of a comparison again, for real screenshots.
func (c *checker) writeReport(r report.Report, verdicts []verdict) error {
	c.watchdog.Begin("taking screenshots for the report")
	figures := report.Figures{ReferenceHz: c.referenceHz()}
	for _, v := range verdicts {
		if v.curves != nil {
			figures.Progress = v.curves()
		}
		if v.comparison == nil {
			continue
		}
		shown, err := c.compare(v.Name, *v.comparison)
		if err != nil {
			return err
		}
		figures.Comparisons = append(figures.Comparisons, shown)
	}
	return r.WriteHTML(c.ReportFile, figures)
}

func (c *checker) compare(name string, what comparison) (report.Comparison, error) {
	var sides []report.Side
	for _, s := range []capture.Scenario{what.left, what.right} {
		trial, trialErr := c.runner.result(s)
		screenshots, err := c.page.Screenshots(c.start, s, what.seconds)
		if err := cmp.Or(trialErr, err); err != nil {
			return report.Comparison{}, err
		}
		sides = append(sides, report.Side{Label: s.String(), Film: &trial.Film, Screenshots: screenshots})
	}
	return report.Compare(name, sides[0], sides[1], c.start.Game, what.seconds)
}

package check

import (
	"fmt"

	"github.com/frameloop/frameloop/internal/tool/check/capture"
	"github.com/frameloop/frameloop/internal/tool/check/report"
)

// skipUnsuitable returns a verdict that says why the probe has no one speed in some trials, if it has none.
func (c *checker) skipUnsuitable(trials ...*capture.Samples) (v verdict, unsuitable bool, err error) {
	for i, trial := range trials {
		whole := motionOf(trial, 0, trial.Seconds())
		flaw := whole.flaw()
		if flaw == "" {
			continue
		}
		if i == 0 && trial.Hz == capture.UsualHz && c.Probe != "" && !whole.moved() {
			return v, true, fmt.Errorf("the probe %q moves once and then never moves again; give one that advances steadily with time", c.Probe)
		}
		return judged(report.Skipped, "the probe is unsuitable, as it %s at %v Hz; give one that advances steadily, or leave out --probe to judge by pictures", flaw, trial.Hz), true, nil
	}
	return v, false, nil
}

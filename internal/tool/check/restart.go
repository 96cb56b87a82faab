package check

import (
	"fmt"
	"slices"

	"github.com/frameloop/frameloop/internal/tool/check/capture"
	"github.com/frameloop/frameloop/internal/tool/check/film"
	"github.com/frameloop/frameloop/internal/tool/check/report"
)

var (
	restartedOnce = capture.Scenario{Hz: capture.UsualHz, Restarts: 1}
	restarted     = capture.Scenario{Hz: capture.UsualHz, Restarts: capture.MostRestarts}
)

// lastingChains is how many chains of frames, and intervals, go on through a trial's second half.
func lastingChains(trial *capture.Samples) int { return slices.Min(trial.Chains[len(trial.Chains)/2:]) }

// judgeRestart counts the chains, and adds what compareSpeed says.
func (c *checker) judgeRestart(compareSpeed func(before, after *capture.Samples) (report.Status, string, error)) (verdict, error) {
	trials, err := c.runner.results(usual, restarted)
	if err != nil {
		return verdict{}, err
	}
	status, measured, err := compareSpeed(trials[0], trials[1])
	before, after := lastingChains(trials[0]), lastingChains(trials[1])
	v := judged(status, "two restarts took the chains of frames and intervals from %d to %d, %s", before, after, measured)
	// A game that was over, or had not begun, has no chain.
	if status == report.Fail || after > max(before, 1) {
		v.Status = report.Fail
		v.Detail += ": the old loop runs on; cancel its frame or timer before starting another"
		v.comparison = &comparison{restartedOnce, restarted, shownSeconds}
	}
	return v, err
}

func (c *checker) restartByProbe() (verdict, error) {
	return c.judgeRestart(func(first, later *capture.Samples) (report.Status, string, error) {
		if v, unsuitable, err := c.skipUnsuitable(first, later); unsuitable {
			return report.Skipped, "but " + v.Detail, err
		}
		before, after := c.measured(first), c.measured(later)
		measured := fmt.Sprintf("and the speed from %.4g to %.4g a second", before.perSecond(), after.perSecond())
		if after.faster(before) {
			return report.Fail, measured, nil
		}
		return report.Pass, measured, nil
	})
}

func (c *checker) restartByPictures() (verdict, error) {
	return c.judgeRestart(func(first, later *capture.Samples) (report.Status, string, error) {
		pace := film.Reference{Film: &first.Film}.Pace(&later.Film)
		if !pace.Same {
			// It need not begin again as it first did. But the second restart should do just what the first does.
			once, err := c.runner.result(restartedOnce)
			if err != nil {
				return "", "", err
			}
			pace = film.Reference{Film: &once.Film}.Pace(&later.Film)
		}
		switch {
		case pace.Same:
			return report.Pass, "and its pictures go as fast as before", nil
		case pace.Differs && pace.Ratio > 1:
			return report.Fail, fmt.Sprintf("and the second made it %.2g× as fast", pace.Ratio), nil
		}
		return report.Skipped, "but its pictures do not tell its speed after that; give a --probe", nil
	})
}

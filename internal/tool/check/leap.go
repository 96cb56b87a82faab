package check

import (
	"fmt"
	"math"
	"time"

	"github.com/frameloop/frameloop/internal/tool/check/capture"
	"github.com/frameloop/frameloop/internal/tool/check/film"
	"github.com/frameloop/frameloop/internal/tool/check/report"
)

const (
	// longAway is how long the page seems to take to load, has no frames, and is hidden.
	// It is a little off a round number, so that a position which wraps round does not land where it was.
	longAway = 10*time.Second + 137*time.Millisecond
	// maxLeapSeconds allows the usual clamps, which go up to a quarter of a second.
	maxLeapSeconds = 0.3
	// A page that clamps does the same after a brief interruption as after a long one.
	briefAway = 260 * time.Millisecond
	// So does one with a long clamp after this.
	middleAway = 5*time.Second + 73*time.Millisecond
	// leapWindowSeconds is how long the probe is watched afterwards.
	leapWindowSeconds = 0.5
)

// A leapCheck judges whether the game leaps ahead after an interruption.
type leapCheck struct {
	capture.Interruption
	cause   string // of a leap, and the remedy
	settled bool
}

var (
	slowLoad = leapCheck{Interruption: capture.SlowLoad, cause: "its first delta counts from 0; let the first frame only set the clock"}
	gap      = leapCheck{Interruption: capture.Gap, cause: "it simulates all or much of the time that it missed; clamp each frame's time, to 100 ms or so"}
	hidden   = leapCheck{Interruption: capture.Hidden, cause: "it makes up the time away, or starts a second loop; on visibilitychange, cancel the frame and reset the clock"}
)

// meansToRunHidden reports whether the page has a Frameloop with when-hidden="run". A mounted one shows that only by doing it.
func (c *checker) meansToRunHidden() bool {
	if !c.page.HasFrameloop() {
		return false
	}
	_, err := c.runner.result(hidden.lasting(longAway)) // the check itself reports an error
	return err == nil && c.page.RunsHidden()
}

func (l leapCheck) lasting(away time.Duration) capture.Scenario {
	return capture.Scenario{Hz: capture.UsualHz, Settled: l.settled, Interruption: l.Interruption, Away: away}
}

func (l leapCheck) uninterrupted() capture.Scenario {
	return capture.Scenario{Hz: capture.UsualHz, Settled: l.settled}
}

// unlessSettled does not accuse a game that fails only just after its start, as it may begin to listen after an intro.
func (l leapCheck) unlessSettled(way func(leapCheck, *checker) (verdict, error)) judge {
	return func(c *checker) (verdict, error) {
		early, err := way(l, c)
		if err != nil || early.Status != report.Fail {
			return early, err
		}
		l.settled = true
		if late, err := way(l, c); err == nil && late.Status == report.Pass {
			early.Status, early.Detail = report.Skipped, early.Detail+". It is right once it has played for 2 s, so that may be only an intro"
		}
		return early, nil // a game that has ended by then does not undo the finding
	}
}

// failClamp is the verdict on a game that leaps as far after a shorter time away.
func (l leapCheck) failClamp(seconds float64) verdict {
	l.cause = "it has a clamp, but a long one; clamp each frame's time to 100 ms or so"
	return l.judged(report.Fail, "it leapt by %.1f s, as it does after %.0f s", seconds, middleAway.Seconds())
}

func (l leapCheck) judged(status report.Status, format string, args ...any) verdict {
	v := judged(status, "after %s %s", l.Describe(longAway), fmt.Sprintf(format, args...))
	if status == report.Fail {
		v.Detail += ": " + l.cause
		v.comparison = &comparison{l.uninterrupted(), l.lasting(longAway), []float64{0.2, 0.5, 0.8}}
	}
	return v
}

func (l leapCheck) byPictures(c *checker) (verdict, error) {
	trials, err := c.runner.results(l.uninterrupted(), l.lasting(longAway))
	if err != nil {
		return verdict{}, err
	}
	reference, long, at := film.Reference{Film: &trials[0].Film}, &trials[1].Film, l.AtSeconds()
	if film.AlikeAfter(long, reference.Film, at, maxLeapSeconds) && reference.Continuity(long, nil, at, maxLeapSeconds) == film.Kept {
		return l.judgePace(reference, long, "its pictures show no leap"), nil
	}
	v, err := l.judgeFilms(c, reference, long)
	if v.Status != report.Fail || l.Interruption == capture.SlowLoad {
		return v, err
	}
	if ahead, found := reference.Ahead(long, at); found && ahead > maxLeapSeconds {
		if middle, err := c.runner.result(l.lasting(middleAway)); err != nil || film.AlikeAfter(long, &middle.Film, at, 0) {
			return l.failClamp(ahead), err
		}
	}
	return v, nil
}

// judgePace passes a trial that did not leap, unless it is faster from then on.
func (l leapCheck) judgePace(reference film.Reference, long *film.Film, passed string) verdict {
	if pace := reference.Pace(long); pace.Differs && pace.Ratio > 1 {
		return l.judged(report.Fail, "it runs %.2g× as fast", pace.Ratio)
	}
	return l.judged(report.Pass, "%s", passed)
}

// judgeFilms compares a long interruption with a brief one, and both with none.
func (l leapCheck) judgeFilms(c *checker, reference film.Reference, long *film.Film) (verdict, error) {
	trial, err := c.runner.result(l.lasting(briefAway))
	if err != nil {
		return verdict{}, err
	}
	brief, at := &trial.Film, l.AtSeconds()
	if film.AlikeAfter(long, brief, at, 0) {
		switch from, to := at+0.25, at+0.5; {
		case reference.Still(from, to):
			return l.judged(report.Skipped, "nothing moves, nor does it without that; give a --probe"), nil
		case long.Still(from, to):
			return l.judged(report.Pass, "it stays paused"), nil
		}
		return l.judgePace(reference, long, "it shows what it does after a quarter of a second"), nil
	}

	// A difference proves nothing if two trials also differ with no long interruption.
	before := long.At(at - 1.0/capture.UsualHz)
	repeatable := at > 0 && film.Alike(before.Picture, reference.At(before.Seconds).Picture) ||
		reference.Continuity(brief, nil, at, maxLeapSeconds) == film.Kept
	switch continuity := reference.Continuity(long, brief, at, maxLeapSeconds); {
	case continuity == film.Kept && !reference.PartLeapt(long, brief, at, maxLeapSeconds):
		return l.judgePace(reference, long, "its pictures show no leap"), nil
	case !repeatable:
		return l.judged(report.Skipped, "the pictures cannot be compared, as two loads differ by themselves; give a --probe"), nil
	case continuity == film.Leapt:
		return l.judged(report.Fail, "all that moves has leapt by more than %v s", maxLeapSeconds), nil
	case continuity == film.Unclear:
		return l.judged(report.Skipped, "the pictures differ, but not plainly by a leap: it may be a pause screen; give a --probe"), nil
	}
	other, err := c.runner.result(capture.Scenario{Hz: otherHz, Settled: l.settled})
	if err == nil && reference.TimedLeapt(long, brief, &other.Film, at, maxLeapSeconds) {
		return l.judged(report.Fail, "all that moves by elapsed time has leapt by more than %v s", maxLeapSeconds), nil
	}
	return l.judged(report.Skipped, "a part has leapt, and another has not. Unless it is only an effect that follows the clock, %s", l.cause), err
}

func (l leapCheck) byProbe(c *checker) (verdict, error) {
	trials, err := c.runner.results(l.uninterrupted(), l.lasting(longAway))
	if err != nil {
		return verdict{}, err
	}
	if v, unsuitable, err := c.skipUnsuitable(trials[0]); unsuitable {
		return v, err
	}
	from := l.AtSeconds()
	leapIn := func(trial *capture.Samples, seconds float64) float64 {
		return motionOf(trial, from, from+seconds).leap(motionOf(trials[0], from, from+seconds), motionOf(trials[0], 0, interruptedSeconds))
	}
	switch leap := leapIn(trials[1], leapWindowSeconds); {
	case leap > maxLeapSeconds:
		const atOnceSeconds, sameSeconds = 0.1, 0.05
		middle, err := c.runner.result(l.lasting(middleAway))
		if err == nil && math.Abs(leapIn(middle, atOnceSeconds)-leap) < sameSeconds {
			return l.failClamp(leap), nil
		}
		return l.judged(report.Fail, "it leapt by %.1f s of travel", leap), err
	case !motionOf(trials[1], from, from+leapWindowSeconds).moved():
		return l.judged(report.Pass, "it stays paused"), nil
	default:
		return l.judged(report.Pass, "it leapt by %.2f s of travel", leap), nil
	}
}

// startByProbe compares a load that took no time with one that took long. Only a loop that counts that time differs.
func (c *checker) startByProbe() (verdict, error) {
	trials, err := c.runner.results(usual, slowLoad.lasting(longAway))
	if err != nil {
		return verdict{}, err
	}
	if v, unsuitable, err := c.skipUnsuitable(trials[0]); unsuitable {
		return v, err
	}
	const frame = leapWindowSeconds * capture.UsualHz
	instant := motionOf(trials[0], 0, interruptedSeconds)
	ahead := instant.secondsApart(frame, trials[1].Values[frame])
	if ahead <= maxLeapSeconds {
		return slowLoad.judged(report.Pass, "it is %.2f s of travel ahead", ahead), nil
	}
	again, err := c.runner.result(slowLoad.lasting(0))
	if err != nil {
		return verdict{}, err
	}
	if instant.secondsApart(frame, again.Values[frame]) > maxLeapSeconds {
		return judged(report.Skipped, "needs a --probe that starts from the same value on every load"), nil
	}
	return slowLoad.judged(report.Fail, "it is %.1f s of travel ahead", ahead), nil
}

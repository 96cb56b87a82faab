package lab

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/frametest"
	"github.com/frameloop/frameloop/internal/lab/sim"
)

// A fakeBrowser has timers that are late by a millisecond, and a clock that a busy loop wears on.
type fakeBrowser struct {
	now    time.Duration
	timers []*fakeTimer
}

type fakeTimer struct {
	due, every time.Duration
	f          func()
}

func (b *fakeBrowser) Now() time.Duration {
	b.now += time.Microsecond
	return b.now
}

func (b *fakeBrowser) SetInterval(delay time.Duration, f func()) func() {
	return b.add(&fakeTimer{b.now + delay, delay, f})
}

func (b *fakeBrowser) SetTimeout(delay time.Duration, f func()) func() {
	return b.add(&fakeTimer{b.now + delay + time.Millisecond, 0, f})
}

func (b *fakeBrowser) add(t *fakeTimer) (cancel func()) {
	b.timers = append(b.timers, t)
	return func() { b.timers = slices.DeleteFunc(b.timers, func(other *fakeTimer) bool { return other == t }) }
}

func (b *fakeBrowser) passTo(end time.Duration) {
	for len(b.timers) > 0 {
		slices.SortFunc(b.timers, func(x, y *fakeTimer) int { return int(x.due - y.due) })
		t := b.timers[0]
		if t.due > end {
			break
		}
		if b.now, t.due = t.due, t.due+t.every; t.every == 0 {
			b.timers = b.timers[1:]
		}
		t.f()
	}
	b.now = end
}

// A visit is one section of the page, on a 60 Hz display.
type visit struct {
	*frametest.Game[*scene]
	t       *testing.T
	browser *fakeBrowser
	stamp   time.Duration
}

func open(t *testing.T, id string, params ...string) *visit {
	options := []frametest.Option{frametest.Attr("timestep", "variable"), frametest.Attr("max-delta", "1000")}
	for param := range slices.Chunk(params, 2) {
		options = append(options, frametest.Attr("data-"+param[0], param[1]))
	}
	browser := new(fakeBrowser)
	return &visit{Game: frametest.New(t, builder(id, browser), options...), t: t, browser: browser}
}

// watch gives frames for some seconds. A frame that overruns delays the next.
func (v *visit) watch(seconds float64) *visit {
	const period = time.Second / 60
	for end := v.stamp + time.Duration(seconds*float64(time.Second)); v.stamp+period/2 < end; {
		next := (v.browser.now/period + 1) * period
		v.browser.passTo(next)
		v.Frame(next - v.stamp)
		v.stamp = next
	}
	return v
}

func (v *visit) click(name string) *visit {
	v.Send(name, "")
	return v
}

// list returns a list as the page last got it.
func (v *visit) list(name string) (text string) {
	v.t.Helper()
	for _, m := range slices.Backward(v.Messages()) {
		if m.Name == name {
			return m.Data
		}
	}
	v.t.Fatalf("the page never got the list %s", name)
	return ""
}

func (v *visit) between(name string, lowest, highest float64) *visit {
	v.t.Helper()
	if got, ok := v.Values()[name]; !ok || !(lowest <= got && got <= highest) {
		v.t.Errorf("%s is %v, want %v to %v", name, got, lowest, highest)
	}
	return v
}

func (v *visit) near(name string, want, within float64) *visit {
	v.t.Helper()
	return v.between(name, want-within, want+within)
}

func TestEveryExperimentHasAResultWithinThreeSecondsAndFitsAPhone(t *testing.T) {
	for id := range experiments {
		v := open(t, id)
		v.SetAttr("width", "343")
		results := v.watch(2.5).Values()
		shapes := v.watch(20).Picture().Shapes
		if len(results) == 0 || len(shapes) == 0 {
			t.Errorf("%s: %d results and %d shapes", id, len(results), len(shapes))
		}
		for name, result := range results {
			if math.IsNaN(result) != (id == "schedulers" && name[:4] == "bloc") {
				t.Errorf("%s: %s is %v", id, name, result)
			}
		}
		for _, s := range shapes {
			if s.X < 0 || s.X+s.Width > 343 || s.Kind == frametest.Text && s.Height < 13 {
				t.Errorf("%s: %+v is out of the picture, or too small to read", id, s)
			}
		}
	}
}

func TestEverySceneDrawsAtEveryWidth(t *testing.T) {
	const narrow, widest = 60, 750 // the page's column is no wider
	for id := range experiments {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			v := open(t, id)
			drawUpTo := func(most int) {
				for width := 1; width <= most; width++ {
					v.SetAttr("width", strconv.Itoa(width)) // a panic fails the test
					if len(v.Picture().Shapes) == 0 {
						t.Fatalf("no picture at %d px", width)
					}
				}
			}
			drawUpTo(narrow) // the first picture, as in a hidden iframe
			v.watch(1.5)
			drawUpTo(widest)
		})
	}
}

func TestASkipGivesTheResultOfANewSettingWhilePaused(t *testing.T) {
	v := open(t, "limiter").watch(3)
	v.Pause()
	v.SetAttr("data-hz", "144")
	if fps, gaps := v.Values()["dropped"], v.list("droppedGaps"); !math.IsNaN(fps) || gaps != "" {
		t.Errorf("the new setting shows %v fps and the gaps %q, before it is measured", fps, gaps)
	}
	v.click("skip").Step()
	v.near("dropped", 28.8, 0.01)
	if gaps := v.list("droppedGaps"); gaps != "5 5 5 5 5 5 5 5" || v.State() != "paused" {
		t.Errorf("after the skip it is %s, with the gaps %q", v.State(), gaps)
	}
}

func TestASkipMakesUpNoFiguresAboutTheBrowser(t *testing.T) {
	for _, id := range []string{"frame-rate", "schedulers", "interpolation"} {
		v := open(t, id)
		v.Pause()
		v.click("skip").Step()
		for name, result := range v.Values() {
			if !math.IsNaN(result) {
				t.Errorf("%s: %s is %v, with no real frame", id, name, result)
			}
		}
		if len(v.browser.timers) > 0 {
			t.Errorf("%s: timers run while it is paused", id)
		}
	}
}

func TestAButtonPressedBeforeTheFirstFrameCounts(t *testing.T) {
	open(t, "restart").click("restart").click("restart").watch(3).near("carelessChains", 3, 0)
	open(t, "schedulers").click("block").watch(2).near("blockingMissed", 60, 1)
}

func TestDeltaTime(t *testing.T) {
	for fps, perFrame := range map[string]float64{"10": 10, "30": 30, "60": 60, "120": 120, "144": 144} {
		open(t, "delta-time", "fps", fps).watch(3).near("perFrame", perFrame, 0.01).near("scaled", 60, 0.01).near("fixed", 60, 0.01)
	}
}

func TestFrameRate(t *testing.T) {
	v := open(t, "frame-rate").watch(4)
	for name, fps := range map[string]float64{"cap2": 2, "cap12": 12, "cap24": 24, "cap30": 30, "cap60": 60, "cap0": 60} {
		v.near(name, fps, 0.01)
	}
}

func TestSchedulers(t *testing.T) {
	v := open(t, "schedulers").watch(12).
		near("interval", 62.5, 0.2).near("intervalWasted", 2.5, 0.2).near("intervalMissed", 0, 0).
		near("timeout", 58.8, 0.2).near("timeoutWasted", 0, 0).near("timeoutMissed", 1.2, 0.2).
		near("animation", 60, 0.1).near("animationWasted", 0, 0).near("animationMissed", 0, 0)
	v.click("block").watch(2).between("blocking", 1e5, 1e7).near("blockingMissed", 60, 1).near("animation", 60, 0.1)
	v.SetHidden(true)
	if len(v.browser.timers) > 0 {
		t.Errorf("%d timers run on while it is unseen", len(v.browser.timers))
	}
}

func TestMeters(t *testing.T) {
	v := open(t, "meters")
	for range 100 { // whenever the reader looks
		v.near("perFrame", 3.3, 0.1).between("perSecond", 42, 48).between("average", 57, 60).near("p99", 16.7, 0.1).near("max", 300, 1)
		v.watch(0.37)
	}
	v.click("hitch").click("hitch").click("hitch").watch(1.2).near("p99", 300, 1)
}

func TestResume(t *testing.T) {
	v := open(t, "resume").watch(3).near("kept", 91, 1.5).near("clamped", 6, 0.01).near("reset", 0, 0)
	v.SetHidden(true)
	v.watch(10).SetHidden(false)
	v.watch(5).near("pauseSeconds", 10, 0.1).near("kept", 601, 1.5).near("clamped", 6, 0.01).near("reset", 0, 0)
}

func TestResumePausesAgainForAReaderWhoComesLate(t *testing.T) {
	v := open(t, "resume").watch(30)
	var seen []bool
	for range 80 {
		seen = append(seen, slices.Contains(v.watch(0.1).Picture().Texts(), "paused"))
	}
	if changes := len(slices.Compact(seen)) - 1; changes < 4 {
		t.Errorf("it paused or resumed %d times in eight seconds", changes)
	}
}

func TestRestart(t *testing.T) {
	v := open(t, "restart").watch(3).near("carelessChains", 2, 0).near("carelessSpeed", 120, 0.1)
	v.click("restart").watch(3).near("carelessChains", 3, 0).near("carelessSpeed", 180, 0.1).near("chains", 1, 0).near("speed", 60, 0.1)
	v.click("reset").watch(3).near("carelessChains", 2, 0)
}

func TestAccumulator(t *testing.T) {
	for hz, want := range map[string]string{"30": "2 2 2 2", "50": "1 1 1 1 2", "60": "1 1 1 1", "75": "1 1 0 1", "120": "0 1 0 1", "144": "1 0 0 1"} {
		v := open(t, "accumulator", "hz", hz)
		if got := v.list("pattern"); !strings.Contains(got, want) {
			t.Errorf("at %s Hz the first updates are %s, want %s among them", hz, got, want)
		}
		for range 20 {
			v.near("updates", 60, 0).watch(0.7)
		}
	}
}

func TestOverload(t *testing.T) {
	open(t, "overload", "cost", "16").watch(10).near("unclampedUpdates", 1, 0).near("clampedUpdates", 1, 0).
		near("unclampedLateMs", 16.7, 0.1).near("clampedLateMs", 16.7, 0.1).near("droppedMs", 0, 0)
	v := open(t, "overload", "cost", "20").watch(10).between("unclampedUpdates", 70, 150).near("clampedUpdates", 6, 0).
		between("unclampedLateMs", 1500, 2500).near("clampedLateMs", 133, 1).near("droppedMs", 2400, 150)

	// The unclamped lane drops nothing: each frame makes up all the time that the last one's updates took.
	updates := v.Scene().experiment.(*overload).unclamped.updates
	for i := 1; i < len(updates); i++ {
		if want := math.Ceil(updates[i-1] * 0.020 / sim.Step.Seconds()); updates[i] != want {
			t.Errorf("%v updates follow %v, want %v", updates[i], updates[i-1], want)
		}
	}
}

func TestTheUnclampedRunnerIsMostlyBehind(t *testing.T) {
	v := open(t, "overload").watch(3)
	e, behind := v.Scene().experiment.(*overload), 0
	for range 100 {
		v.watch(0.2)
		if e.unclamped.distance < e.clamped.distance {
			behind++
		}
	}
	if behind < 75 {
		t.Errorf("it was behind in %d looks of 100", behind)
	}
}

func TestTunnelling(t *testing.T) {
	open(t, "tunnelling", "speed", "1800").watch(60).between("variable20", 70, 95).between("variable60", 30, 60).
		near("fixed20", 0, 0).near("fixed60", 0, 0).near("fixed144", 0, 0)
}

func TestJump(t *testing.T) {
	open(t, "jump").watch(10).near("variable20", 75, 0.01).near("variable60", 85, 0.01).near("variable144", 87.9, 0.1).
		near("fixed20", 87.5, 0.01).near("fixed60", 87.5, 0.01).near("fixed144", 87.5, 0.01)
}

func TestInterpolation(t *testing.T) {
	v := open(t, "interpolation").watch(5).between("latest", 25, 30)
	v.near("blended", v.Values()["latest"]/6, 0.1)
}

func TestLimiter(t *testing.T) {
	v := open(t, "limiter", "hz", "60").watch(20).between("dropped", 20, 27).near("kept", 30, 0.2).near("ours", 30, 0)
	if gaps := v.list("oursGaps"); gaps != "2 2 2 2 2 2 2 2" {
		t.Errorf("Frameloop's gaps are %s", gaps)
	}
	if gaps := v.Scene().experiment.(*limiter).lanes[1].gaps; slices.Min(gaps) == slices.Max(gaps) {
		t.Error("keeping the remainder gave even gaps")
	}
	open(t, "limiter", "hz", "144").watch(20).near("dropped", 28.8, 0.01).near("kept", 30, 0.05).near("ours", 30, 0.05)
}

func TestJitter(t *testing.T) {
	for _, clock := range []string{"1", "2", "3"} {
		open(t, "jitter", "clock", clock).watch(60).between("plain", 14, 100).near("ours", 0, 0)
	}
}

func TestEqualTravel(t *testing.T) {
	v := open(t, "equal-travel")
	for range 4 {
		if total := v.click("shuffle").watch(0.1).Values()["uneven"]; !math.IsNaN(total) {
			t.Errorf("a new race shows the old total, %v", total)
		}
		for range 3 {
			lanes := v.watch(3.5).Values()
			if len(lanes) < 2 {
				t.Fatalf("no lanes to compare: %v", lanes)
			}
			for name := range lanes {
				v.near(name, 240, 1e-4)
			}
		}
	}
}

func TestDoubleBuffer(t *testing.T) {
	open(t, "double-buffer").watch(25).near("refreshes", 100, 1).near("direct", 60, 2).near("swapped", 0, 0)
}

func TestAReplayEndsOnTheSameNumberAndAVariableStepDoesNot(t *testing.T) {
	v := open(t, "replay")
	compare := func() float64 {
		recorded := v.Values()["recorded"]
		v.near("at30", recorded, 0).near("at60", recorded, 0).near("at144", recorded, 0)
		if drift := math.Abs(v.Values()["variable"] - recorded); !(0.01 < drift && drift < 50) {
			t.Errorf("the variable step drifted by %v", drift)
		}
		return recorded
	}
	v.watch(2.5)
	own := compare()

	for _, steer := range []string{"80", "-40", "15"} {
		v.Send("steer", steer)
		v.watch(1)
	}
	v.watch(6)
	if visitors := compare(); visitors == own {
		t.Error("the visitor's steering changed nothing")
	}
}

func TestTheStillPictureOfEqualTravelIsOfAFinishedRace(t *testing.T) {
	v := open(t, "equal-travel")
	v.Stop()
	v.click("skip").Step()
	if texts := v.Picture().Texts(); strings.Count(strings.Join(texts, "\n"), "240.0 units") != 3 {
		t.Errorf("it shows %q", texts)
	}
}

func TestOnlyTheSyncedLoopKeepsStepWithTheClicks(t *testing.T) {
	v := open(t, "music").watch(2).near("plain", 325, 10).between("synced", 0, 5)
	v.click("sound").click("hitch").watch(1).near("plain", 650, 20).between("synced", 0, 5)
	if clicks := v.Looping(); len(clicks) != 1 || (clicks[0].Position-v.Scene().now).Abs() > time.Millisecond {
		t.Errorf("at %v it plays %+v", v.Scene().now, clicks)
	}
	if len(v.click("sound").watch(0.1).Playing()) > 0 {
		t.Error("the clicks go on")
	}
}

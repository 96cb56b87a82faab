package stage_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

const longTicks = 40_000

// longRun takes several steps to check.
func longRun() string {
	var text strings.Builder
	text.WriteString("frameloop recording 1\nscene b\n0 rate 60\n")
	for tick := range longTicks {
		text.WriteString(strconv.Itoa(tick) + " pointer 1.25 2.5\n")
	}
	return text.String() + strconv.Itoa(longTicks) + " end\n# a comment\n"
}

// slowRig is running on a machine so slow that one step fills a slice.
func slowRig() *rig {
	r := newRig()
	r.Open(nil, r.Start)
	r.perRead = time.Second
	return r
}

func (r *rig) wakeWhileAsked() (wakes int) {
	for ; r.needs.Wakes && r.needs.Hurry; wakes++ {
		r.Wake()
	}
	r.perRead = 0
	return wakes
}

func TestALongRecordingIsCheckedInSlicesAndCommandsFollowIt(t *testing.T) {
	r := slowRig()
	r.Replay(recording.Text(longRun()), 0)
	r.Pause(lifecycle.ByPage)
	r.Step()
	if _, ticks, _ := r.Replaying(); r.State() != lifecycle.Loading || ticks != longTicks || len(r.scenes) != 1 {
		t.Fatalf("it is %s, with %d ticks to replay, and has built %d scenes", r.State(), ticks, len(r.scenes))
	}
	wakes := r.wakeWhileAsked()
	if tick, _, _ := r.Replaying(); wakes < 5 || r.State() != lifecycle.Paused || tick != 1 || r.live()[0].name != "b" {
		t.Errorf("after %d wakes it is %s at tick %d", wakes, r.State(), tick)
	}
}

func TestASeekWaitsForALongRecording(t *testing.T) {
	r := slowRig()
	r.Replay(recording.Text(longRun()), 0)
	if !r.Seek(99) || r.SeekOn() {
		t.Fatal("the seek is refused, or over at once")
	}
	r.wakeWhileAsked()
	if over := r.SeekOn(); !over || r.Stats().Ticks != 99 {
		t.Errorf("over: %t, at tick %d", over, r.Stats().Ticks)
	}
}

func TestALongRecordingThatIsDamagedLeavesTheGameAsItWas(t *testing.T) {
	r := slowRig()
	r.on("OnPause", func(*scene) { t.Error("the scene was told of a pause") })
	r.Replay(recording.Text(strings.Replace(longRun(), "39000 pointer", "39000 printer", 1)), 0)
	r.wakeWhileAsked()
	_, _, replaying := r.Replaying()
	if errors := r.errors(); len(errors) != 1 || !strings.Contains(errors[0].Message, "Line 39004") {
		t.Errorf("got the errors %v", errors)
	}
	if r.State() != lifecycle.Running || replaying || len(r.scenes) != 1 {
		t.Errorf("it is %s, and has built %d scenes", r.State(), len(r.scenes))
	}
}

func TestAnotherSceneTakesThePlaceOfARecordingThatIsBeingChecked(t *testing.T) {
	r := slowRig()
	r.Replay(recording.Text(longRun()), 0)
	r.Pause(lifecycle.ByPage)
	r.set("scene", "b")
	if _, _, replaying := r.Replaying(); replaying || r.needs.Wakes || r.State() != lifecycle.Paused {
		t.Errorf("it is %s, replaying: %t, and needs %+v", r.State(), replaying, r.needs)
	}
}

func TestAPreparedStageBuildsThePagesSceneOnlyIfTheRecordingIsRefused(t *testing.T) {
	for text, want := range map[string]string{"frameloop recording 1\nscene b\n0 end": "b", "no recording": "a"} {
		r := newRig()
		r.Prepare(nil)
		r.Replay(recording.Text(text), 0)
		if len(r.scenes) != 1 || r.scenes[0].name != want || !slices.Contains(r.events, stage.Event(stage.Ready{})) {
			t.Errorf("%q built %d scenes, and gave %v", text, len(r.scenes), r.events)
		}
	}
}

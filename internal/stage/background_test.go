package stage_test

import (
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

// scrolledAway returns a rig that runs in the background, and whose updates each cost some real time.
func scrolledAway(cost time.Duration) *rig {
	r := newRig()
	r.Open([]stage.Setting{{Name: "when-hidden", Text: new("run")}}, r.Start)
	r.on("Update", func(*scene) { r.clock += cost })
	r.Frame(0)
	r.SetOffscreen(true)
	r.plays = 0
	return r
}

// inStep reports whether all the time so far is in the account, and none of it waits.
func (r *rig) inStep() bool {
	s := r.Stats()
	return (s.Simulated+s.Dropped-r.clock).Abs() < 2*step && s.Elapsed == s.Simulated+s.Pending+s.Dropped
}

func TestAWakeWorksInSlicesAndLosesNothing(t *testing.T) {
	r := scrolledAway(time.Millisecond)
	if r.needs.Frame || !r.needs.Wakes || r.needs.Hurry {
		t.Fatalf("needs %+v", r.needs)
	}
	r.clock += time.Minute
	for more := true; more; more = r.needs.Hurry {
		began := r.clock
		r.Wake()
		if r.clock-began > step {
			t.Fatalf("a slice took %v", r.clock-began)
		}
	}
	if s := r.Stats(); !r.inStep() || s.Dropped > 0 || r.plays > 0 || s.FPS != 0 || int(s.TPS+0.5) != 60 {
		t.Errorf("at %v: %d pictures, and %+v", r.clock, r.plays, s)
	}
}

func TestThePictureWaitsForTheLoopToCatchUpButNotForEver(t *testing.T) {
	for cost, keepsUp := range map[time.Duration]bool{100 * time.Microsecond: true, 30 * time.Millisecond: false} {
		r := scrolledAway(cost)
		r.clock += time.Minute
		seenAt := r.clock
		r.SetOffscreen(false)
		for r.plays == 0 && r.clock < seenAt+3*time.Second {
			r.clock += time.Millisecond
			r.Frame(r.clock)
		}
		if s := r.Stats(); r.plays != 1 || s.Pending > step || (s.Dropped == 0) != keepsUp || r.needs.Wakes || r.needs.Hurry {
			t.Errorf("at %v an update: %d pictures after %v, needs %+v, and %+v", cost, r.plays, r.clock-seenAt, r.needs, s)
		}
	}
}

func TestWhatWaitsIsBoundedWhenUpdatesCostTooMuch(t *testing.T) {
	r := scrolledAway(time.Second)
	r.clock += time.Second
	for range 1000 {
		r.Wake()
	}
	if s := r.Stats(); s.Pending > loop.MaxBackgroundGap+step || s.Dropped == 0 || s.TPS == 0 {
		t.Errorf("%+v", s)
	}
}

func TestACommandDoesNotReachBackToTheLastWake(t *testing.T) {
	r := scrolledAway(0)
	r.clock += time.Minute
	r.set("speed", "2")
	r.clock += time.Minute
	r.Pause(lifecycle.ByPage)
	if s := r.Stats(); s.Ticks != 3*3600 || s.Dropped > 0 {
		t.Errorf("%+v", s)
	}

	r = scrolledAway(time.Millisecond)
	r.clock += time.Minute
	r.Pause(lifecycle.ByPage)
	if s := r.Stats(); s.Ticks != 100 || (s.Simulated+s.Dropped-time.Minute).Abs() > step {
		t.Errorf("with more due than a pause can wait for: %+v", s)
	}
}

func TestASlowListenersCommandsDoNotProlongAWake(t *testing.T) {
	r := scrolledAway(0)
	r.on("Update", func(s *scene) { s.Post(stage.Message{}) })
	r.onEvent = func(stage.Event) {
		if r.clock < time.Minute {
			r.clock += 2 * step
			r.set("volume", "1")
		}
	}
	r.clock += step
	r.Wake()
	if ticks := r.Stats().Ticks; ticks != 1 {
		t.Errorf("%d ticks", ticks)
	}
}

func TestAFrameOlderThanTheLastWakeCountsNoTimeTwice(t *testing.T) {
	r := scrolledAway(0)
	for range 100 {
		r.clock += time.Second
		r.Wake()
		r.SetOffscreen(false)
		r.Frame(r.clock - 10*time.Millisecond)
		r.clock += step
		r.Frame(r.clock)
		r.SetOffscreen(true)
	}
	if !r.inStep() {
		t.Errorf("at %v: %+v", r.clock, r.Stats())
	}
}

func TestAnUnseenGameGetsMessagesAtOnceAndNoKeys(t *testing.T) {
	r := scrolledAway(0)
	var held bool
	r.on("Update", func(s *scene) { held = held || s.World.Input.Button("Space").Held })
	r.clock += time.Second
	r.Wake()
	taken := r.Key(input.KeyEvent{Code: "Space", Down: true})
	if err := r.Send("hello", ""); err != nil || !r.needs.Hurry {
		t.Fatalf("needs %+v after a message; %v", r.needs, err)
	}
	r.clock += time.Second
	r.Wake()
	if taken || held || r.needs.Hurry {
		t.Errorf("Space was taken: %v, and held: %v; needs %+v", taken, held, r.needs)
	}
}

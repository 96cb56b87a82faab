package loop_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/dev/pacing"
	"github.com/frameloop/frameloop/internal/lab/sim"
	"github.com/frameloop/frameloop/internal/loop"
)

func musicLeader() *loop.Leader {
	return &loop.Leader{Slack: ms, Far: 50 * ms, Memory: time.Second}
}

func relayLeader() *loop.Leader {
	return &loop.Leader{Slack: 8 * ms, Far: 250 * ms, Memory: 2 * time.Second, Shared: true}
}

// following returns a screen whose loop is level with a Leader that runs.
func following(c *loop.Leader, change func(*loop.Config)) *screen {
	s := newScreen(change)
	s.Follow(c)
	c.Runs(0, 0, 1)
	s.run(60, 2*time.Second)
	return s
}

func (s *screen) wantLevel(t *testing.T, c *loop.Leader) {
	t.Helper()
	got := s.Stats()
	if off := s.GameTime() - c.Shows(s.now); off.Abs() > c.Slack || got.Dropped != 0 || got.Elapsed != got.Simulated+got.Pending {
		t.Errorf("the loop is %v from its leader: %+v", off, got)
	}
}

func TestTheLoopKeepsStepWithAClockThatDriftsAndMovesInBlocks(t *testing.T) {
	for _, hz := range []float64{30, 59.94, 60, 120, 144} {
		for _, rate := range []float64{1.001, 0.999} {
			got := pacing.FollowAudio(musicLeader(), hz, rate, 20*ms, 10*time.Minute)
			if got.WorstAdvance >= 0.02 || got.LastError >= 5*ms || got.WorstError >= 7*ms {
				t.Errorf("%v Hz, at a rate of %v: %+v", hz, rate, got)
			}
		}
	}
}

func TestTicksStayEvenUnderJitteryReadings(t *testing.T) {
	const settling, minutes = 10 * time.Second, 3
	for seed := range uint64(24) {
		rng := rand.New(rand.NewPCG(seed, 0))
		clock, rate := sim.Clocks[int(seed)%len(sim.Clocks)], 1+(rng.Float64()-0.5)/1000
		framesPerReading, lead := []int{1, 6, 30}[seed%3], loop.FromMs(200*rng.Float64())
		c, s := relayLeader(), newScreen(nil)
		s.Follow(c)
		uneven := 0
		for frame := 1; frame < 60*(10+60*minutes); frame++ {
			now := time.Duration(frame) * time.Second / 60
			relay := lead + time.Duration(float64(now)*rate)
			if frame%framesPerReading == 0 {
				c.Runs(now, relay-loop.FromMs(20*rng.Float64()), 1)
			}
			before := s.Ticks()
			s.frame(clock.Read(now, rng) - s.now)
			if now > settling && s.Ticks() != before+1 {
				uneven++
			}
			if off := s.GameTime() - relay; now > settling && off.Abs() > 25*ms {
				t.Fatalf("seed %d: %v from the relay after %v", seed, off, now)
			}
		}
		if uneven > 10*minutes {
			t.Errorf("seed %d: %d frames with no tick or two in %d minutes", seed, uneven, minutes)
		}
	}
}

func TestASmallErrorBendsThePace(t *testing.T) {
	for _, off := range []time.Duration{-200 * ms, 200 * ms} {
		c := relayLeader()
		s := following(c, nil)
		c.Reset()
		c.Runs(s.now, s.GameTime()+off, 1)
		for range 600 {
			before := s.GameTime()
			s.frame(time.Second / 60)
			if pace := (s.GameTime() - before).Seconds() * 60; math.Abs(pace-1) > 0.081 {
				t.Fatalf("%v off: a frame went at %v times the pace", off, pace)
			}
		}
		s.wantLevel(t, c)
	}
}

func TestTicksCatchUpAfterAHitch(t *testing.T) {
	for _, variable := range []bool{false, true} {
		c := musicLeader()
		s := following(c, func(c *loop.Config) { c.Variable, c.Speed = variable, 0.5 })
		s.now += 500 * ms
		s.Advance(s.now, func(tick loop.Tick) bool {
			if tick.Length > 100*ms {
				t.Errorf("a tick of %v", tick.Length)
			}
			return true
		})
		s.wantLevel(t, c)
	}
}

func TestALoopFarBehindCatchesUpInSlices(t *testing.T) {
	c := relayLeader()
	s := following(c, nil)
	s.Pause()
	s.frame(10 * time.Second)
	for range 67 { // each frame gains nine ticks, of 600
		ticks := 0
		s.now += time.Second / 60
		s.Advance(s.now, func(loop.Tick) bool { ticks++; return ticks < 10 })
		if got := s.Stats(); got.Pending.Abs() > 17*ms {
			t.Fatalf("%+v", got)
		}
	}
	s.wantLevel(t, c)
}

func TestTheLoopWaitsForALeaderThatStandsButNotForEver(t *testing.T) {
	c := musicLeader()
	s := following(c, nil)
	stood := s.GameTime()
	c.Stands(stood)
	s.run(60, time.Second)
	if s.GameTime() != stood || c.Lost() {
		t.Errorf("the loop went on by %v", s.GameTime()-stood)
	}
	c.Runs(s.now+25*ms, stood, 1)
	s.run(60, 50*ms)
	s.wantLevel(t, c)

	stood = s.GameTime()
	c.Stands(stood)
	s.run(60, loop.MaxWait+time.Second)
	if got := s.GameTime() - stood; (got-time.Second).Abs() > 20*ms || !c.Lost() {
		t.Errorf("a second after the longest wait, the loop has gone on by %v", got)
	}
}

func TestALoopInTheBackgroundFollowsToo(t *testing.T) {
	c := relayLeader()
	s := following(c, nil)
	s.Hide(s.now)
	s.now += time.Minute
	c.Runs(s.now, s.now+time.Second, 1)
	s.Wake(s.now, func(loop.Tick) bool { return true })
	s.wantLevel(t, c)
}

func TestASharedLeaderKeepsItsPlace(t *testing.T) {
	relay, music := relayLeader(), musicLeader()
	s := following(relay, nil)
	music.Stands(0)
	if s.Follow(music) {
		t.Error("music took the place of a relay")
	}
	s.Unfollow(music)
	s.frame(time.Second)
	s.wantLevel(t, relay)

	s.Unfollow(relay)
	s.frame(time.Second)
	if got := s.Dropped(); (got - 900*ms).Abs() > ms {
		t.Errorf("at its own pace, a hitch of a second dropped %v", got)
	}
}

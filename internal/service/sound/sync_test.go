package sound

import (
	"math"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/loop"
)

const ms = time.Millisecond

// A concert is a loop that follows one synced stream.
type concert struct {
	*loop.Loop
	mixer *Mixer
	out   *fake
	sync  *Sync
}

func newConcert(t *testing.T, status Status) *concert {
	c := &concert{Loop: loop.New(loop.DefaultConfig())}
	c.mixer, c.out = newRig(t, status)
	c.sync = NewSync(c.mixer)
	mix := Plain
	mix.Synced = true
	c.mixer.Play(c.mixer.Load(Source{Kind: Stream}), mix, false, InPlay)
	return c
}

// run gives frames of 10 ms. A track plays on from where read puts it, by its From and its age.
func (c *concert) run(d time.Duration, read func(from, age time.Duration) Reading) {
	for range d / (10 * ms) {
		c.out.now += 10 * ms
		c.Advance(c.out.now, func(t loop.Tick) bool { c.out.game = t.End; return true })
		c.mixer.Settle(running)
		for _, t := range c.out.openTracks() {
			t.reading = read(t.mix.From, c.out.now-t.openedAt)
		}
		if c.sync.Read(c.GameTime()) {
			c.Follow(&c.sync.Leader)
		} else {
			c.Unfollow(&c.sync.Leader)
		}
	}
}

// overBluetooth begins after 100 ms, and is heard 200 ms after it is mixed.
func overBluetooth(from, age time.Duration) Reading {
	return Reading{Position: from + max(0, age-100*ms), Latency: 200 * ms, Moving: age > 100*ms}
}

func TestGameTimeFollowsWhatIsHeardAndNotWhatIsMixed(t *testing.T) {
	c := newConcert(t, unlocked)
	c.run(2*time.Second, overBluetooth)
	if got, want := c.GameTime(), 1690*ms; (got-want).Abs() > ms || c.out.tracks[0].mix.From != 0 {
		t.Errorf("game time is %v, want %v", got, want)
	}
}

func TestAGameWithNoSoundIsNotHeld(t *testing.T) {
	for status, mostLost := range map[Status]time.Duration{{}: 10 * ms, {Gestured: true}: maxLateness + 30*ms} {
		c := newConcert(t, status)
		c.run(3*time.Second, overBluetooth)
		if lost := 3*time.Second - c.GameTime(); lost > mostLost {
			t.Errorf("%+v: the game lost %v", status, lost)
		}
		position := c.GameTime()
		c.out.setStatus(unlocked)
		c.run(time.Second, overBluetooth)
		if from := c.out.tracks[0].mix.From; (from - position).Abs() > 20*ms {
			t.Errorf("%+v: the music began at %v, want %v", status, from, position)
		}
	}
}

func TestAStreamThatCannotMoveIsTriedOnceMoreAndThenLeft(t *testing.T) {
	c := newConcert(t, Status{})
	c.run(time.Minute, overBluetooth)
	c.out.setStatus(unlocked)
	c.run(time.Minute, func(_, age time.Duration) Reading { return overBluetooth(0, age) })
	if lost := 2*time.Minute - c.GameTime(); lost > 2*(farFor+150*ms) || len(c.out.tracks) != 2 {
		t.Errorf("the game lost %v, and there were %d tracks", lost, len(c.out.tracks))
	}
}

func TestMusicSkipsNothingForASlowDeviceButDoesForALateGesture(t *testing.T) {
	for status, want := range map[Status]time.Duration{{Gestured: true}: 0, {}: time.Second} {
		m, out := newRig(t, status)
		voice := m.Play(m.Load(Source{Kind: Stream}), Plain, true, InPlay)
		voice.FadeTo(0, 4*time.Second)
		m.Settle(running)
		out.game += time.Second
		out.setStatus(unlocked)
		m.Settle(running)
		if got := out.tracks[0].mix; got.From != want || got.Volume != 0.75 {
			t.Errorf("%+v: it began as %+v, want at %v and a quarter into its fade", status, got, want)
		}
	}
}

func TestALapWrapsAndUnwraps(t *testing.T) {
	l := newLap(2, 5)
	for position, place := range map[float64]float64{1: 1, 4.5: 4.5, 5: 2, 9: 3, 304: 4} {
		if got := l.wrap(position); got != place || l.unwrap(place, position+1) != position || l.unwrap(place, position-1) != position {
			t.Errorf("%v lies at %v, want %v", position, got, place)
		}
	}
	if got := newLap(7, 5).wrap(6); got != 1 {
		t.Errorf("with a LoopFrom past the end, 6 lies at %v", got)
	}
	for _, length := range []float64{0, math.Inf(1), math.NaN()} {
		if l := newLap(0, length); l.wrap(6) != 6 || l.unwrap(6, 20) != 6 {
			t.Errorf("a length of %v moves a position", length)
		}
	}
}

func TestATrackMovesFromItsFirstChangeUntilItStalls(t *testing.T) {
	var m motion
	for _, step := range []struct {
		now, position time.Duration
		moving        bool
	}{{10 * ms, 0, false}, {20 * ms, 5 * ms, true}, {100 * ms, 5 * ms, true}, {200 * ms, 5 * ms, false}, {900 * ms, 9 * ms, true}} {
		if got := m.read(step.now, step.position, 0); got.Moving != step.moving {
			t.Errorf("%+v gives %+v", step, got)
		}
	}
}

func TestAnEarlyPositionIsPassedOver(t *testing.T) {
	var element tie
	for i := range time.Duration(100) {
		position := i * 10 * ms
		if i%7 == 3 {
			position += 15 * ms
		}
		if got := element.steady(position, time.Minute+i*10*ms); got != i*10*ms {
			t.Fatalf("reading %d gives %v", i, got)
		}
	}
}

func TestTheStepsOfAFadeEndAtItsVolumeAndOnTime(t *testing.T) {
	for over, count := range map[time.Duration]int{ms: 1, 40 * ms: 8, 48 * time.Second: 48} {
		volumes, step := fadeSteps(1, 0.2, over)
		if len(volumes) != count || volumes[count-1] != 0.2 || math.Abs(volumes[0]-(1-0.8/float64(count))) > 1e-9 || step*time.Duration(count) != over {
			t.Errorf("over %v: %v, with steps of %v", over, volumes, step)
		}
	}
}

package lab

import (
	"math"
	"strconv"
	"time"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/lab/sim"
	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/world"
)

const (
	ownTicks     = 120 // in the run that it makes up
	visitorTicks = 240
	replayRest   = 2 * time.Second
	steerMost    = 100
)

// replay records a run of a weight on a spring, and plays the recording on other displays, again and again.
type replay struct {
	steer float64 // where the slider is
	own   bool    // the run is not the visitor's

	live     *weight
	recorder *recording.Recorder // while the visitor steers
	text     string              // of the latest whole recording
	steers   []float64           // what it holds for each tick

	beganAt time.Duration
	reruns  []rerun
	finals  [4]float64
}

// A weight is a small world with its own loop. The pointer's x pulls it.
type weight struct {
	*world.World
	loop     *loop.Loop
	x, speed float64
}

func newWeight(change func(*loop.Config)) *weight {
	w := &weight{World: world.New(world.Origin{}, &input.Claims{Pointer: true}, nil), loop: newLoop(change)}
	w.Build(func() world.Scene { return world.Scene{Update: w.update} })
	return w
}

func (w *weight) update(t loop.Tick) {
	const stiffness, damping = 30, 1.2
	w.speed += (stiffness*(w.Input.Now.X-w.x) - damping*w.speed) * t.Seconds
	w.x += w.speed * t.Seconds
}

func (w *weight) tick(t loop.Tick, in input.Snapshot) *world.Change {
	c := &world.Change{Kind: world.Tick, Tick: t, TickRate: w.loop.Config().TickRate, Input: in}
	w.Apply(c)
	return c
}

// A rerun is one lane. With no replayer, it has a variable step, and gets the same steering at the same times.
type rerun struct {
	*weight
	display  *display
	replayer *recording.Replayer
}

func newReplay(setup) experiment {
	e := &replay{own: true}
	e.beginRecording(0)
	for tick := range ownTicks {
		e.record(e.live.loop.Step(), math.Round(60*math.Sin(float64(tick)/15)))
	}
	e.endRecording(0)
	return e
}

func (e *replay) beginRecording(now time.Duration) {
	e.live, e.beganAt, e.steers, e.reruns = newWeight(nil), now, nil, nil
	e.finals = [...]float64{unknown, unknown, unknown, unknown}
	e.recorder = recording.NewRecorder("", e.live.World)
	e.recorder.Built()
}

func (e *replay) record(t loop.Tick, steer float64) {
	e.recorder.Add(e.live.tick(t, input.Snapshot{X: steer}))
	e.steers = append(e.steers, steer)
}

func (e *replay) endRecording(now time.Duration) {
	e.text, e.recorder = e.recorder.Text(), nil
	e.beginReruns(now)
}

func (e *replay) beginReruns(now time.Duration) {
	e.beganAt, e.reruns = now, nil
	for _, hz := range [...]float64{30, 60, 144} {
		replayer, err := recording.Open(e.text)
		if err != nil {
			panic(err)
		}
		e.reruns = append(e.reruns, rerun{newWeight(nil), newDisplay(hz, sim.Clock{}), replayer})
	}
	e.reruns = append(e.reruns, rerun{newWeight(variableStep), newDisplay(12, sim.Clock{}), nil})
}

// receive follows the slider. Its first move begins a recording.
func (e *replay) receive(now time.Duration, name, data string) {
	steer, err := strconv.Atoi(data)
	if name != "steer" || err != nil {
		return
	}
	e.steer = float64(max(-steerMost, min(steer, steerMost)))
	if e.recorder == nil {
		e.own = false
		e.beginRecording(now)
	}
}

func (e *replay) frame(now, _ time.Duration) {
	if e.recorder != nil {
		e.followVisitor(now)
		return
	}
	if now-e.beganAt > e.length()+replayRest {
		e.beginReruns(now)
	}
	for i, r := range e.reruns {
		r.display.until(now-e.beganAt, func(stamp time.Duration) { e.advance(r, stamp) })
		if now-e.beganAt > e.length()+100*time.Millisecond {
			e.finals[i] = r.x
		}
	}
}

func (e *replay) length() time.Duration { return time.Duration(len(e.steers)) * time.Second / 60 }

func (e *replay) followVisitor(now time.Duration) {
	e.live.loop.Advance(now-e.beganAt, func(t loop.Tick) bool {
		e.record(t, e.steer)
		return t.Number < visitorTicks
	})
	if len(e.steers) == visitorTicks {
		e.endRecording(now)
	}
}

func (e *replay) advance(r rerun, stamp time.Duration) {
	r.loop.Advance(stamp, func(t loop.Tick) bool {
		// The recorded tick that ends when this one does.
		switch n := int(math.Round(t.End.Seconds() * 60)); {
		case n > len(e.steers):
		case r.replayer == nil:
			r.tick(t, input.Snapshot{X: e.steers[max(0, n-1)]})
		default:
			r.tick(t, r.replayer.BeforeTick(r.World))
			r.replayer.AfterTick()
		}
		return true
	})
}

func (e *replay) draw(b board) {
	title := "Your run"
	switch {
	case e.own:
		title = "A sample run"
	case e.recorder != nil:
		title = "Recording your run"
	}
	drawWeight(b, 0, neutral, title, e.live.x)
	for i, title := range [...]string{"Replayed at 30 Hz", "Replayed at 60 Hz", "Replayed at 144 Hz", "Variable step, 12 Hz"} {
		x := 0.0
		if i < len(e.reruns) {
			x = e.reruns[i].x
		}
		drawWeight(b, i+1, [...]verdict{right, right, right, wrong}[i], title, x)
	}
}

func drawWeight(b board, n int, v verdict, title string, x float64) {
	const reach = 2.5 * steerMost // it swings well past where it is pulled to
	l := b.lane(n, laneHeight, v, title, figure(x, 6, ""))
	l.track()
	l.runner(l.left+l.length/2+max(-1, min(x/reach, 1))*(l.length-runnerSize)/2, l.middle(), runnerSize, 1)
}

func (e *replay) report(results map[string]float64) {
	if e.recorder == nil {
		results["recorded"] = e.live.x
	}
	results["at30"], results["at60"], results["at144"], results["variable"] = e.finals[0], e.finals[1], e.finals[2], e.finals[3]
}

package lab

import (
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/lab/sim"
	"github.com/frameloop/frameloop/internal/loop"
)

const (
	hitchFor   = 300 * time.Millisecond
	hitchEvery = 4 * time.Second

	meterHz = 60
	// graphFor is the time across a graph. That much has run before the first picture, so the graphs begin full.
	graphFor    = 6 * time.Second
	graphPoints = int(graphFor/time.Second) * meterHz
	// smoothFor is how long the game had run before that, with no hitch. Only the average remembers it.
	smoothFor = time.Minute
)

var meterNames = [...]string{"perFrame", "perSecond", "average"}

// meters reads one game's frames in three ways. The game has a hitch every few seconds.
type meters struct {
	display *display
	loop    *mover

	hitchAt, stalledUntil time.Duration
	asked                 int // hitches that the button has asked for, and that have yet to come
	lastFrame             time.Duration
	frames                float64

	readings [len(meterNames)]float64
	graphs   [len(meterNames)]history // a point for each refresh
}

func newMeters(setup) experiment {
	e := &meters{
		display: newDisplay(meterHz, sim.Exact), loop: newMover(0, nil),
		hitchAt: 3 * time.Second, frames: meterHz * smoothFor.Seconds(),
	}
	e.frame(0, 0)
	return e
}

func (e *meters) receive(_ time.Duration, name, _ string) {
	if name == "hitch" {
		e.asked++
	}
}

func (e *meters) frame(now, _ time.Duration) {
	e.display.until(graphFor+now, func(stamp time.Duration) {
		if stamp >= e.stalledUntil {
			e.read(stamp)
			// One follows another only after a frame, or the two would be one.
			if stamp >= e.hitchAt || e.asked > 0 && stamp >= e.stalledUntil+sim.Step {
				e.asked = max(0, e.asked-1)
				e.stalledUntil, e.hitchAt = stamp+hitchFor-sim.Step/2, stamp+hitchEvery
			}
		}
		for i, reading := range e.readings {
			if reading > 0 {
				e.graphs[i].add(reading)
			}
		}
	})
}

// read gives each meter a frame.
func (e *meters) read(stamp time.Duration) {
	e.loop.frame(stamp)
	if stamp == 0 {
		return // it only sets the clock
	}
	e.frames++
	e.readings = [...]float64{1 / (stamp - e.lastFrame).Seconds(), e.loop.FPS(), e.frames / (smoothFor + stamp).Seconds()}
	e.lastFrame = stamp
}

func (e *meters) draw(b board) {
	var l lane
	for i, graph := range e.graphs {
		title := [...]string{"Per frame", "Once a second", "Average since the start"}[i]
		l = b.lane(i, 88, neutral, title, figure(graph.last(), 1, " fps"))
		l.top, l.height = l.top+6, l.height-8
		l = l.scale(meterHz, "", 0, meterHz/2, meterHz)
		l.curve(graph, graphPoints, meterHz)
	}
	l.note(figure(graphFor.Seconds(), 0, " s ago"), l.left+26, l.bottom()+6)
	l.note("now", l.left+l.length-14, l.bottom()+6)
}

func (e *meters) report(results map[string]float64) {
	for i, name := range meterNames {
		results[name] = slices.Min(e.graphs[i].latest(graphPoints))
	}
	times := e.loop.Stats().FrameTime
	results["p99"], results["max"] = loop.Ms(times.P99), loop.Ms(times.Max)
}

package lab

import (
	"math"
	"time"

	"github.com/frameloop/frameloop/internal/lab/sim"
)

const (
	slowMotion = 40
	// tankSteps is what the drawn accumulator holds: the most that 30 Hz pours in, and its leftover.
	tankSteps = 3
	// accumulatorLead has run before the first picture. In slow motion, the first count of a second would take forty.
	accumulatorLead = time.Second
)

// accumulator shows the product's loop in slow motion.
type accumulator struct {
	display *display
	loop    *mover
	updates history // in each frame
	stamp   time.Duration
	level   float64 // in steps: the leftover, and the time since the latest frame
}

func newAccumulator(s setup) experiment {
	e := &accumulator{display: newDisplay(float64(s.ParamInt("hz", 50, 30, 240)), sim.Exact), loop: newMover(0, nil)}
	e.frame(0, 0)
	return e
}

func (e *accumulator) frame(now, _ time.Duration) {
	now = accumulatorLead + now/slowMotion
	e.display.until(now, func(stamp time.Duration) {
		before := e.loop.Ticks()
		e.loop.frame(stamp)
		if stamp > 0 {
			e.updates.add(float64(e.loop.Ticks() - before))
		}
		e.stamp = stamp
	})
	const head = 3.0 / 8 // the loop starts this far into a step
	e.level = head + float64(e.loop.Stats().Pending+now-e.stamp)/float64(sim.Step)
}

func (e *accumulator) draw(b board) {
	tank := b.lane(0, 76, neutral, "Time waiting", figure(e.level*1000/60, 1, " ms"))
	tank.height = 26
	stepLong := tank.length / tankSteps
	tank.FillRect(tank.left, tank.top, e.level*stepLong, tank.height, tank.color.Fade(0.35))
	tank.FillRect(tank.left, tank.top, math.Floor(e.level)*stepLong, tank.height, b.verdicts[right])
	for step := range tankSteps {
		left, label := tank.left+float64(step)*stepLong, "1/60 s"
		if float64(step+1) <= e.level {
			label = "update due"
		}
		tank.StrokeRect(left, tank.top, stepLong, tank.height, 1.5, b.faint)
		tank.note(label, left+stepLong/2, tank.bottom()+5)
	}

	const pitch = 22
	l := b.lane(1, 82, neutral, "Updates in each frame", figure(e.updates.last(), 0, ""))
	l.height, l.color = 40, b.verdicts[right]
	l.bars(e.updates, pitch, 2)
	shown := e.updates.latest(int(l.length / pitch))
	for i, n := range shown {
		l.note(figure(n, 0, ""), l.left+l.length-(float64(len(shown)-i)-0.35)*pitch, l.bottom()+5)
	}
}

func (e *accumulator) report(results map[string]float64) {
	second := e.updates.latest(int(e.display.hz))
	results["frames"], results["updates"] = float64(len(second)), second.sum()
}

func (e *accumulator) lists(add func(string, history)) { add("pattern", e.updates.latest(listSize)) }

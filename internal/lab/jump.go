package lab

import (
	"slices"
	"time"
)

const (
	gravity          = 2000                                            // units a second, each second
	mostJumpSpeed    = 600                                             // units a second
	longestJump      = 2.0 * mostJumpSpeed / gravity                   // seconds
	highestJump      = mostJumpSpeed * mostJumpSpeed / (2.0 * gravity) // units
	jumpPauseSeconds = 0.6
)

// jump makes the same jump with variable and with fixed steps, at several frame rates.
type jump struct {
	jumpers []*jumper
}

type jumper struct {
	trial
	launchPerSecond, risePerSecond float64
	restLeft                       float64 // seconds until the next jump

	at     point   // x is the seconds since it left the ground
	trail  []point // where each step of this jump landed
	peak   float64 // of this jump so far
	height float64 // of the latest whole jump
}

func newJump(s setup) experiment {
	e := new(jump)
	for _, t := range newTrials() {
		j := &jumper{trial: t, launchPerSecond: s.ParamFloat("speed", mostJumpSpeed, 200, mostJumpSpeed), height: unknown}
		j.launch()
		e.jumpers = append(e.jumpers, j)
	}
	return e
}

func (e *jump) frame(now, _ time.Duration) {
	for _, j := range e.jumpers {
		j.until(now, j.update)
	}
}

func (j *jumper) launch() {
	j.at, j.trail, j.peak, j.risePerSecond = point{}, j.trail[:0], 0, j.launchPerSecond
}

func (j *jumper) update(seconds float64) {
	if j.restLeft > 0 {
		j.restLeft -= seconds
		if j.restLeft <= 0 {
			j.launch()
		}
		return
	}
	j.trail = append(j.trail, j.at)
	j.risePerSecond -= gravity * seconds
	j.at = point{j.at.x + seconds, j.at.y + j.risePerSecond*seconds}
	j.peak = max(j.peak, j.at.y)
	if j.at.y <= 0 {
		j.at.y, j.height, j.restLeft = 0, j.peak, jumpPauseSeconds
	}
}

// draw gives each kind of step a lane, with a column for each frame rate.
func (e *jump) draw(b board) {
	for i, jumpers := range slices.Collect(slices.Chunk(e.jumpers, len(physicsRates))) {
		l := b.lane(i, 168, jumpers[0].verdict, jumpers[0].title+" step", "jump height")
		l.top, l.height, l.length = l.top+20, 100, l.length/float64(len(jumpers))
		for _, j := range jumpers {
			j.draw(l)
			l.left += l.length
		}
	}
}

func (j *jumper) draw(l lane) {
	const margin = 10
	x := func(seconds float64) float64 { return l.left + margin + seconds/longestJump*(l.length-2*margin) }
	y := func(units float64) float64 { return l.bottom() - units/highestJump*l.height }
	centre := l.left + l.length/2

	l.FillRect(l.left, l.bottom(), l.length, 1, l.rule)
	l.note(figure(j.display.hz, 0, " fps"), centre, l.bottom()+6)
	if j.height > 0 {
		l.FillRect(x(0), y(j.height), l.length-2*margin, 1, l.ink)
		l.note(figure(j.height, 1, " units"), centre, y(j.height)-19)
	}
	for _, p := range j.trail {
		l.runner(x(p.x), y(p.y), 3, 0.55)
	}
	l.runner(x(j.at.x), y(j.at.y), 10, 1)
}

func (e *jump) report(results map[string]float64) {
	for _, j := range e.jumpers {
		results[j.name] = j.height
	}
}

package lab

import "time"

const (
	// The lanes are first held by the experiment itself, to have a result with no click.
	firstHoldAt = 600 * time.Millisecond
	holdFor     = 1500 * time.Millisecond
	clampTo     = 100 * time.Millisecond
)

// resume shows what three loops make of the first frame after a pause.
type resume struct {
	setup
	hold      button
	heldUntil time.Duration
	held      bool // the lanes have missed frames, and are about to notice

	away, sleptAt time.Duration // real time without frames, which the lanes' timestamps include
	lastStamp     time.Duration

	kept, clamped float64
	reset         *mover
	from, jumps   [3]float64
}

func newResume(s setup) experiment {
	e := &resume{setup: s, hold: button{env: s.Env, name: "hold"}, reset: newMover(intendedPerSecond, nil), jumps: [...]float64{unknown, unknown, unknown}}
	e.reset.frame(0)
	return e
}

func (e *resume) sleep() {
	e.pause()
	e.sleptAt = e.browser.Now()
}

func (e *resume) wake() { e.away += e.browser.Now() - e.sleptAt }

func (e *resume) pause() {
	e.held = true
	e.reset.Pause()
}

func (e *resume) frame(now, _ time.Duration) {
	if e.hold.clicked() || e.heldUntil == 0 && now >= firstHoldAt {
		e.heldUntil = now + holdFor
		e.pause()
	}
	if now < e.heldUntil {
		return
	}
	stamp, before := now+e.away, e.distances()
	delta := stamp - e.lastStamp
	e.lastStamp = stamp
	e.kept += intendedPerSecond * delta.Seconds()
	e.clamped += intendedPerSecond * min(delta, clampTo).Seconds()
	e.reset.frame(stamp)
	if e.held {
		e.held, e.from = false, before
		for i, distance := range e.distances() {
			e.jumps[i] = distance - before[i]
		}
	}
}

func (e *resume) distances() [3]float64 { return [...]float64{e.kept, e.clamped, e.reset.drawn} }

func (e *resume) draw(b board) {
	for i, distance := range e.distances() {
		title, reading := [...]string{"Keep the old timestamp", "Clamp it to 100 ms", "Reset the clock"}[i], figure(e.jumps[i], 0, " px")
		if e.held {
			reading = "paused"
		}
		l := b.lane(i, laneHeight, [...]verdict{wrong, neutral, right}[i], title, reading)
		if jump := e.jumps[i]; jump > 0 {
			left := l.at(e.from[i])
			l.FillRect(left, l.middle()-7, min(jump, l.left+l.long-left), 14, l.color.Fade(0.3))
		}
		l.run(distance)
	}
}

func (e *resume) report(results map[string]float64) {
	results["kept"], results["clamped"], results["reset"] = e.jumps[0], e.jumps[1], e.jumps[2]
}

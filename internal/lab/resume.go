package lab

import "time"

const (
	// The experiment pauses its lanes again and again, so that a reader sees it whenever they arrive.
	firstHoldAt = 600 * time.Millisecond
	holdFor     = 1500 * time.Millisecond
	runFor      = 2 * time.Second
	// runAfterVisitorFor leaves time to read the result of a pause that the visitor made.
	runAfterVisitorFor = 6 * time.Second
	clampTo            = 100 * time.Millisecond
)

// resume shows what three loops make of the first frame after a pause.
type resume struct {
	setup
	holdAt, heldUntil time.Duration
	slept             bool // the loop itself has stopped since the last frame
	held              bool // the lanes have missed frames, and are about to notice

	away, sleptAt time.Duration // real time without frames, which the lanes' timestamps include
	lastStamp     time.Duration
	pauseSeconds  float64 // of the latest pause

	kept, clamped float64
	reset         *mover
	from, jumps   [3]float64
}

func newResume(s setup) experiment {
	e := &resume{
		setup: s, holdAt: firstHoldAt, reset: newMover(intendedPerSecond, nil),
		pauseSeconds: unknown, jumps: [...]float64{unknown, unknown, unknown},
	}
	e.reset.frame(0)
	return e
}

func (e *resume) sleep() {
	e.pause()
	e.slept, e.sleptAt = true, e.browser.Now()
}

func (e *resume) wake() { e.away += e.browser.Now() - e.sleptAt }

func (e *resume) pause() {
	e.held = true
	e.reset.Pause()
}

func (e *resume) receive(now time.Duration, name, _ string) {
	if name == "hold" {
		e.hold(now)
	}
}

func (e *resume) hold(now time.Duration) {
	e.heldUntil, e.holdAt = now+holdFor, now+holdFor+runFor
	e.pause()
}

func (e *resume) frame(now, _ time.Duration) {
	if e.slept {
		e.slept, e.holdAt = false, now+runAfterVisitorFor
	}
	if now >= e.holdAt {
		e.hold(now)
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
		e.held, e.from, e.pauseSeconds = false, before, delta.Seconds()
		for i, distance := range e.distances() {
			e.jumps[i] = distance - before[i]
		}
	}
}

func (e *resume) distances() [3]float64 { return [...]float64{e.kept, e.clamped, e.reset.drawn} }

func (e *resume) draw(b board) {
	for i, distance := range e.distances() {
		title, reading := [...]string{"Old timestamp", "Clamp to 100 ms", "Reset the clock"}[i], figure(e.jumps[i], 0, " px jump")
		if e.held {
			reading = "paused"
		}
		l := b.lane(i, laneHeight, [...]verdict{wrong, neutral, right}[i], title, reading)
		if jump := e.jumps[i]; jump > 0 {
			l.shade(e.from[i], jump)
		}
		l.run(distance)
	}
}

// shade marks a stretch of the track, which may run off its end and on from its start.
func (l lane) shade(from, length float64) {
	start, lap := l.at(0), max(1, l.length-runnerSize)
	length = min(length, lap)
	beforeEnd := min(length, start+lap-l.at(from))
	l.FillRect(l.at(from), l.middle()-7, beforeEnd, 14, l.color.Fade(0.3))
	l.FillRect(start, l.middle()-7, length-beforeEnd, 14, l.color.Fade(0.3))
}

func (e *resume) report(results map[string]float64) {
	results["pauseSeconds"] = e.pauseSeconds
	results["kept"], results["clamped"], results["reset"] = e.jumps[0], e.jumps[1], e.jumps[2]
}

package lab

import (
	"cmp"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/loop"
)

const hitchFor = 300 * time.Millisecond

// meters reads one stream of real frames in three ways.
type meters struct {
	setup
	hitch  button
	loop   *mover
	frames float64

	perFrame, perSecond, average history
}

func newMeters(s setup) experiment {
	e := &meters{setup: s, hitch: button{env: s.Env, name: "hitch"}, loop: newMover(0, nil)}
	e.loop.frame(0)
	return e
}

func (e *meters) frame(now, gap time.Duration) {
	e.loop.frame(now)
	e.frames++
	e.perFrame.add(1 / gap.Seconds())
	e.average.add(e.frames / now.Seconds())
	if fps := e.loop.FPS(); fps > 0 {
		e.perSecond.add(fps)
	}
	if e.hitch.clicked() {
		spin(e.browser, hitchFor)
	}
}

func (e *meters) draw(b board) {
	most := 1.1 * slices.Max(append(history{60}, e.average...))
	for i, h := range [...]history{e.perFrame, e.perSecond, e.average} {
		title := [...]string{"Per frame", "Once a second", "Average since the start"}[i]
		b.lane(i, 72, neutral, title, figure(h.last(), 1, " fps")).curve(h, 2, most)
	}
}

func (e *meters) report(results map[string]float64) {
	results["perFrame"], results["perSecond"], results["average"] = e.perFrame.last(), e.perSecond.last(), e.average.last()
	times := e.loop.Stats().FrameTime
	results["p99"], results["max"] = cmp.Or(loop.Ms(times.P99), unknown), cmp.Or(loop.Ms(times.Max), unknown)
}

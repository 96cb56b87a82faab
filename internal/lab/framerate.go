package lab

import (
	"cmp"
	"strconv"
	"time"

	"github.com/frameloop/frameloop/internal/loop"
)

var frameRateCaps = [...]int{2, 12, 24, 30, 60, 0}

// frameRate shows one motion under several caps, on the visitor's own frames.
type frameRate struct {
	setup
	circles [len(frameRateCaps)]*mover
}

func newFrameRate(s setup) experiment {
	e := &frameRate{setup: s}
	for i, maxFPS := range frameRateCaps {
		e.circles[i] = newMover(0, func(c *loop.Config) { c.MaxFPS = float64(maxFPS) })
	}
	return e
}

func (e *frameRate) frame(now, _ time.Duration) {
	for _, circle := range e.circles {
		circle.perSecond = e.ParamFloat("speed", 180, 0, 1000)
		circle.frame(now)
	}
}

func (e *frameRate) draw(b board) {
	for i, circle := range e.circles {
		title := "Capped at " + strconv.Itoa(frameRateCaps[i])
		if frameRateCaps[i] == 0 {
			title = "Uncapped"
		}
		b.lane(i, 52, neutral, title, figure(cmp.Or(circle.FPS(), unknown), 0, " fps")).run(circle.drawn)
	}
}

func (e *frameRate) report(results map[string]float64) {
	for i, circle := range e.circles {
		results["cap"+strconv.Itoa(frameRateCaps[i])] = cmp.Or(circle.FPS(), unknown)
	}
}

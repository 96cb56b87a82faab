// Package lab holds the experiments of web/lab.html, one to a file.
//
// Each runs as a scene with timestep="variable", so that it is told of every
// real frame. It passes those frames, or a simulated display's, to its lanes:
// the right ones run package loop, and the wrong ones make the mistake in full.
//
// The page's settings arrive as parameters, and its buttons as messages. Results go
// back as the scene's values or, where they are lists, as messages.
package lab

import (
	"time"

	"github.com/frameloop/frameloop"
)

// A Browser is what some experiments need beyond a scene's Env.
type Browser interface {
	// Now reads a real clock, which runs on through a pause.
	Now() time.Duration
	SetInterval(delay time.Duration, f func()) (cancel func())
	SetTimeout(delay time.Duration, f func()) (cancel func())
}

// A setup is what an experiment is built with. Read each parameter that affects a result
// while building: a change then starts the experiment afresh, and leaves no old result.
type setup struct {
	*frameloop.Env
	browser Browser
}

type experiment interface {
	// frame takes a real frame: the time since the start, and since the frame before.
	frame(now, gap time.Duration)
	draw(b board)
	// report adds each result that has been measured.
	report(results map[string]float64)
}

// A pauseListener is an experiment that must know when it stops getting frames.
type pauseListener interface {
	sleep()
	wake()
}

// A receiver is an experiment with buttons, or with another control that acts while it runs.
type receiver interface {
	// receive takes a message, just before the frame at now.
	receive(now time.Duration, name, data string)
}

// A lister is an experiment with results that are lists.
type lister interface {
	lists(add func(name string, list history))
}

var experiments = map[string]func(setup) experiment{
	"delta-time": newDeltaTime, "frame-rate": newFrameRate, "schedulers": newSchedulers, "meters": newMeters,
	"resume": newResume, "restart": newRestart, "accumulator": newAccumulator, "overload": newOverload,
	"tunnelling": newTunnelling, "jump": newJump, "interpolation": newInterpolation, "limiter": newLimiter,
	"jitter": newJitter, "equal-travel": newEqualTravel, "double-buffer": newDoubleBuffer, "replay": newReplay,
	"music": newMusic, "rollback": newRollback,
}

// needsRealFrames names the experiments that measure the visitor's browser, and so cannot skip ahead.
var needsRealFrames = map[string]bool{"frame-rate": true, "schedulers": true, "interpolation": true}

// Register registers each experiment under the id of its section.
func Register(browser Browser) {
	for id := range experiments {
		frameloop.Register(id, builder(id, browser))
	}
}

package frameloop

import (
	"math/rand/v2"
	"time"

	"github.com/frameloop/frameloop/internal/options"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/world/timers"
)

// An Env is a scene's link to its loop and its page. A scene may keep it.
//
// The page can change the size and the parameters at any time. If the
// constructor has read the one that changes, the scene is rebuilt; otherwise the next read gives the new
// value. [Env.Expand] is the exception.
type Env struct {
	adapterField `frameloop:"-"` //nolint:unused // package bridge finds it by its method
	env          stage.Env
}

// Rand returns the scene's random numbers. They are determined by the page's seed, which is random for each
// run unless the page sets it, and they start again with the scene. Numbers taken in Draw, as for a screen
// shake, come from a stream of their own, and do not change those that ticks get.
func (e *Env) Rand() *rand.Rand { return e.env.World.Rand() }

// Param returns the page's data-name attribute, or fallback if there is none.
// HTML attribute names have no capitals, so "startLevel" reads data-start-level or else data-startlevel.
func (e *Env) Param(name, fallback string) string {
	if text, given := e.env.World.Params.Text(name); given {
		return text
	}
	return fallback
}

// ParamFloat returns the page's data-name attribute as a number from lowest to
// highest, or fallback if there is none. Any other value gives the page an error
// event, and the last good value stays.
func (e *Env) ParamFloat(name string, fallback, lowest, highest float64) float64 {
	return e.env.World.Params.Number(name, fallback, options.Range{Min: lowest, Max: highest})
}

// ParamInt is ParamFloat for a whole number.
func (e *Env) ParamInt(name string, fallback, lowest, highest int) int {
	return int(e.env.World.Params.Number(name, float64(fallback), options.Range{Min: float64(lowest), Max: float64(highest), Whole: true}))
}

// Secret keeps a text, such as a password, out of the recording of this run, also where it has been recorded already.
// Filler of the same length takes its place, and a replay gives the scene that. So store a secret and pass it on,
// but let nothing else depend on it. What [Env.Fetch] sends in a header is secret without this call.
func (e *Env) Secret(text string) { e.env.Secret(text) }

// Start resumes a paused loop, or starts a stopped one. Like Pause, Stop and Restart,
// it takes effect when the scene's current method returns. A tick is never cut short:
// called from a timer, it takes effect after that tick's other timers and its Update.
func (e *Env) Start() { e.env.Control((*stage.Stage).Start) }

// Pause pauses the loop. No tick after the current one runs, not even in this frame.
func (e *Env) Pause() { e.env.Pause() }

// Stop ends this scene, and builds and shows a new one without running it.
func (e *Env) Stop() { e.env.End(false) }

// Restart ends this scene, builds a new one and runs it.
func (e *Env) Restart() { e.env.End(true) }

// A Timer calls a function in game time, so it waits through a pause and follows
// the page's speed. It fires just before the Update of the first tick that reaches its time.
type Timer struct {
	timer *timers.Timer
}

// After calls f once, when d of game time has passed.
func (e *Env) After(d time.Duration, f func()) Timer { return Timer{e.env.World.Timers.After(d, 0, f)} }

// Every calls f each time that d of game time has passed, with no drift: several
// times in a tick if d is shorter than that. It panics if d is under a millisecond.
func (e *Env) Every(d time.Duration, f func()) Timer {
	if d < time.Millisecond {
		panic("frameloop: Every needs an interval of a millisecond or more; write a duration such as 2*time.Second")
	}
	return Timer{e.env.World.Timers.After(d, d, f)}
}

// Stop keeps the timer from firing again. It is safe at any time, and on the zero Timer.
func (t Timer) Stop() {
	if t.timer != nil {
		t.timer.Stop()
	}
}

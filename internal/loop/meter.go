package loop

import "time"

const (
	// meterWindow is a second, less enough that 60 rounded frames fill it.
	meterWindow = time.Second - 2*time.Millisecond
	// historySize holds percentileWindow at 240 Hz.
	historySize = 1024
)

// A Sample describes one drawn frame and the time since the one before.
type Sample struct {
	Gap     time.Duration // real time, unclamped
	Dropped time.Duration // game time
	Ticks   int
}

// Work is the real time that frames took, in its parts.
type Work struct {
	Update, Draw time.Duration // in the scene's methods, with the timers
	Paint        time.Duration // to hand the picture to the browser
}

// A meter counts drawn frames and ticks against real, unclamped time.
// Its rates change once a second, and each covers whole frames.
type meter struct {
	fps, tps, browserHz float64
	work                Work // the mean for a drawn frame

	window  tally
	history [historySize]Sample
	count   int    // samples ever added to history
	open    Sample // gathers until the next drawn frame
}

type tally struct {
	length                time.Duration
	drawn, offered, ticks int
	work                  Work
}

// frame counts one browser frame, once its ticks have run.
func (m *meter) frame(s Sample, drawn bool) {
	m.open.Gap += s.Gap
	m.open.Dropped += s.Dropped
	m.open.Ticks += s.Ticks
	w := &m.window
	w.length += s.Gap
	w.ticks += s.Ticks
	w.offered++
	if !drawn {
		return
	}
	m.history[m.count%historySize], m.open = m.open, Sample{}
	m.count++
	w.drawn++
	if w.length >= meterWindow {
		seconds := w.length.Seconds()
		m.fps, m.tps, m.browserHz = float64(w.drawn)/seconds, float64(w.ticks)/seconds, float64(w.offered)/seconds
		frames := time.Duration(w.drawn)
		m.work = Work{w.work.Update / frames, w.work.Draw / frames, w.work.Paint / frames}
		*w = tally{}
	}
}

// wake counts the ticks of a loop in the background. A reading waits for those that are still due, unless they never end.
func (m *meter) wake(gap time.Duration, ticks int, behind bool) {
	w := &m.window
	w.length += gap
	w.ticks += ticks
	if w.length >= meterWindow && !behind || w.length > MaxBackgroundGap {
		m.fps, m.tps = 0, float64(w.ticks)/w.length.Seconds()
		*w = tally{}
	}
}

package sound

import (
	"strings"
	"syscall/js"
	"time"

	"github.com/frameloop/frameloop/internal/browser/dom"
)

const (
	// limiterSeconds is how far a compressor looks ahead, by its specification.
	limiterSeconds = 0.006
	// guessedLatencySeconds is that of wired speakers, where the browser cannot be asked.
	guessedLatencySeconds = 0.04
	// A voice's position is that of the latest tick, which lies an eighth of a step behind game time on average.
	// Game time is kept ahead of the sound by that much, for a step of 1/60 s.
	tickLagSeconds = 0.002
)

// latencyIsReadable is false in Firefox on Linux. There, reading outputLatency or calling
// getOutputTimestamp waits for the audio thread while it holds a lock that this needs, which can freeze the tab for good.
func latencyIsReadable() bool {
	agent := dom.Window.Get("navigator").Get("userAgent").String()
	return !strings.Contains(agent, "Firefox/") || !strings.Contains(agent, "X11")
}

// deviceLatency returns the seconds from the mixing of a block until it is heard.
func (w *webAudio) deviceLatency() (seconds float64, known bool) {
	if w.readsLatency == nil {
		w.readsLatency = new(latencyIsReadable())
	}
	if *w.readsLatency {
		if latency := w.context.Get("outputLatency"); latency.Type() == js.TypeNumber { // Safari has it from 18.4
			return latency.Float(), true
		}
	}
	return guessedLatencySeconds, false
}

// latencyOf returns the seconds from now until the context's current time is heard. That time moves in blocks,
// and the output's timestamp tells how old the block is. Firefox's leaves out the latency, and so is passed over.
func (w *webAudio) latencyOf(currentTime float64) float64 {
	const longestBlock = 0.1
	seconds, known := w.deviceLatency()
	if known {
		stamp := w.context.Call("getOutputTimestamp")
		heard := stamp.Get("contextTime").Float() + w.Now().Seconds() - stamp.Get("performanceTime").Float()/1000
		if exact := currentTime - heard; exact > seconds && exact < seconds+longestBlock {
			seconds = exact
		}
	}
	return seconds + limiterSeconds - tickLagSeconds
}

func fromSeconds(seconds float64) time.Duration { return time.Duration(seconds * float64(time.Second)) }

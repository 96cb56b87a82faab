package sound

import (
	"syscall/js"
	"time"

	"github.com/frameloop/frameloop/internal/browser/dom"
)

// A pause stops a media element at once. Were it to play on through a fade, it would have to seek back,
// which some servers do not allow, and which is inexact in an MP3 of varying bit rate.
// So its sound is delayed by this much, and the fade is applied to what is still on its way.
const tailSeconds = leadSeconds + 4*timeConstantSeconds

// A streamTrack is one playback of a stream, by a media element of its own.
type streamTrack struct {
	out     *webAudio
	element js.Value
	scope   dom.Scope
	mix     Mix
	loop    bool

	fader *fader   // nil if the element plays straight to the speakers
	gate  js.Value // the gain node that fades a pause

	lap    lap // zero until the length is known
	ready  bool
	held   bool
	motion motion
	tie    tie

	// With no fader, timers change the volume.
	steps    []js.Value
	fadeEnds time.Duration
}

func (s *stream) Open(mix Mix, loop bool) Track {
	t := &streamTrack{out: s.out, mix: mix, loop: loop, motion: motion{position: mix.From}}
	dom.Guard(func() {
		t.element = s.newElement("auto", &t.scope, fadedMs)
		t.element.Set("loop", loop && mix.LoopFrom == 0)
		t.element.Set("preservesPitch", false)
		t.element.Set("defaultPlaybackRate", mix.Pitch) // loading goes back to it
		t.element.Set("playbackRate", mix.Pitch)
		t.element.Set("currentTime", mix.From.Seconds())
		t.scope.Listen(t.element, "loadedmetadata", func(js.Value) { t.learnLength() })
		t.scope.Listen(t.element, "ended", func(js.Value) { t.goRound() })
		if s.sameOrigin {
			t.connect()
		} else {
			s.out.direct[t] = true
			t.element.Set("volume", mix.Volume*s.out.volume)
			t.element.Set("muted", mix.Volume*s.out.volume == 0)
		}
	})
	return t
}

func (t *streamTrack) connect() {
	context := t.out.context
	t.gate = newNode("GainNode", context, map[string]any{})
	tail := newNode("DelayNode", context, map[string]any{"delayTime": tailSeconds})
	context.Call("createMediaElementSource", t.element).Call("connect", tail).Call("connect", t.gate)
	t.fader = new(t.out.newFader(t.gate, t.mix.Pan, t.mix.Volume))
}

// learnLength brings a loop that begins past its end back within the sound.
func (t *streamTrack) learnLength() {
	t.ready = true
	if !t.loop {
		return
	}
	t.lap = newLap(t.mix.LoopFrom.Seconds(), t.element.Get("duration").Float())
	if from := t.mix.From.Seconds(); t.lap.wrap(from) != from {
		t.element.Set("currentTime", t.lap.wrap(from))
	}
}

// goRound makes a loop with an intro, which an element cannot do by itself.
func (t *streamTrack) goRound() {
	if t.loop && t.Ended() { // WebKit also tells of an end that learnLength has gone back from
		t.element.Set("currentTime", t.lap.from)
	}
	if t.loop && !t.held {
		t.Play()
	}
}

func (t *streamTrack) Play() {
	dom.Guard(func() {
		if t.held && t.fader != nil { // the element takes a moment to go on, so this fade is slower than others
			t.gate.Get("gain").Call("setTargetAtTime", 1, t.out.currentTime()+tailSeconds+timeConstantSeconds, 3*timeConstantSeconds)
		}
		if t.held && t.ready {
			t.motion, t.tie = motion{position: t.position(t.motion.position)}, tie{}
		}
		t.held = false
		if t.element.Get("paused").Bool() {
			// A bad file also fires error. After a refusal, the Mixer asks again at the next gesture.
			dom.Then(t.element.Call("play"), func(js.Value) {}, func(js.Value) {})
		}
	})
}

func (t *streamTrack) Pause() {
	dom.Guard(func() {
		t.element.Call("pause")
		if t.fader != nil {
			ramp(t.gate, 0)
		}
	})
	t.held = true
}

func (t *streamTrack) Read(near time.Duration) (r Reading) {
	if !t.ready {
		return Reading{Position: t.mix.From}
	}
	dom.Guard(func() {
		// An element that plays by itself tells what is heard.
		r = t.motion.read(t.out.Now(), t.position(near), fromSeconds(-tickLagSeconds))
		if !r.Moving || t.fader == nil {
			t.tie = tie{}
			return
		}
		clock := t.out.currentTime()
		r.Position, r.Latency = t.tie.steady(r.Position, fromSeconds(clock*t.mix.Pitch)), fromSeconds(tailSeconds+t.out.latencyOf(clock))
	})
	return r
}

func (t *streamTrack) position(near time.Duration) time.Duration {
	return fromSeconds(t.lap.unwrap(t.element.Get("currentTime").Float(), near.Seconds()))
}

func (t *streamTrack) Ended() bool { return t.element.Truthy() && t.element.Get("ended").Bool() }

func (t *streamTrack) SetVolume(volume float64) {
	t.mix.Volume, t.fadeEnds = volume, 0
	if t.fader == nil {
		t.rescale()
	} else {
		dom.Guard(func() { t.fader.rampTo(volume) })
	}
}

func (t *streamTrack) Fade(to float64, over time.Duration) {
	from := t.mix.Volume
	t.mix.Volume, t.fadeEnds = to, t.out.Now()+over
	if t.fader == nil {
		t.rescale()
	} else {
		dom.Guard(func() { t.fader.fade(from, to, over) })
	}
}

func (t *streamTrack) Close() {
	if t.fader == nil {
		t.SetVolume(0)
	} else {
		dom.Guard(func() { t.fader.close() })
	}
	delete(t.out.direct, t)
	t.scope.Close()
}

// rescale takes an element with no fader to its own volume times the output's. It stands in for a ramp, which an element does not have.
func (t *streamTrack) rescale() {
	const shortest = 40 * time.Millisecond
	to, over := t.mix.Volume*t.out.volume, max(shortest, t.fadeEnds-t.out.Now())
	dom.Guard(func() {
		for _, timer := range t.steps {
			dom.Window.Call("clearTimeout", timer)
		}
		t.steps = t.steps[:0]
		setAfter := func(d time.Duration, property string, value any) {
			t.steps = append(t.steps, dom.Window.Call("setTimeout", dom.Window.Get("Reflect").Get("set"), d.Milliseconds(), t.element, property, value))
		}
		if t.held { // nothing can click
			t.element.Set("volume", to)
			t.element.Set("muted", to == 0)
		}
		volumes, step := fadeSteps(t.element.Get("volume").Float(), to, over)
		for i, volume := range volumes {
			setAfter(step*time.Duration(i), "volume", volume)
		}
		// iOS ignores volume, but not muted.
		switch {
		case to > 0:
			t.element.Set("muted", false)
		case t.out.volume == 0:
			setAfter(shortest, "muted", true)
		default:
			setAfter(over, "muted", true)
		}
	})
}

package sound

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
)

// A stream is music, which a media element fetches as it plays.
type stream struct {
	out   *webAudio
	url   string
	other string // a URL to try if that one fails, or ""
	done  func(bytes int, fault string)

	// A file from disk or from another origin plays, but Web Audio would get only silence from it.
	sameOrigin bool
	probe      dom.Scope
}

// loadStream reads only the file's first bytes, so that a bad one is reported before it is needed.
func loadStream(out *webAudio, path string, done func(bytes int, fault string)) *stream {
	s := &stream{out: out, done: done}
	err := dom.Try(func() {
		likely, other := addresses(path)
		if other != "" {
			s.other = dom.Window.Get("URL").New(other, out.programURL).Get("href").String()
		}
		url := dom.Window.Get("URL").New(likely, out.programURL)
		s.url = url.Get("href").String()
		s.sameOrigin = url.Get("protocol").String() != "file:" && url.Get("origin").Equal(dom.Window.Get("origin"))
		element := s.newElement("metadata", &s.probe, 0)
		s.probe.Listen(element, "loadedmetadata", func(js.Value) { s.probe.Close() })
	})
	if err != nil {
		done(0, err.Error())
	}
	return s
}

// newElement returns a media element that lets go of its connection some time after the scope has closed.
func (s *stream) newElement(preload string, scope *dom.Scope, lingerMs float64) js.Value {
	element := dom.Document.Call("createElement", "audio")
	element.Set("preload", preload)
	if s.sameOrigin {
		element.Set("crossOrigin", "anonymous") // so that a redirect to another origin gives sound or an error, and not silence
	}
	element.Set("src", s.url)
	scope.DeferCall(dom.Window, "setTimeout", bound(element, "load"), lingerMs)
	scope.DeferCall(dom.Window, "setTimeout", bound(element, "removeAttribute"), lingerMs, "src")
	scope.Listen(element, "error", func(js.Value) {
		if s.other != "" && element.Get("src").String() != s.other {
			wasPlaying := !element.Get("paused").Bool()
			if element.Set("src", s.other); wasPlaying {
				dom.Then(element.Call("play"), func(js.Value) {}, func(js.Value) {})
			}
			return
		}
		s.done(0, s.url+" was not found, was refused, or is not in a format that this browser knows")
	})
	return element
}

func (s *stream) Free() { s.probe.Close() }

func (s *stream) Open(mix Mix, loop bool) Track {
	t := &streamTrack{out: s.out, volume: mix.Volume}
	dom.Guard(func() {
		t.element = s.newElement("auto", &t.scope, fadedMs)
		t.element.Set("loop", loop)
		t.element.Set("preservesPitch", false)
		t.element.Set("defaultPlaybackRate", mix.Pitch) // loading goes back to it
		t.element.Set("playbackRate", mix.Pitch)
		if s.sameOrigin {
			t.fader = new(s.out.newFader(s.out.context.Call("createMediaElementSource", t.element), mix.Pan, mix.Volume))
		} else {
			s.out.direct[t] = true
			t.element.Set("volume", mix.Volume*s.out.volume)
		}
	})
	return t
}

type streamTrack struct {
	out     *webAudio
	element js.Value
	fader   *fader // nil if the element plays straight to the speakers
	scope   dom.Scope

	volume  float64
	playing bool
	pausing js.Value   // the timer that pauses the element after its fade
	steps   []js.Value // the timers of a fade with no fader
}

func (t *streamTrack) Play() {
	dom.Guard(func() {
		if !t.playing {
			t.playing = true
			dom.Window.Call("clearTimeout", t.pausing)
			t.fadeTo(t.volume)
		}
		if t.element.Get("paused").Bool() {
			// A bad file also fires error. After a refusal, the Mixer asks again at the next gesture.
			dom.Then(t.element.Call("play"), func(js.Value) {}, func(js.Value) {})
		}
	})
}

func (t *streamTrack) Pause() {
	t.playing = false
	dom.Guard(func() {
		t.fadeTo(0)
		t.pausing = afterFade(t.element, "pause")
	})
}

func (t *streamTrack) SetVolume(volume float64) {
	t.volume = volume
	if t.playing {
		dom.Guard(func() { t.fadeTo(volume) })
	}
}

func (t *streamTrack) Ended() bool { return t.element.Truthy() && t.element.Get("ended").Bool() }

func (t *streamTrack) Close() {
	dom.Guard(func() {
		if t.fader != nil {
			t.fader.close()
		} else {
			t.fadeTo(0)
		}
	})
	delete(t.out.direct, t)
	t.scope.Close()
}

func (t *streamTrack) fadeTo(volume float64) {
	if t.fader != nil {
		t.fader.rampTo(volume)
	} else {
		t.stepTo(volume * t.out.volume)
	}
}

// stepTo stands in for a ramp, which an element does not have.
func (t *streamTrack) stepTo(volume float64) {
	const steps, stepMs = 8, 5
	for _, timer := range t.steps {
		dom.Window.Call("clearTimeout", timer)
	}
	t.steps = t.steps[:0]
	setAtStep := func(step int, property string, value any) {
		t.steps = append(t.steps, dom.Window.Call("setTimeout", dom.Window.Get("Reflect").Get("set"), step*stepMs, t.element, property, value))
	}
	from := t.element.Get("volume").Float()
	for step := range steps {
		left := float64(steps-1-step) / steps
		setAtStep(step, "volume", volume+(from-volume)*left)
	}
	// iOS ignores volume, but not muted.
	if volume > 0 {
		t.element.Set("muted", false)
	} else {
		setAtStep(steps, "muted", true)
	}
}

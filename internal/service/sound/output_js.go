package sound

import (
	"math"
	"syscall/js"
	"time"

	"github.com/frameloop/frameloop/internal/browser/dom"
	"github.com/frameloop/frameloop/internal/raf"
)

// webAudio is one loop's Output in a browser. Each method guards itself, as it is called in the middle of a turn.
type webAudio struct {
	element, programURL js.Value

	scope    dom.Scope
	changed  func()
	gestured bool

	context, master js.Value // undefined until Wake
	volume          float64
	direct          map[*streamTrack]bool // those that do not pass through master
	readsLatency    *bool                 // nil until it is needed
}

// NewWebAudio returns the Output for the loop on an element. Streams count from programURL.
func NewWebAudio(element, programURL js.Value) Output {
	return &webAudio{element: element, programURL: programURL, direct: map[*streamTrack]bool{}}
}

func (w *webAudio) Watch(changed func()) {
	w.changed = changed
	onGesture := w.scope.Func(func(args []js.Value) any {
		dom.Guard(func() {
			w.gestured = w.gestured || args[0].Get("isTrusted").Bool()
			changed()
		})
		return nil
	})
	// The window gets an event before the page can stop it. The element is for when it has moved to another window.
	// A finger counts as it lifts, and the first press on a pad gives only gamepadconnected.
	for _, target := range []js.Value{dom.Window, w.element} {
		for _, event := range []string{"keydown", "mousedown", "pointerdown", "pointerup", "touchend", "gamepadconnected"} {
			dom.Guard(func() {
				target.Call("addEventListener", event, onGesture, map[string]any{"capture": true, "passive": true})
				w.scope.DeferCall(target, "removeEventListener", event, onGesture, true)
			})
		}
	}
	w.scope.Listen(dom.Document, "visibilitychange", func(js.Value) { changed() })
}

func (w *webAudio) Status() (status Status) {
	dom.Guard(func() {
		status.Gestured = w.gestured
		// This also knows of a gesture that came while the program loaded, and that Escape is none. Firefox 119 lacks it.
		if activation := dom.Window.Get("navigator").Get("userActivation"); activation.Truthy() {
			status.Gestured = activation.Get("hasBeenActive").Bool()
		}
		status.Running = w.master.Truthy() && w.context.Get("state").String() == "running"
	})
	return status
}

func (w *webAudio) Wake() {
	_ = dom.Try(func() { // with no Web Audio, each sound has given its error
		if w.master.IsUndefined() {
			w.connect(openDevice())
		}
		dom.Then(w.context.Call("resume"), func(js.Value) {}, func(js.Value) {}) // statechange tells if it worked
	})
}

func (w *webAudio) connect(d device) {
	w.context = d.Get("context")
	w.master = newNode("GainNode", w.context, map[string]any{"gain": w.volume})
	w.master.Call("connect", d.Get("input"))
	d.join(w.master, &w.scope)
	w.scope.DeferCall(dom.Window, "setTimeout", bound(w.master, "disconnect"), fadedMs)
	w.scope.DeferCall(w.master.Get("gain"), "setTargetAtTime", 0, 0, timeConstantSeconds)
	w.scope.Listen(w.context, "statechange", func(js.Value) { w.changed() })
}

func (w *webAudio) Now() time.Duration { return raf.Now() }
func (w *webAudio) Close()             { w.scope.Close() }

func (w *webAudio) currentTime() float64 { return w.context.Get("currentTime").Float() }

func (w *webAudio) SetVolume(volume float64) {
	w.volume = volume
	if w.master.Truthy() {
		dom.Guard(func() { ramp(w.master, volume) })
	}
	for t := range w.direct {
		t.rescale()
	}
}

func (w *webAudio) Load(source *Source, done func(bytes int, fault string)) Media {
	if source.Kind == Stream {
		return loadStream(w, source.Name, done)
	}
	return loadBuffer(w, source, done)
}

// A fader is the nodes between one source and the master: its volume, and its place from left to right.
type fader struct {
	gain, last js.Value
	scale      float64
}

// newFader connects a source to the master. Mono is made stereo first, so that it is as loud in the middle as
// it was recorded. A panner then adds one side to the other, and scale takes that gain back.
func (w *webAudio) newFader(source js.Value, pan, volume float64) fader {
	f := fader{scale: 1 / (1 + math.Sin(math.Abs(pan)*math.Pi/2))}
	f.gain = newNode("GainNode", w.context, map[string]any{"gain": volume * f.scale, "channelCount": 2, "channelCountMode": "explicit"})
	f.last = source.Call("connect", f.gain)
	if pan != 0 {
		f.last = f.gain.Call("connect", newNode("StereoPannerNode", w.context, map[string]any{"pan": pan}))
	}
	f.last.Call("connect", w.master)
	return f
}

func (f fader) rampTo(volume float64) (at float64) { return ramp(f.gain, volume*f.scale) }

// fade goes in smoothed steps, and not by one linear ramp, as Firefox cannot stop that part-way with no jump.
func (f fader) fade(from, to float64, over time.Duration) {
	const afterRamp = leadSeconds + 4*timeConstantSeconds
	gain, at := f.gain.Get("gain"), f.gain.Get("context").Get("currentTime").Float()+afterRamp
	volumes, step := fadeSteps(from, to, over)
	for i, volume := range volumes {
		gain.Call("setTargetAtTime", volume*f.scale, at+float64(i)*step.Seconds(), max(step.Seconds()/2, timeConstantSeconds))
	}
	gain.Call("setTargetAtTime", to*f.scale, at+over.Seconds(), timeConstantSeconds)
}

// close fades out and lets go of the nodes. It returns the context's time at which the fade begins.
func (f fader) close() (at float64) {
	const laterMs = 1000 // a busy device can be far behind the page's clock
	dom.Window.Call("setTimeout", bound(f.last, "disconnect"), laterMs)
	return f.rampTo(0)
}

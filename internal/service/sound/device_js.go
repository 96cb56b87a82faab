package sound

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
)

// A device is the page's one audio context. It is kept on the document under a symbol, where
// every program finds it, of this release or a later one: so add to its properties, and change none.
//
//	context  the AudioContext
//	input    the node that loops connect to
//	users    a Set of the loops that do
//	sleep    the timer that suspends the context, once there are none
type device struct{ js.Value }

func deviceKey() js.Value { return dom.Window.Get("Symbol").Call("for", "frameloop.audio") }

// openDevice returns the page's device, and makes it if there is none.
func openDevice() device {
	reflect := dom.Window.Get("Reflect")
	shared := reflect.Call("get", dom.Document, deviceKey())
	if shared.IsUndefined() {
		context := dom.Window.Get("AudioContext").New()
		shared = js.ValueOf(map[string]any{"context": context, "input": newLimiter(context), "users": dom.Window.Get("Set").New()})
		reflect.Call("set", dom.Document, deviceKey(), shared)
	}
	return device{shared}
}

// newLimiter returns a node that keeps the sum of many voices from clipping, and leaves all that is quieter as it is.
func newLimiter(context js.Value) js.Value {
	// The threshold leaves room for what gets past before it has reacted.
	// A compressor adds 0.6 of what it takes from a full-scale signal, here 0.74 dB, to all that passes.
	const undoMakeupGain = 0.9182
	limiter := newNode("DynamicsCompressorNode", context, map[string]any{"threshold": -1.3, "knee": 0, "ratio": 20, "attack": 0.001, "release": 0.05})
	limiter.Call("connect", newNode("GainNode", context, map[string]any{"gain": undoMakeupGain})).Call("connect", context.Get("destination"))
	return limiter
}

// join counts a loop as a user until its scope closes. A context with none is suspended, as a running one keeps the speakers awake.
func (d device) join(user js.Value, scope *dom.Scope) {
	users := d.Get("users")
	dom.Window.Call("clearTimeout", d.Get("sleep"))
	users.Call("add", user)
	scope.Defer(func() {
		if users.Get("size").Int() == 0 {
			d.Set("sleep", afterFade(d.Get("context"), "suspend"))
		}
	})
	scope.DeferCall(users, "delete", user)
}

// A change of volume begins a little ahead, as the context's clock can be that far behind
// the samples. It then comes within a thousandth of its target in seven time constants.
const (
	leadSeconds         = 0.02
	timeConstantSeconds = 0.003
	fadedSeconds        = leadSeconds + 10*timeConstantSeconds
	fadedMs             = 2 * 1000 * fadedSeconds // on the page's clock, which is not the context's
)

// ramp brings a gain node to a volume, in place of any fade, and returns the context's time at which it begins to.
func ramp(gain js.Value, volume float64) (at float64) {
	at = gain.Get("context").Get("currentTime").Float() + leadSeconds
	gain.Get("gain").Call("cancelScheduledValues", at)
	gain.Get("gain").Call("setTargetAtTime", volume, at, timeConstantSeconds)
	return at
}

// afterFade calls a method once a ramp that begins now is over, and returns the timer. It needs no Go.
func afterFade(target js.Value, method string, args ...any) js.Value {
	return dom.Window.Call("setTimeout", append([]any{bound(target, method), fadedMs}, args...)...)
}

func bound(target js.Value, method string) js.Value { return target.Get(method).Call("bind", target) }

func newNode(class string, context js.Value, options map[string]any) js.Value {
	return dom.Window.Get(class).New(context, options)
}

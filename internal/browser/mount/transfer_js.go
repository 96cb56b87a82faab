package mount

import (
	"runtime"
	"syscall/js"
	"time"

	"github.com/frameloop/frameloop/internal/browser/dom"
	"github.com/frameloop/frameloop/internal/canvas/images"
	"github.com/frameloop/frameloop/internal/raf"
	"github.com/frameloop/frameloop/internal/service/sound"
	"github.com/frameloop/frameloop/internal/service/transfer"
)

// lastArrival is when any request with a MaxSilence last got data. Over HTTP/2, the others may be waiting their turn.
var lastArrival time.Duration

// Send implements transfer.Network. Unlike fetch, an XMLHttpRequest tells its progress with no call into Go for each part.
func (h *host) Send(r transfer.Request, progress func(bytes int), done func(transfer.Answer)) (cancel func()) {
	var scope, silence dom.Scope
	scope.Defer(silence.Close)
	end := func(a transfer.Answer) {
		scope.Close()
		done(a)
	}
	failWith := func(fault transfer.Fault) func(js.Value) {
		return func(js.Value) { end(transfer.Answer{Fault: fault}) }
	}
	var awaitData func(time.Duration)
	awaitData = func(wait time.Duration) {
		silence.Close()
		silence.After(wait, func() {
			if left := lastArrival + r.MaxSilence - raf.Now(); left > 0 {
				awaitData(left)
			} else {
				end(transfer.Answer{Fault: transfer.TimedOut})
			}
		})
	}
	fault := transfer.NoFault
	err := dom.Try(func() {
		url := dom.Window.Get("URL").New(r.URL, programURL)
		if url.Get("protocol").String() == "file:" {
			fault = transfer.FromDisk
			return
		}
		request := newRequest(r, url)
		if r.Method == "GET" {
			scope.DeferCall(request, "abort")
		} else {
			scope.Defer(func() { request.Call("abort") }) // so it goes on if the program ends
		}
		scope.Listen(request, "error", failWith(transfer.Unreachable))
		scope.Listen(request, "abort", failWith(transfer.Unreachable)) // by the browser's Stop button
		scope.Listen(request, "timeout", failWith(transfer.TimedOut))
		scope.Listen(request, "progress", func(e js.Value) {
			if r.MaxSilence > 0 {
				lastArrival = raf.Now()
			}
			progress(e.Get("loaded").Int())
		})
		scope.Listen(request, "load", func(js.Value) {
			end(transfer.Answer{Status: request.Get("status").Int(), Body: dom.Bytes{Array: dom.Window.Get("Uint8Array").New(request.Get("response"))}})
		})
		if r.MaxSilence > 0 {
			awaitData(r.MaxSilence)
		}
		request.Call("send", dom.NewBytes([]byte(r.Body)).Array)
	})
	if err != nil {
		fault = transfer.Invalid
	}
	if fault != transfer.NoFault {
		end(transfer.Answer{Fault: fault})
	}
	return scope.Close
}

func newRequest(r transfer.Request, url js.Value) js.Value {
	request := dom.Window.Get("XMLHttpRequest").New()
	request.Call("open", r.Method, url)
	request.Set("responseType", "arraybuffer")
	request.Set("timeout", r.Timeout.Milliseconds())
	for name, value := range r.Header {
		request.Call("setRequestHeader", name, value)
	}
	return request
}

// Log implements [stage.Host].
func (*host) Log(message string) {
	dom.Guard(func() { dom.Window.Get("console").Call("warn", "frameloop: "+message) })
}

// DecodeImage implements stage.Devices.
func (h *host) DecodeImage(id images.ImageID, _ string, file transfer.Blob, done func(fault string)) {
	h.renderer.Decode(id, file.(dom.Bytes), done)
}

// DecodeSound implements stage.Devices.
func (*host) DecodeSound(file transfer.Blob, done func(samples any, fault string)) {
	sound.Decode(file.(dom.Bytes), func(samples js.Value, fault string) { done(samples, fault) })
}

// Collect implements stage.Devices. JavaScript keeps all that a js.Value has referred to until Go's collector has run, however large it is.
func (*host) Collect() { go runtime.GC() }

// Go implements stage.Devices.
func (*host) Go(f func()) { go f() }

// Call implements stage.Devices. There is one thread, and a stage may be called between any two of its steps.
func (*host) Call(f func()) { f() }

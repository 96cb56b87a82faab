package sound

import (
	"cmp"
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
)

// decodedPerSecond is the rate of most devices. At any other, the browser converts as it plays.
const decodedPerSecond = 48000

// Decode calls done, now or later, with a file's AudioBuffer or the reason that it has none. It leaves the file as it is.
func Decode(file dom.Bytes, done func(samples js.Value, fault string)) {
	err := dom.Try(func() {
		// A WAV keeps its own rate: a decoder that converts it softens both ends, and a loop then clicks.
		// An offline context needs no gesture, and no device.
		decoder := dom.Window.Get("OfflineAudioContext").New(1, 1, cmp.Or(wavPerSecond(file), decodedPerSecond))
		dom.Then(decoder.Call("decodeAudioData", file.Array.Call("slice").Get("buffer")),
			func(samples js.Value) { done(samples, "") },
			func(reason js.Value) { done(js.Null(), dom.Window.Call("String", reason).String()) })
	})
	if err != nil {
		done(js.Null(), err.Error())
	}
}

package sound

import (
	"math"
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
)

// A buffer is an effect, decoded whole.
type buffer struct {
	out     *webAudio
	decoded *Decoded // an AudioBuffer
	seconds float64
	freed   bool
}

func loadBuffer(out *webAudio, source *Source, done func(bytes int, fault string)) *buffer {
	b := &buffer{out: out}
	decoded := func(samples js.Value) {
		if !b.freed {
			b.hold(&Decoded{Samples: samples})
			done(4*samples.Get("length").Int()*samples.Get("numberOfChannels").Int(), "")
		}
	}
	err := dom.Try(func() {
		if source.Kind == Loaded {
			b.hold(source.Decoded)
			done(0, "")
			return
		}
		file := dom.NewBytes([]byte(source.Data))
		if source.Kind == File {
			Decode(file, func(samples js.Value, fault string) {
				if fault == "" {
					decoded(samples)
				} else if !b.freed {
					done(0, fault)
				}
			})
			return
		}
		samples := dom.Window.Get("AudioBuffer").New(map[string]any{"length": source.Count(), "sampleRate": source.PerSecond})
		samples.Call("copyToChannel", dom.Window.Get("Float32Array").New(file.Array.Get("buffer")), 0)
		decoded(samples)
	})
	if err != nil {
		done(0, err.Error())
	}
	return b
}

func (b *buffer) hold(d *Decoded) {
	b.decoded = d
	if samples, ok := d.Samples.(js.Value); ok {
		b.seconds = samples.Get("duration").Float()
	}
}

func (b *buffer) Free() { b.decoded, b.freed = nil, true }

func (b *buffer) Open(mix Mix, loop bool) Track { return &bufferTrack{buffer: b, mix: mix, loop: loop} }

// A bufferTrack makes a new source node each time that it plays, as one cannot be paused.
type bufferTrack struct {
	buffer *buffer
	mix    Mix
	loop   bool

	source js.Value // undefined while it is paused
	fader  fader
	scope  dom.Scope

	resumes       bool    // it has played before
	offsetSeconds float64 // where in the buffer the source began, or the next will
	beganAt       float64 // on the context's clock
}

func (t *bufferTrack) Play() {
	if t.source.Truthy() {
		return
	}
	dom.Guard(func() {
		out := t.buffer.out
		source := newNode("AudioBufferSourceNode", out.context, map[string]any{"buffer": t.buffer.decoded.Samples, "loop": t.loop, "playbackRate": t.mix.Pitch})
		if t.resumes {
			t.fader = out.newFader(source, t.mix.Pan, 0)
			t.beganAt = t.fader.rampTo(t.mix.Volume)
		} else { // at once, and with its attack whole
			t.fader = out.newFader(source, t.mix.Pan, t.mix.Volume)
			t.beganAt = t.now()
		}
		source.Call("start", t.beganAt, t.offsetSeconds)
		t.source, t.resumes = source, true
		if t.loop { // if the program ends, nothing else would stop it
			t.scope.DeferCall(dom.Window.Get("Reflect"), "set", source, "loop", false)
		}
	})
}

func (t *bufferTrack) Pause() {
	if t.source.IsUndefined() {
		return
	}
	dom.Guard(func() {
		at := t.fader.close()
		t.source.Call("stop", at+fadedSeconds)
		t.offsetSeconds = t.positionAt(at)
	})
	t.source = js.Undefined()
	t.scope.Close()
}

func (t *bufferTrack) Close() { t.Pause() }

func (t *bufferTrack) SetVolume(volume float64) {
	t.mix.Volume = volume
	if t.source.Truthy() {
		dom.Guard(func() { t.fader.rampTo(volume) })
	}
}

func (t *bufferTrack) Ended() bool {
	position := t.offsetSeconds
	if t.source.Truthy() {
		position = t.positionAt(t.now())
	}
	return position >= t.buffer.seconds
}

// positionAt returns how far into the buffer the source is, at a time on the context's clock.
func (t *bufferTrack) positionAt(at float64) (seconds float64) {
	seconds = t.offsetSeconds + max(at-t.beganAt, 0)*t.mix.Pitch
	if t.loop {
		return math.Mod(seconds, t.buffer.seconds)
	}
	return seconds
}

func (t *bufferTrack) now() float64 { return t.buffer.out.context.Get("currentTime").Float() }

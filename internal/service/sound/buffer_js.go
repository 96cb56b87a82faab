package sound

import (
	"math"
	"syscall/js"
	"time"

	"github.com/frameloop/frameloop/internal/browser/dom"
)

// A buffer is an effect, decoded whole.
type buffer struct {
	out                *webAudio
	decoded            *Decoded // an AudioBuffer
	seconds, perSecond float64
	freed              bool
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
		b.seconds, b.perSecond = samples.Get("duration").Float(), samples.Get("sampleRate").Float()
	}
}

func (b *buffer) Free() { b.decoded, b.freed = nil, true }

func (b *buffer) Open(mix Mix, loop bool) Track {
	return &bufferTrack{
		buffer: b, mix: mix, loop: loop, lap: newLap(b.onSample(mix.LoopFrom), b.seconds),
		offsetSeconds: b.onSample(mix.From), resumes: mix.From > 0,
	}
}

// onSample returns the seconds to the nearest sample. Between two, a browser would blend them.
func (b *buffer) onSample(d time.Duration) float64 {
	return math.Round(d.Seconds()*b.perSecond) / b.perSecond
}

// A bufferTrack makes a new source node each time that it plays, as one cannot be paused.
type bufferTrack struct {
	buffer *buffer
	mix    Mix
	loop   bool
	lap    lap

	source js.Value // undefined while it is paused
	fader  fader
	scope  dom.Scope
	motion motion

	resumes       bool    // it begins part-way
	offsetSeconds float64 // the position at which the source began, or the next will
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
			if t.mix.Synced {
				t.beganAt += leadSeconds // so that it begins when it is told to
			}
		}
		offset := t.offsetSeconds
		if t.loop {
			source.Set("loopStart", t.lap.from)
			source.Set("loopEnd", t.lap.to)
			offset = t.lap.wrap(offset)
		}
		source.Call("start", t.beganAt, min(offset, t.buffer.seconds))
		t.motion = motion{position: fromSeconds(t.offsetSeconds)}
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

func (t *bufferTrack) Fade(to float64, over time.Duration) {
	if t.source.Truthy() {
		dom.Guard(func() { t.fader.fade(t.mix.Volume, to, over) })
	}
	t.mix.Volume = to
}

func (t *bufferTrack) Read(time.Duration) (r Reading) {
	dom.Guard(func() {
		out, now := t.buffer.out, t.now()
		r = t.motion.read(out.Now(), fromSeconds(t.positionAt(now)), fromSeconds(out.latencyOf(now)))
	})
	return r
}

func (t *bufferTrack) Ended() bool {
	position := t.offsetSeconds
	if t.source.Truthy() {
		position = t.positionAt(t.now())
	}
	return position >= t.buffer.seconds
}

// positionAt returns how far the source has come, at a time on the context's clock. It does not wrap.
func (t *bufferTrack) positionAt(at float64) (seconds float64) {
	return t.offsetSeconds + max(at-t.beganAt, 0)*t.mix.Pitch
}

func (t *bufferTrack) now() float64 { return t.buffer.out.currentTime() }

package sound

import (
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A fake is an Output that does only what its test says, and fails the test on any call that a browser would punish.
type fake struct {
	t         fataler
	status    Status
	changed   func()
	now, game time.Duration
	volume    float64
	calls     int // of the methods that would cross to JavaScript in a steady frame
	wakes     int
	closed    bool

	media  []*fakeMedia
	tracks []*fakeTrack
}

func (f *fake) Watch(changed func())     { f.changed = changed }
func (f *fake) Now() time.Duration       { return f.now }
func (f *fake) SetVolume(volume float64) { f.volume = volume }
func (f *fake) Close()                   { f.closed = true }

func (f *fake) Status() Status {
	f.calls++
	return f.status
}

func (f *fake) Wake() {
	if !f.status.Gestured {
		f.t.Fatalf("woken before a gesture")
	}
	f.wakes++
}

func (f *fake) Load(source *Source, done func(int, string)) Media {
	r := &fakeMedia{out: f, source: *source, done: done, ready: source.Kind == Stream}
	f.media = append(f.media, r)
	return r
}

func (f *fake) setStatus(status Status) {
	f.status = status
	f.changed()
}

// finishLoading decodes all that waits. A source named "bad" fails.
func (f *fake) finishLoading(bytes int) {
	for _, r := range f.media {
		switch {
		case r.freed || r.finished:
		case r.source.Name == "bad":
			r.ready = false
			r.done(0, "it is bad")
		case r.source.Kind != Stream:
			r.ready = true
			r.done(bytes, "")
		}
		r.finished = true
	}
}

func (f *fake) openTracks() []*fakeTrack {
	return slices.DeleteFunc(slices.Clone(f.tracks), func(t *fakeTrack) bool { return t.closed })
}

type fakeMedia struct {
	out                    *fake
	source                 Source
	done                   func(int, string)
	ready, finished, freed bool
}

func (r *fakeMedia) Free() {
	if r.freed || slices.ContainsFunc(r.out.openTracks(), func(t *fakeTrack) bool { return t.media == r }) {
		r.out.t.Fatalf("%+v is freed twice, or while it has a track", r.source)
	}
	r.freed = true
}

func (r *fakeMedia) Open(mix Mix, loop bool) Track {
	if r.freed || !r.ready || !r.out.status.Running {
		r.out.t.Fatalf("opened %+v with the status %+v", r, r.out.status)
	}
	t := &fakeTrack{media: r, mix: mix, loop: loop, openedAt: r.out.now}
	r.out.tracks = append(r.out.tracks, t)
	return t
}

type fakeTrack struct {
	media                        *fakeMedia
	mix                          Mix
	plays                        int
	reading                      Reading
	openedAt                     time.Duration
	loop, playing, ended, closed bool
}

func (t *fakeTrack) use() {
	t.media.out.calls++
	if t.closed {
		t.media.out.t.Fatalf("a track is used after Close")
	}
}

func (t *fakeTrack) Play() {
	t.use()
	if t.ended {
		t.media.out.t.Fatalf("a track that has ended is played again")
	}
	t.playing = true
	t.plays++
}

func (t *fakeTrack) Pause()                      { t.use(); t.playing = false }
func (t *fakeTrack) SetVolume(volume float64)    { t.use(); t.mix.Volume = volume }
func (t *fakeTrack) Fade(float64, time.Duration) { t.use() }
func (t *fakeTrack) Read(time.Duration) Reading  { t.use(); return t.reading }
func (t *fakeTrack) Ended() bool                 { t.use(); return t.ended }
func (t *fakeTrack) Close()                      { t.use(); t.playing, t.closed = false, true }

var (
	running  = Conditions{State: lifecycle.Running, Volume: 1, Speed: 1}
	unlocked = Status{Gestured: true, Running: true}
)

func newRig(t fataler, status Status) (*Mixer, *fake) {
	out := &fake{t: t, status: status}
	return NewMixer(out, func() {}, func() time.Duration { return out.game }), out
}

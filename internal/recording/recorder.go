package recording

import (
	"maps"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/text/suggest"
	"github.com/frameloop/frameloop/internal/world"
)

// A Recorder writes down one run of one scene.
type Recorder struct {
	// MaxBytes and MaxTicks are where it stops. They are the format's own, but for tests.
	MaxBytes, MaxTicks int

	world *world.World
	top
	transcript      // of the lines that follow the top
	body       part // those of them that have fitted
	secrets    []*secret
	unread     map[int]int // where in the body each unreadMark is, by the number of its request
	whole      Progress
	full       bool

	values map[string]float64 // as the lines so far give them
	second time.Duration      // of game time, in which the values were last noted

	// These two are noteLastLines's own. They are here so that it allocates nothing.
	draft transcript
	asked input.Reader
}

// NewRecorder begins a recording. Call it before the scene is built, and Built after.
func NewRecorder(scene string, w *world.World) *Recorder {
	r := &Recorder{MaxBytes: MaxBytes, MaxTicks: MaxTicks, world: w, unread: map[int]int{}, values: map[string]float64{}}
	r.out.tick = beforeBuild
	r.top = top{scene: scene, origin: w.Origin(), read: map[string]bool{}}
	w.Params.OnFirstRead(r.addReadParam)
	w.Pending.OnReadBody = r.addReadBody
	w.Input.OnAsk = r.noteLastLines
	r.writeTop()
	r.noteLastLines()
	return r
}

// Built records that the constructor has returned.
func (r *Recorder) Built() { r.out.tick = 0 }

// Full reports whether the recording has ended before the run.
func (r *Recorder) Full() bool { return r.full }

// Records reports whether the Recorder is this world's.
func (r *Recorder) Records(w *world.World) bool { return r != nil && r.world == w }

// Add records a change that the world has just had, and so knows what the scene has read.
// It reports true for the one change that does not fit. The recording then ends before it.
func (r *Recorder) Add(c *world.Change) (filled bool) {
	if r.full {
		return false
	}
	r.addChange(c)
	if second := c.Tick.End / time.Second; c.Kind == world.Tick && second != r.second {
		r.second = second
		r.addValues(r.world.Values())
	}
	r.full = !r.keepIfItFits()
	r.noteLastLines()
	return r.full
}

func (r *Recorder) addChange(c *world.Change) {
	switch {
	case c.Kind == world.Reseed:
		// A run has one seed for a server to pin. A scene that had used the old one is rebuilt.
		r.origin.Seed = c.Seed
		r.writeTop()
	case c.Kind == world.Param && !r.read[suggest.Fold(c.Name)]:
		r.followUnreadParam(suggest.Fold(c.Name))
	case c.Kind == world.Answered && !failed(c):
		r.out.change(*c)
		r.noteUnread(c.Number)
	default:
		r.add(c, &r.world.Input)
	}
}

// spareBytes are kept free for the last line.
const spareBytes = 32

// keepIfItFits makes the lines that have been written a part of the recording, and reports false if they do not fit.
func (r *Recorder) keepIfItFits() bool {
	if len(r.head.plain)+len(r.notes)+len(r.out.text)+spareBytes > r.MaxBytes || r.out.tick > r.MaxTicks {
		return false
	}
	r.body.grow(r.out.text, r.secrets)
	r.whole.ticks = max(0, r.out.tick)
	r.noteTexts()
	return true
}

// Text returns the recording so far, for anyone to have: with no secret, and no parameter or answer's body that the scene has not read.
// Called from inside a tick, it includes that tick, but not its unfinished values.
func (r *Recorder) Text() string {
	ending := r.ending()
	return withoutUnread(ending.join(ending.public))
}

// PrivateText is Text with nothing left out, for a replay that its own player will play on from. [Public] turns it into Text.
func (r *Recorder) PrivateText() string {
	ending := r.ending()
	return ending.join(ending.private)
}

// ending adds the last lines to a copy of the Recorder. They lie past the end of the Recorder's own text.
func (r *Recorder) ending() Progress {
	if r.full {
		return r.whole
	}
	underWay := r.world.UnderWay()
	var values map[string]float64
	if underWay == nil {
		values = r.world.Values() // before the copy, as Values may read a saved value
	}
	ending := *r
	ending.values = maps.Clone(r.values)
	known := &ending.known.Input
	known.Buttons, known.Fingers = slices.Clone(known.Buttons), slices.Clone(known.Fingers)
	if underWay != nil {
		ending.addChange(underWay)
	}
	ending.addValues(values)
	ending.keepIfItFits()
	return ending.whole
}

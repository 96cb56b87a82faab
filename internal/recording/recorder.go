package recording

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/world"
)

// A Recorder writes down one run of one scene.
type Recorder struct {
	// MaxBytes and MaxTicks are where it stops. They are the format's own, but for tests.
	MaxBytes, MaxTicks int

	world *world.World
	Progress
	built  bool
	seedAt int // where in the text the seed's number is

	// A Replayer has these from the lines so far, so only what differs needs a line.
	input    input.Snapshot
	tickRate float64
	length   time.Duration
	values   map[string]float64

	second   time.Duration // of game time, in which the values were last noted
	full     bool
	goodText int // how much of text was there after the last change that fitted
	goodTick int
}

// Progress is a recording so far.
type Progress struct {
	text    []byte // all but the first line and the last
	ticks   int
	version int
}

// NewRecorder begins a recording. Call it before the scene is built, and Built after.
func NewRecorder(scene string, w *world.World) *Recorder {
	origin := w.Origin()
	r := &Recorder{MaxBytes: MaxBytes, MaxTicks: MaxTicks, world: w, Progress: Progress{version: 1}, values: map[string]float64{}}
	r.line("scene").word(scene)
	r.seedAt = len(r.line("seed").text)
	r.numbers(float64(origin.Seed))
	r.line("size").numbers(origin.Width, origin.Height)
	for _, name := range slices.Sorted(maps.Keys(origin.Params)) {
		value := origin.Params[name]
		r.line("param").word(name).word(value.Text)
		if value.LastGood != "" && value.LastGood != value.Text {
			r.word(value.LastGood)
		}
	}
	r.goodText = len(r.text)
	return r
}

// Built records that the constructor has returned.
func (r *Recorder) Built() { r.built = true }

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
	return r.checkRoom()
}

func (r *Recorder) addChange(c *world.Change) {
	switch c.Kind {
	case world.Tick:
		r.addPace(c)
		r.addInput()
		r.ticks++
	case world.Menu:
		r.addInput()
		r.line("menu")
	case world.Pause:
		r.line("pause")
	case world.Resume:
		r.line("resume")
	case world.Resize:
		r.line("size").numbers(c.Width, c.Height)
	case world.Reseed:
		r.replaceSeed(c.Seed)
	case world.Param:
		r.line("param").word(c.Name)
		if c.Text != nil {
			r.word(*c.Text)
		}
	case world.Stored:
		r.line("saved").word(c.Name)
		if c.Saved.Found {
			r.word(c.Saved.Text)
		}
	case world.Refused:
		r.line("refused").numbers(float64(c.Number)).word(*c.Text)
	case world.Loaded, world.Answered, world.Returned:
		r.addOutcome(c)
	default:
		r.addScreen(c)
	}
}

// replaceSeed changes the line at the top, so that a run has one seed for a server to pin. A scene that had used the old one is rebuilt.
func (r *Recorder) replaceSeed(seed uint32) {
	end := r.seedAt
	for r.text[end] != '\n' {
		end++
	}
	before := len(r.text)
	r.text = append(appendNumber(r.text[:r.seedAt:r.seedAt], float64(seed)), r.text[end:]...)
	r.goodText += len(r.text) - before
}

// spareBytes are kept free for the first line and the last.
const spareBytes = len(heading) + 34

func (r *Recorder) checkRoom() (filled bool) {
	if len(r.text)+spareBytes > r.MaxBytes || r.ticks > r.MaxTicks {
		r.full, r.text, r.ticks = true, r.text[:r.goodText], r.goodTick
		return true
	}
	r.goodText, r.goodTick = len(r.text), r.ticks
	return false
}

// Text returns the recording so far. Called from inside a tick, it includes that tick, but not its unfinished values.
func (r *Recorder) Text() string {
	ending := r.ending()
	if len(ending.text)+spareBytes > r.MaxBytes || ending.ticks > r.MaxTicks {
		ending = r
	}
	return heading + " " + strconv.Itoa(ending.version) + string(ending.text) + "\n" + strconv.Itoa(ending.ticks) + " end\n"
}

// ending returns a copy of the Recorder with the last lines added. They lie past the end of the Recorder's own text.
func (r *Recorder) ending() *Recorder {
	if r.full {
		return r
	}
	underWay := r.world.UnderWay()
	var values map[string]float64
	if underWay == nil {
		values = r.world.Values() // before the copy, as Values may read a saved value
	}
	ending := *r
	ending.values = maps.Clone(r.values)
	ending.input.Buttons, ending.input.Fingers = slices.Clone(r.input.Buttons), slices.Clone(r.input.Fingers)
	if underWay != nil {
		ending.addChange(underWay)
	}
	ending.addValues(values)
	return &ending
}

func (r *Recorder) addPace(c *world.Change) {
	switch {
	case c.TickRate > 0 && c.TickRate != r.tickRate:
		r.tickRate, r.length = c.TickRate, 0
		r.line("rate").numbers(c.TickRate)
	case c.TickRate == 0 && c.Tick.Length != r.length:
		r.tickRate, r.length = 0, c.Tick.Length
		r.line("step").numbers(float64(c.Tick.Length))
	}
}

func (r *Recorder) line(verb string) *Recorder {
	r.version = max(r.version, versionOf(verb))
	r.text = append(r.text, '\n')
	if r.built {
		r.text = append(strconv.AppendInt(r.text, int64(r.ticks), 10), ' ')
	}
	r.text = append(r.text, verb...)
	return r
}

func (r *Recorder) word(text string) *Recorder {
	r.text = appendWord(append(r.text, ' '), text)
	return r
}

func (r *Recorder) numbers(numbers ...float64) *Recorder {
	for _, n := range numbers {
		r.text = appendNumber(r.text, n)
	}
	return r
}

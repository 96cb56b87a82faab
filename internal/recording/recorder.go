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
	text  []byte
	ticks int
	built bool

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

// NewRecorder begins a recording. Call it before the scene is built, and Built after.
func NewRecorder(scene string, w *world.World) *Recorder {
	origin := w.Origin()
	r := &Recorder{MaxBytes: MaxBytes, MaxTicks: MaxTicks, world: w, values: map[string]float64{}}
	r.text = append(r.text, heading+" "+strconv.Itoa(version)...)
	r.line("scene").word(scene)
	r.line("seed").numbers(float64(origin.Seed))
	r.line("size").numbers(origin.Width, origin.Height)
	var names []string
	for name := range origin.Params {
		names = insertSorted(names, name)
	}
	for _, name := range names {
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
		r.line("seed").numbers(float64(c.Seed))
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
		r.line("refused").numbers(float64(c.Write)).word(*c.Text)
	}
}

// roomToEnd is kept free for the last line.
const roomToEnd = 32

func (r *Recorder) checkRoom() (filled bool) {
	if len(r.text)+roomToEnd > r.MaxBytes || r.ticks > r.MaxTicks {
		r.full, r.text, r.ticks = true, r.text[:r.goodText], r.goodTick
		return true
	}
	r.goodText, r.goodTick = len(r.text), r.ticks
	return false
}

// Text returns the recording so far. Called from inside a tick, it includes that tick, but not its unfinished values.
func (r *Recorder) Text() string {
	ending := r.ending()
	if len(ending.text)+roomToEnd > r.MaxBytes || ending.ticks > r.MaxTicks {
		ending = r
	}
	return string(ending.text) + "\n" + strconv.Itoa(ending.ticks) + " end\n"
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

// addInput leaves out all that the scene has not asked about.
func (r *Recorder) addInput() {
	in := &r.world.Input
	now, known, claims := &in.Now, &r.input, in.Claims
	r.addButtons(now.Buttons, claims)
	if claims.Pointer && (now.X != known.X || now.Y != known.Y) {
		known.X, known.Y = now.X, now.Y
		r.line("pointer").numbers(now.X, now.Y)
	}
	if claims.Pointer && !sameFingers(now.Fingers, known.Fingers) {
		known.Fingers = append(known.Fingers[:0], now.Fingers...)
		r.line("touches")
		for _, finger := range now.Fingers {
			r.numbers(float64(finger.ID), finger.X, finger.Y)
		}
	}
	for pad := range now.Sticks {
		if claims.Pads && now.Sticks[pad] != known.Sticks[pad] {
			known.Sticks[pad] = now.Sticks[pad]
			r.line("sticks").numbers(float64(pad)).numbers(now.Sticks[pad][:]...)
		}
	}
	if claims.Wheel && (now.WheelX != 0 || now.WheelY != 0) {
		r.line("wheel").numbers(now.WheelX, now.WheelY)
	}
	if in.ReadText && now.Typed != "" {
		r.line("type").word(now.Typed)
	}
	if in.ReadMessages {
		for _, m := range now.Messages {
			r.line("message").word(m.Name).word(m.Data)
		}
	}
	carryOver(known)
}

func (r *Recorder) addButtons(now []input.Button, claims *input.Claims) {
	known := &r.input
	for i, b := range known.Buttons {
		state := input.Button{Device: b.Device, Name: b.Name}
		if at := indexOf(now, b); at >= 0 {
			state = now[at]
		}
		if state != b {
			known.Buttons[i] = state
			r.button(state)
		}
	}
	for _, b := range now {
		if indexOf(known.Buttons, b) < 0 && claims.Asked(b.Name) && (b.Held || b.Released) {
			known.Buttons = append(known.Buttons, b)
			r.button(b)
		}
	}
}

func (r *Recorder) button(b input.Button) {
	for _, each := range buttonVerbs {
		switch {
		case each.state != input.Button{Held: b.Held, Pressed: b.Pressed, Released: b.Released}:
		case isSign(each.verb):
			r.line(each.verb)
			r.text = appendWord(r.text, b.Name)
		default:
			r.line(each.verb).word(b.Name)
		}
	}
	if b.Device > 0 {
		r.numbers(float64(b.Device - 1))
	}
}

func sameFingers(a, b []input.Contact) bool {
	same := len(a) == len(b)
	for i := 0; same && i < len(a); i++ {
		same = a[i] == b[i]
	}
	return same
}

func (r *Recorder) line(verb string) *Recorder {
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

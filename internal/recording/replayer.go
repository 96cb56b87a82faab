package recording

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/text/suggest"
	"github.com/frameloop/frameloop/internal/world"
	"github.com/frameloop/frameloop/internal/world/params"
)

// A Replayer gives a recording to a world, one tick at a time. It reads the text as it goes, so it needs little more memory than that.
type Replayer struct {
	Scene     string
	SceneLine int
	Ticks     int

	// Tolerance is how far a value may lie from the recorded one, as a share of it or of 1.
	Tolerance float64
	// Compared counts the recorded values that have been checked. Divergence describes the first that differed.
	Compared   int
	Divergence string

	text string
	playback
}

// playback is what Rewind forgets.
type playback struct {
	Origin world.Origin
	Tick   int // how many have been given

	lines    scanner
	pending  bool // the current line is for later
	ended    bool
	fault    string
	input    input.Snapshot
	tickRate float64
	length   time.Duration
	values   map[string]float64
	saves    map[string]saved
	refusals map[int]string // by the number of the write
	writes   int
}

// A World is what a Replayer plays to.
type World interface {
	Apply(*world.Change) world.Impact
	Values() map[string]float64
}

// Open checks the whole of a recording, and returns a Replayer that is at its beginning.
func Open(text string) (*Replayer, error) {
	if len(text) > MaxBytes {
		return nil, errors.New("The recording is larger than " + strconv.Itoa(MaxBytes>>20) + " MB, which is the most that Frameloop writes or plays.")
	}
	p := &Replayer{text: strings.TrimPrefix(text, "\uFEFF")}
	p.Rewind()
	for p.fault == "" && !p.ended {
		p.checkLine()
	}
	if p.fault == "" && p.lines.next() {
		p.fail("more follows the end. Keep one recording in a file")
	}
	if p.fault != "" {
		return nil, Refusal(max(1, p.lines.number), p.fault+".")
	}
	p.Ticks = p.Tick
	p.Rewind()
	return p, nil
}

// Refusal says why a line keeps a recording from being played.
func Refusal(line int, cause string) error {
	return errors.New("The recording cannot be played. Line " + strconv.Itoa(line) + ": " + cause)
}

func (p *Replayer) checkLine() {
	switch tick := p.lines.tick; {
	case !p.pending:
		p.fail(`the text ends here, with no line "end". The file was cut short: save or copy it again`)
	case tick == beforeBuild:
		p.fail(suggest.Quote(p.lines.verb) + " is not the number of a tick" + damaged)
	case tick > MaxTicks:
		p.fail("it has over " + strconv.Itoa(MaxTicks) + " ticks, which is the most that Frameloop writes or plays")
	case tick < int64(p.Tick):
		p.fail("its tick comes before that of the line above" + damaged)
	case tick > int64(p.Tick) && p.tickRate == 0 && p.length == 0:
		p.fail(`no line "rate" or "step" says how long the ticks before it are` + damaged)
	case tick > int64(p.Tick):
		p.Tick = int(tick)
		carryOver(&p.input)
	default:
		p.playLine(nil)
	}
}

const damaged = ". The file is damaged: undo any edit, or record it again"

// Rewind goes back to before the scene is built. The Origin and the saved values are then those for its constructor.
func (p *Replayer) Rewind() {
	p.playback = playback{
		lines: scanner{rest: p.text}, Origin: world.Origin{Params: params.Values{}},
		values: map[string]float64{}, saves: map[string]saved{}, refusals: map[int]string{},
	}
	p.readHeading()
	p.nextLine()
	for p.fault == "" && p.pending && p.lines.tick == beforeBuild {
		p.playLine(nil)
	}
}

func (p *Replayer) readHeading() {
	l := &p.lines
	if !l.next() || l.tick != beforeBuild || l.verb+" "+l.take() != heading {
		p.fail(`it does not begin with "` + heading + `". Use the text that recording() gives, saved as UTF-8`)
	} else if given := p.whole(1, math.MaxInt32); given > version {
		p.fail("it is of version " + strconv.FormatInt(given, 10) + ", and this Frameloop plays up to " + strconv.Itoa(version) + ". Build the game with a newer Frameloop")
	}
}

func (p *Replayer) nextLine() {
	if p.fault == "" && p.lines.more() {
		p.fail("it has too many words" + damaged)
	}
	if p.fault == "" && !p.ended {
		p.pending = p.lines.next()
	}
}

// Pace returns how long the next tick is: either a rate, or else a length. Both are 0 if there are no ticks.
func (p *Replayer) Pace() (tickRate float64, length time.Duration) {
	current := p.lines
	for more := p.pending && !p.ended; more && p.lines.tick == int64(p.Tick); more = p.lines.next() {
		p.playPace()
	}
	p.lines = current
	return p.tickRate, p.length
}

// BeforeTick gives the world all that came between the last tick and the next, and returns that one's input.
// The input is good until AfterTick.
func (p *Replayer) BeforeTick(w World) input.Snapshot {
	for !p.ended && p.lines.tick == int64(p.Tick) {
		p.playLine(w)
	}
	return p.input
}

// AfterTick counts a tick.
func (p *Replayer) AfterTick() {
	p.Tick++
	carryOver(&p.input)
}

// Ended reports whether the world has had everything. That takes one more BeforeTick after the last tick.
func (p *Replayer) Ended() bool { return p.ended }

// Read returns a saved value as the scene found it.
func (p *Replayer) Read(name string) (text string, found bool) {
	return p.saves[name].text, p.saves[name].found
}

// Write changes a saved value for this replay alone, and fails if it failed in the recording.
func (p *Replayer) Write(name, text string, found bool) error {
	p.saves[name] = saved{text, found}
	p.writes++
	if refusal, refused := p.refusals[p.writes]; refused {
		return errors.New(refusal)
	}
	return nil
}

func (p *Replayer) compare(got map[string]float64) {
	first := ""
	differs := false
	for name, want := range p.values {
		value, present := got[name]
		if (!present || !sameNumber(value, want, p.Tolerance)) && (!differs || name < first) {
			first, differs = name, true
		}
	}
	p.Compared += len(p.values)
	if !differs || p.Divergence != "" {
		return
	}
	now := " missing"
	if value, present := got[first]; present {
		now = string(appendNumber(nil, value))
	}
	p.Divergence = "The replay has diverged from the recording: after tick " + strconv.Itoa(p.Tick) + ", " + suggest.Quote(first) + " is" + now +
		", and was" + string(appendNumber(nil, p.values[first])) + ". The usual causes are math/rand in place of Env.Rand, time.Now, " +
		"the order of a map, package variables, goroutines, changing the world in Draw, and changed code."
}

func sameNumber(a, b, tolerance float64) bool {
	return a == b || math.IsNaN(a) && math.IsNaN(b) || math.Abs(a-b) < tolerance*max(1, math.Abs(b))
}

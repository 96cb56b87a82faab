package recording

import (
	"math"
	"strconv"
	"time"

	"github.com/frameloop/frameloop/internal/input"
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
	// Compared counts the recorded values that have been checked. Divergence describes the first thing
	// that differed, and Summary is the part of that which says when and what.
	Compared            int
	Divergence, Summary string

	// Judge, if set, is given each line that has a kind, with what it says, before the world is.
	Judge func(verb string, rule Rule, c *world.Change)

	source  string
	leftOut string // see LeftOut
	playback
}

// playback is what Begin forgets.
type playback struct {
	Version int // of the format
	Origin  world.Origin
	Tick    int // how many have been given

	reader
	pending  bool // the current line is for later
	ended    bool
	tooEarly bool         // for the line just played
	next     world.Change // has the input of the next tick
	tickRate float64
	length   time.Duration
	values   map[string]float64
}

// A World is what a Replayer plays to.
type World interface {
	Apply(*world.Change) world.Impact
	Values() map[string]float64
}

// Begin goes back to the start, and gives a world that was made from the Origin all that came before its constructor.
func (p *Replayer) Begin(w World) {
	p.playback = playback{reader: reader{lines: scanner{rest: p.source}}, Origin: world.Origin{Params: params.Values{}}, values: map[string]float64{}}
	p.readHeading()
	p.nextLine()
	for p.fault == "" && p.pending && p.lines.tick == beforeBuild {
		p.playLine(w)
	}
}

func (p *Replayer) readHeading() {
	l := &p.lines
	if !l.next() || l.tick != beforeBuild || l.verb+" "+l.take() != heading {
		p.fail(`it does not begin with "` + heading + `". Use the text that recording() gives, saved as UTF-8`)
	} else if p.Version = int(p.whole(1, math.MaxInt32)); p.Version > newestVersion {
		p.fail("it is of version " + strconv.Itoa(p.Version) + ", and this Frameloop plays up to " + strconv.Itoa(newestVersion) + ". Build the game with a newer Frameloop")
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
	return p.next.Input
}

// PlayLoads gives the world all up to the last load that ended before the next tick. It reports false if the
// world still lacks the files of one; call it again when they have come. Only then may BeforeTick follow.
func (p *Replayer) PlayLoads(w World) (arrived bool) {
	for last := p.lastLoad(); !p.ended && p.lines.number <= last; {
		line := p.lines
		p.playLine(w)
		if p.tooEarly {
			p.lines, p.tooEarly = line, false
			return false
		}
	}
	return true
}

// lastLoad returns the number of the last line before the next tick that ends a load, or 0.
func (p *Replayer) lastLoad() (number int) {
	ahead := p.lines
	for more := !p.ended; more && ahead.tick == int64(p.Tick); more = ahead.next() {
		if ahead.verb == loadedVerb {
			number = ahead.number
		}
	}
	return number
}

// AfterTick counts a tick.
func (p *Replayer) AfterTick() {
	p.Tick++
	carryOver(&p.next.Input)
}

// Line returns the number of the line that is being played.
func (p *Replayer) Line() int { return p.lines.number }

// Ended reports whether the world has had everything. That takes one more BeforeTick after the last tick.
func (p *Replayer) Ended() bool { return p.ended }

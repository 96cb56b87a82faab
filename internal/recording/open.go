package recording

import (
	"errors"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/internal/text/suggest"
)

// A Source is a recording's text, which may lie outside Go's memory. Its positions need not count bytes.
type Source interface {
	Len() int
	// Slice returns a part. Parts that adjoin make up the whole text, wherever they are cut.
	Slice(from, to int) string
}

// Text is a Source in Go's memory.
type Text string

// Len implements [Source].
func (t Text) Len() int { return len(t) }

// Slice implements [Source].
func (t Text) Slice(from, to int) string { return string(t[from:to]) }

// stepLength is how much of a text one [Opener.Step] copies, and how much it checks: a few milliseconds of work.
const stepLength = 256 << 10

// An Opener copies a recording and checks all of it, in steps, so that a long one does not freeze the page.
type Opener struct {
	source   Source
	copied   int
	text     strings.Builder
	held     string    // what has been copied, and is not yet in text
	replayer *Replayer // nil until all is copied
}

// NewOpener returns an Opener that has yet to take its first step.
func NewOpener(source Source) *Opener { return &Opener{source: source} }

// Open checks a recording at one go, and returns a Replayer that is at its beginning.
func Open(text string) (*Replayer, error) {
	for o := NewOpener(Text(text)); ; {
		if p, err := o.Step(); p != nil || err != nil {
			return p, err
		}
	}
}

// Step does some of the work. It returns a Replayer that is at its beginning, or an error, or neither if more steps are needed.
func (o *Opener) Step() (*Replayer, error) {
	if o.replayer == nil {
		if err := o.copyMore(); err != nil || o.copied < o.source.Len() {
			return nil, err
		}
		o.replayer = &Replayer{source: strings.TrimPrefix(o.text.String(), "\uFEFF")}
		o.replayer.Begin(nil)
	}
	p := o.replayer
	for stop := len(p.lines.rest) - stepLength; p.fault == "" && !p.ended; p.checkLine() {
		if len(p.lines.rest) < stop {
			return nil, nil
		}
	}
	if p.fault == "" && p.lines.next() {
		p.fail("more follows the end. Keep one recording in a file")
	}
	if p.fault != "" {
		return nil, &LineError{max(1, p.lines.number), p.fault + "."}
	}
	p.Ticks = p.Tick
	p.Begin(nil)
	return p, nil
}

func (o *Opener) copyMore() error {
	length := o.source.Len()
	if length <= MaxBytes {
		o.text.Grow(length - o.copied)
		next := min(o.copied+stepLength, length)
		part := o.held + o.source.Slice(o.copied, next)
		o.copied = next
		if next < length {
			part, o.held = cutUnfinished(part)
		}
		o.text.WriteString(Plain(part))
	}
	if max(length, o.text.Len()) > MaxBytes {
		return errors.New("The recording is larger than " + strconv.Itoa(MaxBytes>>20) + " MB, which is the most that Frameloop writes or plays.")
	}
	return nil
}

// ClaimedTicks returns how many ticks the last line gives, which is right unless the check goes on to fail.
func (o *Opener) ClaimedTicks() (ticks int) {
	const tailLength = 4096 // with room for comments after the end
	length := o.source.Len()
	for lines := (scanner{rest: Plain(o.source.Slice(max(0, length-tailLength), length))}); lines.next(); {
		ticks = int(max(0, min(lines.tick, MaxTicks)))
	}
	return ticks
}

// A LineError says why a line keeps a recording from being played.
type LineError struct {
	Line  int
	Cause string
}

func (e *LineError) Error() string {
	return "The recording cannot be played. Line " + strconv.Itoa(e.Line) + ": " + e.Cause
}

const damaged = ". The file is damaged: undo any edit, or record it again"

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
		carryOver(&p.next.Input)
	default:
		p.playLine(nil)
	}
}

package recording

import (
	"math"
	"strconv"

	"github.com/frameloop/frameloop/internal/options"
	"github.com/frameloop/frameloop/internal/text/percent"
	"github.com/frameloop/frameloop/internal/text/suggest"
)

// A reader takes the words of a recording's lines. After a fault it gives harmless ones, and only the first fault is kept.
type reader struct {
	lines scanner
	fault string

	// onText, if set, is given each text or name as it is written, and how many bytes of the line follow it.
	onText func(word string, bytesAfter int, isName bool)
}

func (r *reader) fail(fault string) {
	if r.fault == "" {
		r.fault = fault
	}
}

func (r *reader) take() string {
	word := r.lines.take()
	if word == "" {
		r.fail("something is missing from it" + damaged)
	}
	return word
}

func (r *reader) word() string {
	word := r.take()
	if word == emptyWord {
		return ""
	}
	return percent.Unescape(word)
}

// text is word for a text that has come from outside the scene.
func (r *reader) text() string { return r.notedWord(false) }

// name is word for a text that the scene has chosen.
func (r *reader) name() string { return r.notedWord(true) }

func (r *reader) notedWord(isName bool) string {
	if r.onText != nil {
		ahead := r.lines.line
		word := ahead.take()
		r.onText(word, len(ahead.words), isName)
	}
	return r.word()
}

// short checks the length of a name that is looked up again and again.
func (r *reader) short(name string) string {
	if len(name) > maxName {
		r.fail("a name has over " + strconv.Itoa(maxName) + " bytes" + damaged)
	}
	return name
}

func (r *reader) number() float64 {
	word := r.take()
	n, ok := parseNumber(word)
	if !ok {
		r.fail(suggest.Quote(word) + " is not a number" + damaged)
	}
	return n
}

func (r *reader) between(lowest, highest float64) float64 {
	n := r.number()
	if !(lowest <= n && n <= highest) {
		r.fail("its number" + string(appendNumber(nil, n)) + " is out of range" + damaged)
		return lowest
	}
	return n
}

func (r *reader) whole(lowest, highest int64) int64 {
	n := r.between(float64(lowest), float64(highest))
	if n != math.Trunc(n) {
		r.fail("its number" + string(appendNumber(nil, n)) + " has a fraction" + damaged)
	}
	return int64(n)
}

func (r *reader) seed() uint32 { return uint32(r.whole(0, math.MaxUint32)) }

// side is a width or a height, or 0 for the scene's own.
func (r *reader) side() float64 {
	n := r.between(0, options.MaxSize)
	if 0 < n && n < 1 {
		r.fail("a size is below 1" + damaged)
	}
	return n
}

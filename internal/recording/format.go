// Package recording writes down all that reaches a world, as text, and gives it to a fresh world again.
//
// docs/replay.md describes the format. People commit these files, so every later release
// must read them: a change that an older release would misread needs a new version.
package recording

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/text/decimal"
	"github.com/frameloop/frameloop/internal/text/percent"
)

const (
	heading       = "frameloop recording"
	newestVersion = 3 // the one that is written
)

// The limits of a recording. With them, the time and the memory that a replay takes grow only in proportion to its size and its ticks.
const (
	MaxBytes = 64 << 20   // 20 hours of a mouse that never rests
	MaxTicks = 10_000_000 // 46 hours at 60 a second

	maxLength  = time.Minute // of one tick
	maxButtons = 512         // in use at once
	maxFingers = 64
	maxValues  = 256
	maxName    = 256 // bytes, of a button or a value: these are looked up again and again
)

// emptyWord stands for the empty string, which would otherwise vanish between its spaces.
const emptyWord = `""`

func appendWord(line []byte, text string) []byte {
	if text == "" {
		return append(line, emptyWord...)
	}
	// Spaces of any kind, which editors trim and break lines at, and what would be invisible or reorder the line.
	return percent.Escape(line, text, func(r rune) bool {
		return r <= ' ' || r == '"' || 0x7f <= r && r <= 0xa0 || 0x2000 <= r && r <= 0x206f || r == 0x3000
	})
}

func appendNumber(line []byte, n float64) []byte {
	if n == math.Trunc(n) && n > 0 && n < 1e15 {
		return strconv.AppendInt(append(line, ' '), int64(n), 10)
	}
	return strconv.AppendFloat(append(line, ' '), n, 'g', -1, 64)
}

func parseNumber(word string) (n float64, ok bool) {
	switch word {
	case "NaN":
		return math.NaN(), true
	case "+Inf":
		return math.Inf(1), true
	case "-Inf":
		return math.Inf(-1), true
	}
	if whole, ok := parseWhole(word); ok {
		return float64(whole), true
	}
	return decimal.Parse(word)
}

func parseWhole(word string) (n int64, ok bool) {
	const exactDigits = 15
	for i := range len(word) {
		if word[i] < '0' || word[i] > '9' {
			return 0, false
		}
		n = 10*n + int64(word[i]-'0')
	}
	return n, word != "" && len(word) <= exactDigits
}

// The shortest lines have numbers of two of these digits each, with no space between them.
const (
	digits          = "0123456789abcdefghijklmnopqrstuvwxyz"
	twoDigitNumbers = 36 * 36
)

// parseTwoDigits reads as many such numbers as a word holds.
func parseTwoDigits(into []int, word string) (ok bool) {
	for i := range len(word) / 2 {
		high, low := strings.IndexByte(digits, word[2*i]), strings.IndexByte(digits, word[2*i+1])
		if high < 0 || low < 0 {
			return false
		}
		into[i] = high*len(digits) + low
	}
	return true
}

// Plain undoes what editors and mail programs do to line ends and spaces. No word holds any of these unescaped.
func Plain(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	text = strings.ReplaceAll(text, "\r", "\n")
	for _, noBreakSpace := range [...]string{"\u00a0", "\u2007", "\u202f"} {
		text = strings.ReplaceAll(text, noBreakSpace, " ")
	}
	return text
}

// cutUnfinished cuts off the end of a part of a text, if it may be the start of something that Plain replaces.
func cutUnfinished(part string) (finished, rest string) {
	for _, start := range [...]string{"\r", "\xc2", "\xe2", "\xe2\x80"} {
		if finished, found := strings.CutSuffix(part, start); found {
			return finished, start
		}
	}
	return part, ""
}

// A scanner goes through the lines of a [Plain] text, past blank ones and comments.
type scanner struct {
	rest   string
	number int // of the current line, from 1
	line
}

// A line is "TICK VERB WORD…". One that comes before the scene is built has no tick.
type line struct {
	tick  int64 // how many ticks had run, or beforeBuild
	verb  string
	words string // that have yet to be taken
}

const beforeBuild = -1

// next reports false at the end of the text.
func (s *scanner) next() bool {
	for s.rest != "" {
		var text string
		text, s.rest, _ = strings.Cut(s.rest, "\n")
		s.number++
		if s.line = lineOf(text); s.tick != beforeBuild || s.verb != "" && s.verb[0] != '#' {
			return true
		}
	}
	return false
}

func lineOf(text string) line {
	l := line{tick: beforeBuild, words: strings.TrimSuffix(text, "\n")}
	l.verb = l.take()
	if tick, ok := parseWhole(l.verb); ok {
		l.tick, l.verb = tick, l.takeVerb()
	}
	return l
}

// takeVerb is take, but a sign needs no space after it.
func (l *line) takeVerb() string {
	if !l.more() || !isSign(l.words[:1]) {
		return l.take()
	}
	sign := l.words[:1]
	l.words = l.words[1:]
	return sign
}

func isSign(verb string) bool { return len(verb) == 1 && strings.ContainsAny(verb, "+-*~:") }

// take returns the line's next word as it is written, or "" if there is none.
func (l *line) take() string {
	l.skipSpace()
	end := 0
	for end < len(l.words) && !isSpace(l.words[end]) {
		end++
	}
	word := l.words[:end]
	l.words = l.words[end:]
	return word
}

func (l *line) more() bool {
	l.skipSpace()
	return l.words != ""
}

func (l *line) skipSpace() {
	for l.words != "" && isSpace(l.words[0]) {
		l.words = l.words[1:]
	}
}

func isSpace(b byte) bool { return b == ' ' || b == '\t' }

package recording

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/frameloop/frameloop/internal/world"
	"github.com/frameloop/frameloop/internal/world/params"
)

// A secret is a text that no recording may hold. Filler of the same length stands in its place,
// so a scene that only stores it and passes it on runs as before.
type secret struct {
	text   string
	mark   byte   // that its filler is made of
	kept   string // characters that its filler leaves as they are
	anchor []byte // its longest stretch of letters and digits, which no escaping changes

	// received is whether the recording has given it to the scene. If not, it comes from the
	// game's own code, and a replay needs the names that hold it as they are.
	received bool

	// hide is [part.hide]. As a field, it is linked only into games that have secrets.
	hide func(p *part, s *secret, from int)
}

// newSecret takes how many secrets came before. Each gets other filler than the last few, so that a scene can tell a new token from an old one.
func newSecret(text string, index int) *secret {
	// JSON escapes these with only a backslash, so no other character could have the same length both ways.
	marks, kept := "xyzuvw", `"\/`
	// A scene may parse a secret as a number, as hexadecimal or as a UUID, so the filler must be one too.
	switch {
	case strings.Trim(strings.TrimPrefix(text, "-"), "0123456789") == "":
		marks, kept = "987654", "-"
	case strings.Trim(text, "0123456789abcdefABCDEF-") == "":
		marks, kept = "fedcba", "-"
	}
	s := &secret{text: text, mark: marks[index%len(marks)], kept: kept, hide: (*part).hide}
	for stretch := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isLetterOrDigit(r) }) {
		if len(stretch) > len(s.anchor) {
			s.anchor = []byte(stretch)
		}
	}
	return s
}

func isLetterOrDigit(r rune) bool {
	return '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
}

// wideMarks are the filler for characters of several bytes, by their length.
var wideMarks = [...]string{2: "×", 3: "■", 4: "🔒"}

// filler has as many bytes and as many characters as a text, and keeps its control characters.
func (s *secret) filler(text string) string {
	var filler []byte
	lead := ""
	if s.mark <= '9' && len(s.text) > 4 {
		lead = "10" // so it fits any type of integer that the secret does
	}
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r < ' ' || strings.ContainsRune(s.kept, r):
			filler = append(filler, text[0])
		case size == 1 && lead != "":
			filler, lead = append(filler, lead[0]), lead[1:]
		case size == 1:
			filler = append(filler, s.mark)
		default:
			filler = append(filler, wideMarks[size]...)
		}
		text = text[size:]
	}
	return string(filler)
}

// maxEscapings is how many times over a secret may be escaped, as in a URL in JSON in a saved value.
const maxEscapings = 3

// fill puts filler in a text wherever the secret is, also where it has been escaped up to some times.
func (s *secret) fill(text string, escapings int) string {
	filler := s.filler(s.text)
	text = strings.ReplaceAll(text, s.text, filler)
	text = strings.ReplaceAll(text, strings.ReplaceAll(s.text, " ", "+"), filler) // as in a form
	if escapings == 0 {
		return text
	}
	fillInside := func(plain string) string { return s.fill(plain, escapings-1) }
	for _, e := range [...]*escaping{&percentEscaping, &jsonEscaping} {
		if strings.Contains(text, e.sign) {
			text = e.edit(text, fillInside)
		}
	}
	return text
}

// A part is some lines of a recording, as they were written and as others may see them.
type part struct {
	plain  []byte
	hidden []byte      // a copy with filler, or nil while there is no secret
	typed  []typedByte // all that the lines in hidden type
}

// A typedByte is one byte of typed text, and where in a part it is written.
type typedByte struct {
	value    byte
	from, to int
}

func (p *part) public() []byte {
	if p.hidden == nil {
		return p.plain
	}
	return p.hidden
}

// grow takes the lines so far and some more, and hides the secrets in those.
func (p *part) grow(plain []byte, secrets []*secret) {
	from := len(p.plain)
	p.plain = plain
	if from == len(plain) {
		return
	}
	for _, s := range secrets {
		s.hide(p, s, from)
	}
}

// hide hides a secret in the lines from some position on.
func (p *part) hide(s *secret, from int) {
	p.copyNewLines()
	if len(p.typed) > 0 && p.typed[len(p.typed)-1].from >= from {
		p.hideTyped(s)
	}
	p.eachText(from, s.anchor, func(_, word string, at int, isName bool) {
		if isName && !s.received {
			return
		}
		filled := percentEscaping.edit(word, func(text string) string { return s.fill(text, maxEscapings) })
		for i := range len(word) {
			if filled[i] != word[i] { // the rest may have the filler of another secret
				p.hidden[at+i], s.received = filled[i], true
			}
		}
	})
}

func (p *part) copyNewLines() {
	from := len(p.hidden)
	p.hidden = append(p.hidden, p.plain[from:]...)
	p.eachText(from, []byte(typeVerb), func(verb, word string, at int, _ bool) {
		for verb == typeVerb && word != "" {
			value, length := percentEscaping.first(word)
			p.typed = append(p.typed, typedByte{value[0], at, at + length})
			word, at = word[length:], at+length
		}
	})
}

// hideTyped hides a secret that was typed over many ticks, with any mistakes that were deleted on the way.
func (p *part) hideTyped(s *secret) {
	var field []byte // what a text field holds
	var sources []int
	for i, typed := range p.typed {
		if typed.value == '\b' {
			_, size := utf8.DecodeLastRune(field)
			field, sources = field[:len(field)-size], sources[:len(field)-size]
			continue
		}
		field, sources = append(field, typed.value), append(sources, i)
		if start := len(field) - len(s.text); start >= 0 && string(field[start:]) == s.text {
			p.fillTyped(s, p.typed[sources[start]:i+1])
		}
	}
}

func (p *part) fillTyped(s *secret, typed []typedByte) {
	text := make([]byte, len(typed))
	for i, b := range typed {
		text[i] = b.value
	}
	filler := s.filler(string(text))
	for i, b := range typed {
		percentEscaping.overwrite(p.hidden[b.from:b.to], filler[i:i+1])
	}
	s.received = true
}

// eachText visits each text and name, as it is written, of the lines from some position on that hold a clue.
func (p *part) eachText(from int, clue []byte, visit func(verb, word string, at int, isName bool)) {
	for from < len(p.plain) {
		found := bytes.Index(p.plain[from:], clue)
		if found < 0 {
			return
		}
		start := bytes.LastIndexByte(p.plain[:from+found+1], '\n') + 1
		text, _, _ := bytes.Cut(p.plain[start:], []byte("\n"))
		end := start + len(text)

		line := Replayer{playback: playback{Version: newestVersion, Origin: world.Origin{Params: params.Values{}}, values: map[string]float64{}}}
		line.lines.line = lineOf(string(text))
		line.onText = func(word string, bytesAfter int, isName bool) {
			visit(line.lines.verb, word, end-bytesAfter-len(word), isName)
		}
		line.playLine(nil)
		from = end
	}
}

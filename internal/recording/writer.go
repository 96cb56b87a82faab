package recording

import (
	"strconv"

	"github.com/frameloop/frameloop/internal/world"
)

// A writer adds lines to a text. Each begins with its line end.
type writer struct {
	text      []byte
	tick      int  // of the lines, or beforeBuild
	afterSign bool // so the next word needs no space
}

func (w *writer) line(verb string) *writer {
	w.text = append(w.text, '\n')
	if w.tick != beforeBuild {
		w.text = append(strconv.AppendInt(w.text, int64(w.tick), 10), ' ')
	}
	w.text, w.afterSign = append(w.text, verb...), isSign(verb)
	return w
}

func (w *writer) word(text string) *writer {
	if !w.afterSign {
		w.text = append(w.text, ' ')
	}
	w.text, w.afterSign = appendWord(w.text, text), false
	return w
}

func (w *writer) numbers(numbers ...float64) {
	for _, n := range numbers {
		w.text = appendNumber(w.text, n)
	}
}

func (w *writer) twoDigits(n int) {
	w.text = append(w.text, digits[n/len(digits)], digits[n%len(digits)])
}

// change writes the line of a change other than a tick.
func (w *writer) change(c world.Change) {
	k := kindOf(&c)
	k.words(words{to: w.line(k.verb)}, &c)
}

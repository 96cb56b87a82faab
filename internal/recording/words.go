package recording

import (
	"math"
	"slices"
	"strconv"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/options"
	"github.com/frameloop/frameloop/internal/text/suggest"
)

// words are those of one line, which is either being read or being written.
// Each method reads a word into its argument, or writes its argument as a word.
type words struct {
	from *reader
	to   *writer
}

func (w words) reading() bool { return w.from != nil }

// more reports whether an optional word follows. A line that is being written has it if present is true.
func (w words) more(present bool) bool {
	if w.reading() {
		return w.from.lines.more()
	}
	return present
}

// text is one that has come from outside the scene. Secrets are hidden in it.
func (w words) text(text *string) {
	if w.reading() {
		*text = w.from.text()
	} else {
		w.to.word(*text)
	}
}

func (w words) optionalText(text **string) {
	if !w.more(*text != nil) {
		return
	}
	if w.reading() {
		*text = new(string)
	}
	w.text(*text)
}

// name is a text that the scene has chosen.
func (w words) name(name *string) {
	if w.reading() {
		*name = w.from.name()
	} else {
		w.to.word(*name)
	}
}

func (w words) numbers(numbers ...*float64) {
	for _, n := range numbers {
		if w.reading() {
			*n = w.from.number()
		} else {
			w.to.numbers(*n)
		}
	}
}

func (w words) between(n *float64, lowest, highest float64) {
	if w.reading() {
		*n = w.from.between(lowest, highest)
	} else {
		w.to.numbers(*n)
	}
}

func (w words) whole(n *int, lowest, highest int64) {
	if w.reading() {
		*n = int(w.from.whole(lowest, highest))
	} else {
		w.to.numbers(float64(*n))
	}
}

// optionalWhole is whole, but the lowest number is left out.
func (w words) optionalWhole(n *int, lowest, highest int64) {
	if w.more(int64(*n) != lowest) {
		w.whole(n, lowest, highest)
	} else {
		*n = int(lowest)
	}
}

func (w words) seed(seed *uint32) {
	if w.reading() {
		*seed = w.from.seed()
	} else {
		w.to.numbers(float64(*seed))
	}
}

func (w words) side(n *float64) {
	if w.reading() {
		*n = w.from.side()
	} else {
		w.to.numbers(*n)
	}
}

// pixels is a side of a canvas.
func (w words) pixels(n *float64) {
	whole := int(*n)
	w.whole(&whole, 1, options.MaxPixelsASide)
	*n = float64(whole)
}

func (w words) pull(pull *uint8) {
	whole := int(*pull)
	w.whole(&whole, 0, input.FullPull)
	*pull = uint8(whole)
}

func (w words) flag(on *bool) {
	n := 0
	if *on {
		n = 1
	}
	w.whole(&n, 0, 1)
	*on = n == 1
}

// deviceWords are in the order of their numbers.
var deviceWords = []string{"keyboard", "touch", "pad"}

func (w words) device(device *input.Device) {
	if !w.reading() {
		w.to.word(deviceWords[*device])
		return
	}
	word := w.from.word()
	if i := slices.Index(deviceWords, word); i >= 0 {
		*device = input.Device(i)
	} else {
		w.from.fail(suggest.Quote(word) + " is not a device" + damaged)
	}
}

func (w words) fingers(fingers *[]input.Contact) {
	if !w.reading() {
		for _, finger := range *fingers {
			w.to.numbers(float64(finger.ID), finger.X, finger.Y)
		}
		return
	}
	r := w.from
	*fingers = (*fingers)[:0]
	for r.lines.more() && r.fault == "" {
		if len(*fingers) == maxFingers {
			r.fail("over " + strconv.Itoa(maxFingers) + " fingers are down at once" + damaged)
		}
		id := r.between(math.MinInt32, math.MaxUint32)
		*fingers = append(*fingers, input.Contact{ID: int(id), X: r.number(), Y: r.number(), Buttons: 1, Finger: true})
	}
}

package recording

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/frameloop/frameloop/internal/text/suggest"
)

// goneWord stands for a value that the scene no longer reports.
const goneWord = "-"

// addValues notes those that have changed.
func (r *Recorder) addValues(values map[string]float64) {
	if values == nil {
		return
	}
	r.out.line("values")
	for _, name := range r.valueNames(values) {
		old, known := r.values[name]
		value, present := values[name]
		switch {
		case !present:
			r.out.word(name).word(goneWord)
			delete(r.values, name)
		case !known || !sameNumber(old, value, 0):
			r.out.word(name).numbers(value)
			r.values[name] = value
		}
	}
}

// valueNames returns, in order, the names that the recording has, and the first of the new ones while there is room.
func (r *Recorder) valueNames(values map[string]float64) (names []string) {
	for name := range values {
		if _, known := r.values[name]; !known && len(name) <= maxName {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	names = names[:min(len(names), maxValues-len(r.values))]
	names = slices.AppendSeq(names, maps.Keys(r.values))
	slices.Sort(names)
	return names
}

// LeftOut warns of values that a recording has no room for. It returns "" if all fit.
func LeftOut(values map[string]float64) string {
	fitting := 0
	for name := range values {
		if len(name) <= maxName {
			fitting++
		}
	}
	leftOut := len(values) - min(fitting, maxValues)
	if leftOut == 0 {
		return ""
	}
	return strconv.Itoa(leftOut) + " of the scene's " + strconv.Itoa(len(values)) + " values could not be compared: a recording holds up to " +
		strconv.Itoa(maxValues) + ", with names of up to " + strconv.Itoa(maxName) + " bytes. Report fewer, or combine some into one."
}

// NothingCompared is the warning for a recording with no values.
const NothingCompared = "The recording has no values, so nothing was compared. Give the scene a Values method."

// Warning says what the replay could not compare, or is empty.
func (p *Replayer) Warning() string {
	if p.leftOut == "" && p.Compared == 0 {
		return NothingCompared
	}
	return p.leftOut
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
	p.leftOut = cmp.Or(LeftOut(got), p.leftOut)
	if !differs || p.Divergence != "" {
		return
	}
	now := " missing"
	if value, present := got[first]; present {
		now = string(appendNumber(nil, value))
	}
	p.Diverge(suggest.Quote(first) + " is" + now + ", and was" + string(appendNumber(nil, p.values[first])))
	p.Divergence += " The usual causes are changed code, math/rand in place of Env.Rand, time.Now, the order of a map, package variables, goroutines, and changing the world in Draw." +
		" frametest.Deterministic names the tick and the field where it begins."
}

// Diverge notes how the replay differs from the recording now, and describes it. Only the first is kept.
func (p *Replayer) Diverge(how string) (message, summary string) {
	summary = "after tick " + strconv.Itoa(p.Tick) + ", " + how + "."
	message = "The replay has diverged from the recording: " + summary
	if p.Divergence == "" {
		p.Divergence, p.Summary = message, summary
	}
	return message, summary
}

func sameNumber(a, b, tolerance float64) bool {
	return a == b || math.IsNaN(a) && math.IsNaN(b) || math.Abs(a-b) < tolerance*max(1, math.Abs(b))
}

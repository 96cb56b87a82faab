// Package params holds a scene's parameters: the data-* attributes of its page.
//
// The page's text is kept as it was given. Whether it is a good number depends on
// the range that a scene reads it with, and another scene may allow what this one refuses.
package params

import (
	"maps"
	"slices"

	"github.com/frameloop/frameloop/internal/options"
	"github.com/frameloop/frameloop/internal/text/suggest"
)

// Prefix begins the attribute of each parameter.
const Prefix = "data-"

// A Value is one parameter.
type Value struct {
	Text     string
	LastGood string // the latest text that was accepted as a number, which stands in for one that is not
	Reported bool   // the page has been told that Text was refused
}

// Values are parameters by name, in lower case and without the Prefix.
type Values map[string]Value

// ForAnotherScene forgets what the last scene made of each text.
func (vs Values) ForAnotherScene() {
	for name, v := range vs {
		vs[name] = Value{Text: v.Text}
	}
}

// A Set is the parameters as one built scene reads them.
type Set struct {
	values   Values
	report   func(message string)
	readings []*reading // in the order of first use, so that reports come in a fixed order
	byName   map[string]*reading
	built    bool

	onFirstRead func(name string) // or nil
}

// A reading records that the scene has read a parameter, and as what.
type reading struct {
	names         [2]string // under which the page may give it
	byConstructor bool
	asText        bool

	asNumber bool
	allowed  options.Range
	number   float64
	valid    bool // number is one, and not a stand-in for the fallback
}

// New returns a Set for a scene that is about to be built. It calls report once for each text that it refuses.
func New(values Values, report func(message string)) *Set {
	s := &Set{values: Values{}, report: report, byName: map[string]*reading{}}
	maps.Copy(s.values, values)
	return s
}

// Built records that the scene's constructor has returned.
func (s *Set) Built() { s.built = true }

// Values returns a copy of the parameters, for the next scene.
func (s *Set) Values() Values { return maps.Clone(s.values) }

// OnFirstRead has f called with each name under which the scene looks for a parameter, before it gets that.
func (s *Set) OnFirstRead(f func(name string)) { s.onFirstRead = f }

// Read returns the names under which the scene has looked for parameters. One may come twice.
func (s *Set) Read() (names []string) {
	for _, r := range s.readings {
		names = append(names, r.names[:]...)
	}
	return names
}

// Text returns a parameter, and whether the page gave it.
func (s *Set) Text(name string) (text string, given bool) {
	r := s.read(name)
	r.asText = true
	found, given := s.find(r)
	return s.values[found].Text, given
}

// Number returns a parameter that lies in a range, or else the last that did, or else fallback.
func (s *Set) Number(name string, fallback float64, allowed options.Range) float64 {
	r := s.read(name)
	if !r.asNumber || r.allowed != allowed {
		r.asNumber, r.allowed = true, allowed
		s.parse(r)
	}
	if !r.valid {
		return fallback
	}
	return r.number
}

// Put changes a parameter, or removes it if text is nil. It reports whether the
// scene will read something else than before, and whether its constructor would have.
func (s *Set) Put(name string, text *string) (changed, stale bool) {
	name = suggest.Fold(name) // HTML ignores the case of an attribute's name
	old, had := s.values[name]
	switch {
	case text == nil && had:
		delete(s.values, name)
	case text != nil && (!had || *text != old.Text):
		s.values[name] = Value{Text: *text, LastGood: old.LastGood}
	default:
		return false, false
	}
	for _, r := range s.readings {
		if !slices.Contains(r.names[:], name) {
			continue
		}
		accepted := r.asNumber && s.parse(r)
		if accepted || r.asText {
			changed, stale = true, stale || r.byConstructor
		}
	}
	return changed, stale
}

// parse brings a reading's number up to date, and reports false if it refused the page's text.
func (s *Set) parse(r *reading) (accepted bool) {
	name, given := s.find(r)
	if !given {
		r.valid = false
		return true
	}
	v := s.values[name]
	number, refusal := r.allowed.Parse(Prefix+name, v.Text)
	if refusal == nil {
		r.number, r.valid = number, true
		v.LastGood = v.Text
		s.values[name] = v
		return true
	}
	number, err := r.allowed.Parse(Prefix+name, v.LastGood)
	r.number, r.valid = number, err == nil
	if !v.Reported {
		v.Reported = true
		s.values[name] = v
		s.report(refusal.Error())
	}
	return false
}

func (s *Set) read(name string) *reading {
	r := s.byName[name]
	if r == nil {
		r = &reading{names: [...]string{hyphenate(name), suggest.Fold(name)}, byConstructor: !s.built}
		s.byName[name] = r
		for _, name := range r.names {
			if s.onFirstRead != nil {
				s.onFirstRead(name)
			}
		}
		s.readings = append(s.readings, r)
	}
	return r
}

// find returns the name under which the page gave a parameter.
func (s *Set) find(r *reading) (name string, given bool) {
	for _, name := range r.names {
		if _, given := s.values[name]; given {
			return name, true
		}
	}
	return r.names[0], false
}

// hyphenate turns startLevel into start-level, as dataset and the params of mount do.
func hyphenate(name string) string {
	var hyphenated []byte
	for _, b := range []byte(name) {
		if 'A' <= b && b <= 'Z' {
			hyphenated = append(hyphenated, '-')
		}
		hyphenated = append(hyphenated, b)
	}
	return suggest.Fold(string(hyphenated))
}

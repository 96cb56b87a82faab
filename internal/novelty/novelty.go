// Package novelty remembers which states of a world were new, and picks those that are most worth playing on from.
//
// It knows nothing of what a world's fields mean. Each field, and each pair of twins such as an x and a y, has a grid
// over the values that it has had. A cell of a grid counts its visits, and keeps the state that reached it soonest.
// A pick chooses a grid first and then a rare cell of it, so a field that is only noise gets no more than its share.
//
// The slow fields are the whole numbers that seldom change, such as a screen, a level or a key in the hand. They make up a state's mode.
// Each grid has a second one beside it that tells modes apart, so a known place is new again in a new mode.
package novelty

import (
	"math"
	"math/rand/v2"

	"github.com/frameloop/frameloop/internal/snapshot"
)

const (
	maxFields   = 10_000 // as each new key of a map brings new ones
	cellsAcross = 48     // at most, over the range of a field
	fewValues   = 16
	majorWeight = 0.15 // from which a field can be a twin
	slowWeight  = 0.4  // and from which it can be slow
	// A field is part of the mode while it changes in one state of so many at most. The first few changes are free.
	statesPerChange, freeChanges = 12, 20

	twinBonus = 4 // how many times as often a grid of twins is picked
	// These shares of the picks go to rare modes, and to rare values of counters.
	modeShare, slowShare = 0.1, 0.45
	visitsAPick          = 2  // so that a cell which leads nowhere does not stay the rarest
	candidates           = 40 // that a pick compares
)

// An Archive holds states of type S. The zero value is empty.
type Archive[S any] struct {
	fields   map[uint64]*field[S]
	grids    []*grid[S]
	modes    grid[S]
	counters []*field[S] // and those that were
	states   int

	current []*field[S] // one for each of the latest readings
}

// A field is what is known of the readings with one path.
type field[S any] struct {
	first, last, lowest, highest float64
	changes                      int
	cellWidth                    float64
	mayBeSlow                    bool
	values                       grid[S]     // while it is a counter
	alone, withTwin              [2]*grid[S] // without the mode, and with it
}

// Add notes a state, given a sample of it and what it costs to reach. It reports whether a slow field has a new value.
func (a *Archive[S]) Add(state S, cost int, readings []snapshot.Reading) (progress bool) {
	a.states++
	a.current = a.current[:0]
	var mode uint64
	for _, r := range readings {
		f := a.field(r)
		if a.current = append(a.current, f); a.isSlow(f) && r.Value != f.first {
			mode += scramble(r.Field ^ math.Float64bits(r.Value))
		}
	}

	isNew := false
	for i, r := range readings {
		f := a.current[i]
		if f.changes == 0 {
			continue
		}
		c := cell[S]{x: f.last, mode: mode, state: state, cost: cost}
		isNew = a.visit(&f.alone, r.Weight, c, f.cellWidth, 1) || isNew
		if r.Twin && r.Weight >= majorWeight && a.current[i-1].changes > 0 {
			c.y = a.current[i-1].last
			isNew = a.visit(&f.withTwin, twinBonus*r.Weight, c, f.cellWidth, a.current[i-1].cellWidth) || isNew
		}
	}

	a.modes.visit(cell[S]{mode: mode, state: state, cost: cost}, 1, 1).offer(state, isNew)
	for _, f := range a.current {
		if a.isCounter(f) && f.changes > 0 {
			if f.values.cells == nil {
				a.counters = append(a.counters, f)
			}
			c := f.values.visit(cell[S]{x: f.last, state: state, cost: cost}, 1, 1)
			c.offer(state, isNew)
			progress = progress || c.visits == 1 && a.isSlow(f)
		}
	}
	return progress
}

// isSlow reports whether a field is part of the mode.
func (a *Archive[S]) isSlow(f *field[S]) bool {
	return f.mayBeSlow && f.changes < freeChanges+a.states/statesPerChange
}

// isCounter reports whether each value of a field is worth a look.
func (a *Archive[S]) isCounter(f *field[S]) bool {
	return a.isSlow(f) || f.mayBeSlow && f.highest > f.lowest && f.highest-f.lowest <= fewValues
}

func scramble(n uint64) uint64 {
	n = (n ^ n>>32) * 0x9e3779b97f4a7c15
	return n ^ n>>29
}

// field returns that of a reading, brought up to date.
func (a *Archive[S]) field(r snapshot.Reading) *field[S] {
	const vast = 1e300 // so that no range is infinite
	value := r.Value
	if !(math.Abs(value) < vast) {
		value = 0
	}
	f := a.fields[r.Field]
	if f == nil {
		if a.fields == nil {
			a.fields = map[uint64]*field[S]{}
		}
		f = &field[S]{first: value, last: value, lowest: value, highest: value, cellWidth: 1}
		f.mayBeSlow = r.Scale != snapshot.Fraction && r.Weight >= slowWeight
		if len(a.fields) < maxFields {
			a.fields[r.Field] = f
		}
	}
	if value != f.last {
		f.last = value
		f.changes++
	}
	if r.Scale != snapshot.Label && (value < f.lowest || value > f.highest) {
		f.lowest, f.highest = min(f.lowest, value), max(f.highest, value)
		// A power of two, so that wider cells are whole groups of the narrower ones.
		_, exponent := math.Frexp((f.highest - f.lowest) / cellsAcross)
		if f.cellWidth = math.Ldexp(1, exponent); r.Scale == snapshot.Whole {
			f.cellWidth = max(1, f.cellWidth)
		}
	}
	return f
}

// visit visits a grid without the mode and, unless it is a minor one, that with it. It reports whether a major one has a new cell.
func (a *Archive[S]) visit(grids *[2]*grid[S], weight float64, c cell[S], width, height float64) (isNew bool) {
	for i, mode := range [...]uint64{0, c.mode} {
		if grids[i] == nil {
			grids[i] = &grid[S]{weight: weight}
			a.grids = append(a.grids, grids[i])
		}
		c.mode = mode
		if isNew = grids[i].visit(c, width, height).visits == 1; weight < majorWeight {
			return false
		}
	}
	return isNew
}

// Pick returns a state to play on from. One must have been added.
func (a *Archive[S]) Pick(random *rand.Rand) S {
	const tries = 200
	var c *cell[S]
	switch roll := random.Float64(); {
	case roll < modeShare:
	case roll < modeShare+slowShare:
		c = a.rareValue(random)
	default:
		for try := 0; try < tries && c == nil && len(a.grids) > 0; try++ {
			c = a.grids[random.IntN(len(a.grids))].rareCell(random)
		}
	}
	if c == nil {
		c = a.modes.rarest(random)
	}
	return c.pick(random)
}

// rareValue returns a rare value of some counter, or nil if it finds none.
func (a *Archive[S]) rareValue(random *rand.Rand) *cell[S] {
	const statesAVisit = 6 // from which a value is common
	for try := 0; try < candidates && len(a.counters) > 0; try++ {
		if f := a.counters[random.IntN(len(a.counters))]; a.isCounter(f) {
			if c := f.values.rarest(random); c.visits*statesAVisit < a.states {
				return c
			}
		}
	}
	return nil
}

// Package novelty remembers which states of a world were new, and picks those that are most worth playing on from.
//
// It knows nothing of what a world's fields mean. Each field, and each pair of twins such as an x and a y, has a grid
// over the values that it has had. A cell of a grid counts its visits, and keeps the state that reached it soonest.
// A pick chooses a grid first and then a rare cell of it, so a field that is only noise gets no more than its share.
//
// The whole numbers that seldom change, such as a screen, a level or a key in the hand, make up a state's mode.
// Each grid has a second one beside it that tells modes apart, so a known place is new again in a new mode.
package novelty

import (
	"math"
	"math/rand/v2"

	"github.com/frameloop/frameloop/internal/snapshot"
)

const (
	cellsAcross = 48  // at most, over the range of a field
	majorWeight = 0.3 // from which a field can be a twin, or a part of the mode
	// A field is part of the mode while it changes in one state of so many at most. The first few changes are free.
	statesPerChange, freeChanges = 12, 20

	twinBonus   = 4    // how many times as often a grid of twins is picked
	modeShare   = 0.15 // of the picks
	visitsAPick = 2    // so that a cell which leads nowhere does not stay the rarest
	candidates  = 40   // that a pick compares
)

// An Archive holds states of type S. The zero value is empty.
type Archive[S any] struct {
	fields map[uint64]*field[S]
	grids  []*grid[S]
	modes  grid[S]
	states int

	current []*field[S] // one for each of the latest readings
}

// A field is what is known of the readings with one path.
type field[S any] struct {
	first, last, lowest, highest float64
	changes                      int
	cellWidth                    float64
	alone, withTwin              [2]*grid[S] // without the mode, and with it
}

// Add notes a state, given a sample of it and what it costs to reach.
func (a *Archive[S]) Add(state S, cost int, readings []snapshot.Reading) {
	a.states++
	a.current = a.current[:0]
	var mode uint64
	for _, r := range readings {
		f := a.field(r)
		a.current = append(a.current, f)
		if r.Scale != snapshot.Fraction && r.Weight >= majorWeight && r.Value != f.first && f.changes < freeChanges+a.states/statesPerChange {
			mode += scramble(r.Field ^ math.Float64bits(r.Value))
		}
	}
	a.modes.visit(cell[S]{mode: mode, state: state, cost: cost}, 1, 1)

	for i, r := range readings {
		f := a.current[i]
		if f.changes == 0 {
			continue
		}
		c := cell[S]{x: f.last, mode: mode, state: state, cost: cost}
		a.visit(&f.alone, r.Weight, c, f.cellWidth, 1)
		if r.Twin && r.Weight >= majorWeight && a.current[i-1].changes > 0 {
			c.y = a.current[i-1].last
			a.visit(&f.withTwin, twinBonus*r.Weight, c, f.cellWidth, a.current[i-1].cellWidth)
		}
	}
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
		a.fields[r.Field] = f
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

// visit visits a grid without the mode and, unless it is a minor one, that with it.
func (a *Archive[S]) visit(grids *[2]*grid[S], weight float64, c cell[S], width, height float64) {
	for i, mode := range [...]uint64{0, c.mode} {
		if grids[i] == nil {
			grids[i] = &grid[S]{weight: weight}
			a.grids = append(a.grids, grids[i])
		}
		c.mode = mode
		if grids[i].visit(c, width, height); weight < majorWeight {
			return
		}
	}
}

// Pick returns a state to play on from. One must have been added.
func (a *Archive[S]) Pick(random *rand.Rand) S {
	const tries = 200
	g := &a.modes
	for try := 0; try < tries && len(a.grids) > 0 && (try > 0 || random.Float64() > modeShare); try++ {
		other := a.grids[random.IntN(len(a.grids))]
		if twinBonus*random.Float64() > other.weight {
			continue
		}
		// A grid in which even the rarest cell is well known is mostly passed over.
		if c := other.rarest(random); random.Float64()*math.Sqrt(float64(c.visits)) < 2 {
			return c.pick()
		}
	}
	return g.rarest(random).pick()
}

// A grid has a cell for each place that some state has been in.
type grid[S any] struct {
	weight        float64
	width, height float64 // of a cell
	byKey         map[key]*cell[S]
	cells         []*cell[S] // oldest first
}

type key struct{ column, row, mode uint64 }

type cell[S any] struct {
	x, y         float64
	mode         uint64
	state        S
	cost, visits int
}

func (c *cell[S]) pick() S {
	c.visits += visitsAPick
	return c.state
}

func (g *grid[S]) visit(c cell[S], width, height float64) {
	if width != g.width || height != g.height {
		old := g.cells
		g.width, g.height, g.byKey, g.cells = width, height, map[key]*cell[S]{}, nil
		for _, c := range old {
			g.merge(c)
		}
	}
	c.visits = 1
	g.merge(&c)
}

func (g *grid[S]) merge(c *cell[S]) {
	k := key{math.Float64bits(math.Floor(c.x / g.width)), math.Float64bits(math.Floor(c.y / g.height)), c.mode}
	known := g.byKey[k]
	if known == nil {
		known = new(*c)
		g.byKey[k], g.cells = known, append(g.cells, known)
		return
	}
	if known.visits += c.visits; c.cost < known.cost {
		known.state, known.cost = c.state, c.cost
	}
}

// rarest returns the least visited of some cells. It looks mostly among the newer ones.
func (g *grid[S]) rarest(random *rand.Rand) (best *cell[S]) {
	for range min(candidates, 2*len(g.cells)) {
		age := random.Float64() * random.Float64()
		if c := g.cells[len(g.cells)-1-int(age*float64(len(g.cells)))]; best == nil || c.visits < best.visits {
			best = c
		}
	}
	return best
}

package novelty

import (
	"math"
	"math/rand/v2"
)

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
	state        S // the cheapest
	cost, visits int
	later        []S // a few that were new in some other way
}

const (
	maxLater = 16
	maxCells = 20_000 // past which a grid forgets the older half
)

func (c *cell[S]) offer(state S, isNew bool) {
	switch {
	case !isNew:
	case len(c.later) < maxLater:
		c.later = append(c.later, state)
	default:
		c.later[scramble(uint64(c.visits))%maxLater] = state
	}
}

func (c *cell[S]) pick(random *rand.Rand) S {
	c.visits += visitsAPick
	if len(c.later) > 0 && random.Float64() < 0.6 {
		return c.later[random.IntN(len(c.later))]
	}
	return c.state
}

// visit returns the cell that a state falls in.
func (g *grid[S]) visit(c cell[S], width, height float64) *cell[S] {
	if full := len(g.cells) >= maxCells; full || width != g.width || height != g.height {
		old := g.cells
		if full {
			old = old[maxCells/2:]
		}
		g.width, g.height, g.byKey, g.cells = width, height, map[key]*cell[S]{}, nil
		for _, c := range old {
			g.merge(c)
		}
	}
	c.visits = 1
	return g.merge(&c)
}

func (g *grid[S]) merge(c *cell[S]) *cell[S] {
	k := key{math.Float64bits(math.Floor(c.x / g.width)), math.Float64bits(math.Floor(c.y / g.height)), c.mode}
	known := g.byKey[k]
	if known == nil {
		known = new(*c)
		g.byKey[k], g.cells = known, append(g.cells, known)
	} else if known.visits += c.visits; c.cost < known.cost {
		known.state, known.cost = c.state, c.cost
	}
	return known
}

// rareCell is rarest, but mostly returns nil for a grid of little weight, or one in which even that cell is well known.
func (g *grid[S]) rareCell(random *rand.Rand) *cell[S] {
	if twinBonus*random.Float64() > g.weight {
		return nil
	}
	if c := g.rarest(random); random.Float64()*math.Sqrt(float64(c.visits)) < 2 {
		return c
	}
	return nil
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

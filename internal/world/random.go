package world

import "math/rand/v2"

// Rand returns the scene's random numbers, which follow from the seed alone.
//
// Draw and Values run more often on some screens and pages than on others. So
// they get numbers from a stream of their own, and leave those of the ticks alone.
func (w *World) Rand() *rand.Rand {
	if w.rng == nil {
		w.rng = &rng{world: w, changing: w.RandState()}
		w.rng.looking.Seed(uint64(w.seed), 2)
		w.rng.rand = rand.New(w.rng)
	}
	return w.rng.rand
}

// RandState returns the state of the numbers that ticks get.
func (w *World) RandState() (state rand.PCG) {
	if w.rng != nil {
		return w.rng.changing
	}
	state.Seed(uint64(w.seed), 1)
	return state
}

type rng struct {
	world    *World   `frameloop:"-"`
	looking  rand.PCG `frameloop:"-"`
	changing rand.PCG
	rand     *rand.Rand
}

func (r *rng) Uint64() uint64 {
	if r.world.looking > 0 {
		return r.looking.Uint64()
	}
	return r.changing.Uint64()
}

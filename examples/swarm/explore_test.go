package main

import (
	"fmt"
	"testing"

	"github.com/frameloop/frameloop/frametest"
)

// To search for longer, run "go test -run Exploring -frametest.budget=1m".
func TestExploringFindsNoFault(t *testing.T) {
	frametest.Explore(t, newGame, func(g *game) error {
		if w := g.world; w != nil && (w.hearts < 0 || w.ship.at().length() > arenaRadius) {
			return fmt.Errorf("the ship is at %v with %d hearts", w.ship.at(), w.hearts)
		}
		return nil
	}, frametest.BudgetTicks(6000))
}

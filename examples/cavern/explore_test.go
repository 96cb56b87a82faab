package main

import (
	"fmt"
	"testing"

	"github.com/frameloop/frameloop/frametest"
)

// To search for longer, run "go test -run Exploring -frametest.budget=1m".
func TestExploringFindsNoFault(t *testing.T) {
	frametest.Explore(t, newGame, func(g *game) error {
		if h := g.world.hero.at(); inRock(g.world.level, h.x, h.y) {
			return fmt.Errorf("the hero is in rock at %v", h)
		}
		return nil
	}, frametest.BudgetTicks(40_000))
}

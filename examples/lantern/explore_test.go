package main

import (
	"fmt"
	"testing"

	"github.com/frameloop/frameloop/frametest"
)

// To search for longer, run "go test -run Exploring -frametest.budget=1m".
func TestExploringFindsNoFault(t *testing.T) {
	frametest.Explore(t, newGame, func(g *game) error {
		if w := g.world; w.lightSeconds > fullLight || g.best < w.score {
			return fmt.Errorf("the light is %v, and the score %d with a best of %d", w.lightSeconds, w.score, g.best)
		}
		return nil
	}, frametest.BudgetTicks(40_000))
}

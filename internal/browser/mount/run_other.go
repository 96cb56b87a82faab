//go:build !js && !wasip1

package mount

import (
	"os"

	"github.com/frameloop/frameloop/internal/stage"
)

// Instead is what Run does with no browser. Package frametest replaces it to explain a divergence.
var Instead = func(*stage.Catalog) (exitCode int) {
	_, _ = os.Stderr.WriteString("This is a Frameloop game, which runs in a browser. Start it with: go tool frameloop serve\n")
	return 2
}

// Run calls Instead, and exits.
func Run(catalog *stage.Catalog) { os.Exit(Instead(catalog)) }

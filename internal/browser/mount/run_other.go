//go:build !js && !wasip1

package mount

import (
	"os"

	"github.com/frameloop/frameloop/internal/stage"
)

// Run says how to run the program, which needs a browser, and exits.
func Run(*stage.Catalog) {
	_, _ = os.Stderr.WriteString("This is a Frameloop game, which runs in a browser. Start it with: go tool frameloop serve\n")
	os.Exit(2)
}

//go:build !js && !wasip1

package mount

import (
	"errors"
	"os"

	"github.com/frameloop/frameloop/internal/stage"
)

// Instead is what Run does with no browser. Package frametest replaces it to explain a divergence.
var Instead = func(*stage.Catalog) error {
	return errors.New("This is a Frameloop game, which runs in a browser. Start it with: go tool frameloop serve")
}

// Run calls Instead, and exits.
func Run(catalog *stage.Catalog) {
	if err := Instead(catalog); err != nil {
		_, _ = os.Stderr.WriteString(err.Error() + "\n")
		os.Exit(2)
	}
	os.Exit(0)
}

//go:build !js && !wasip1

package frametest

import (
	"fmt"
	"os"
	"strconv"

	"github.com/frameloop/frameloop/internal/browser/mount"
	"github.com/frameloop/frameloop/internal/stage"
)

// To explain a divergence, the frameloop command builds a game natively with this package added, and sets these variables.
// The game's own main then registers its scenes, and frameloop.Run does what Deterministic does.
func init() {
	file := os.Getenv("FRAMETEST_DIAGNOSE_FILE")
	lastTick, err := strconv.Atoi(os.Getenv("FRAMETEST_DIAGNOSE_TICK"))
	if file == "" || err != nil {
		return
	}
	mount.Instead = func(catalog *stage.Catalog) (exitCode int) {
		recording, err := os.ReadFile(file)
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			return 1
		}
		s := &subject{catalog: catalog, budget: (&budget{length: defaultBudget}).fresh()}
		if f, _ := s.examine(string(recording), lastTick); f != nil {
			fmt.Println(f.message)
		} else {
			fmt.Println("All plays gave the same world. So the code has changed since the run was recorded, or the recording has,\n" +
				"or the scene depends on a package variable that is set as the program starts.")
		}
		return 0
	}
}

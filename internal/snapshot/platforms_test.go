//go:build !wasm

package snapshot_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func runGo(t *testing.T, environment []string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Env = append(os.Environ(), environment...)
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return strings.TrimSpace(string(out))
}

// runTests runs the other tests of this package. The collector overwrites what it frees, so that a lost pointer shows.
func runTests(t *testing.T, environment []string, flags ...string) {
	t.Helper()
	out := runGo(t, append(environment, "SNAPSHOT_STRESS=1", "GODEBUG=clobberfree=1"), slices.Concat([]string{"test", "-count=1", "-v"}, flags, []string{".", "-skip=TestExtended", "-rapid.checks=100"})...)
	if !strings.Contains(out, "--- PASS: TestARestoredGraphPlaysOnAsAFreshOneDoes") {
		t.Errorf("the property tests did not run:\n%s", out)
	}
}

func TestExtended_UnderTheRaceDetector(t *testing.T) {
	if testing.Short() {
		t.Skip("-short uses no C compiler")
	}
	runTests(t, []string{"CGO_ENABLED=1"}, "-race")
}

func TestExtended_InWasm(t *testing.T) {
	if testing.Short() {
		t.Skip("-short uses no Node")
	}
	runner := filepath.Join(runGo(t, nil, "env", "GOROOT"), "lib", "wasm", "go_js_wasm_exec")
	runTests(t, []string{"GOOS=js", "GOARCH=wasm"}, "-exec='"+runner+"'")
}

func TestExtended_OnBox2D(t *testing.T) {
	runGo(t, nil, "-C", filepath.Join("..", "dev", "bench", "box2d"), "test", "-count=1", ".")
}

package online_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestExtended_TheGameInTheDocsCompilesAndPassesItsTest(t *testing.T) {
	docs, err := os.ReadFile("../docs/online.md")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for _, block := range regexp.MustCompile("(?s)```go\n// (\\S+)\n(.*?)```").FindAllStringSubmatch(string(docs), -1) {
		if lines := strings.Count(block[2], "\n"); lines >= 60 {
			t.Errorf("%s has %d lines", block[1], lines)
		}
		if err := os.WriteFile(filepath.Join(dir, block[1]), []byte(block[2]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	const script = `gofmt -l "$0"; GOOS=js GOARCH=wasm go vet "$0"/main.go; go test "$0"/main.go "$0"/main_test.go`
	if out, err := exec.CommandContext(t.Context(), "sh", "-ec", script, dir).CombinedOutput(); err != nil || !strings.HasPrefix(string(out), "ok") {
		t.Errorf("%v\n%s", err, out)
	}
}

package e2e

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// testRecipes compiles the blocks of docs/recipes.md for both targets, and plays each scene.
func (w testModule) testRecipes(t *testing.T) {
	files := map[string]string{"recipes/recipes_test.go": read(t, "testdata/recipes_test.go.txt")}
	for _, block := range regexp.MustCompile("(?s)```go\n// (\\S+)\n(.*?)```").FindAllStringSubmatch(read(t, "../docs/recipes.md"), -1) {
		files["recipes/"+block[1]] = block[2]
	}
	write(t, w.dir, files)
	out := command(t, filepath.Join(w.dir, "recipes"), "sh", "-ec", "gofmt -l .; go vet; GOOS=js GOARCH=wasm go vet; go test")
	if !strings.HasPrefix(out, "PASS") {
		t.Error(out)
	}
}

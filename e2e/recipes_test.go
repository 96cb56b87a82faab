package e2e

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// testRecipes compiles the blocks of docs/recipes.md for both targets, and plays each scene.
func (w testModule) testRecipes(t *testing.T) {
	files := map[string]string{"recipes/recipes_test.go": read(t, "testdata/recipes_test.go.txt"), "recipes/static/forest/tree.png": read(t, "probe/sheet.png")}
	for _, block := range regexp.MustCompile("(?s)```go\n// (\\S+)\n(.*?)```").FindAllStringSubmatch(read(t, "../docs/recipes.md"), -1) {
		files["recipes/"+block[1]] = block[2]
	}
	write(t, w.dir, files)
	out := command(t, filepath.Join(w.dir, "recipes"), "sh", "-ec", "gofmt -l .; go vet; GOOS=js GOARCH=wasm go vet; go test")
	if !strings.HasPrefix(out, "PASS") {
		t.Error(out)
	}

	command(t, filepath.Join(w.dir, "recipes"), w.tool, "build")
	write(t, w.dir, map[string]string{"recipes/dist/chat.html": `<script src="frameloop.js"></script><frame-loop scene="chat" autoplay autofocus record></frame-loop>
		<script>WebSocket = class extends EventTarget {
			constructor() { super(); setTimeout(() => this.dispatchEvent(new Event("open"))); }
			send(data) { this.dispatchEvent(new MessageEvent("message", { data: data + "!" })); }
			close() { window.socketClosed = true; }
		}</script>`})
	newPage(t).visit(fileURL(w.dir, "recipes/dist/chat.html")).run(`await until(() => el.recording()?.includes("message open"))`).tap("Space").run(`
		await until(() => el.recording().includes("message heard Hello!"));
		el.remove();
		await until(() => window.socketClosed);`)
}

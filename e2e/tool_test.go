package e2e

import (
	"bufio"
	"errors"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/dev/testmodule"
	"github.com/frameloop/frameloop/internal/tool/bundle"
)

// A testModule is a user's module, outside the checkout, set up as the README says.
type testModule struct {
	dir, tool string
}

func newTestModule(t *testing.T) testModule {
	home := t.TempDir()
	checkout, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(checkout, filepath.Join(home, "frameloop")); err != nil {
		t.Fatal(err)
	}
	// The modules that make test has downloaded stand in for a proxy, which refuses to hear of this one.
	cache := filepath.Join(strings.TrimSpace(command(t, home, "go", "env", "GOMODCACHE")), "cache", "download")
	t.Setenv("GOPROXY", serve(t, routes{
		"/proxy/":                       http.StripPrefix("/proxy", http.FileServer(http.Dir(cache))).ServeHTTP,
		"/proxy/" + bundle.Module + "/": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) },
	})+"proxy")
	t.Setenv("GOSUMDB", "off")
	t.Setenv("BROWSER", "none")

	steps := regexp.MustCompile("(?s)```sh\n(mkdir mygame.*?)go tool frameloop serve\n").FindStringSubmatch(read(t, "../README.md"))
	command(t, home, "sh", "-ec", steps[1]+"go vet ./...")
	dir := filepath.Join(home, "mygame")
	return testModule{dir: dir, tool: strings.TrimSpace(command(t, dir, "go", "tool", "-n", "frameloop"))}
}

// fails runs the tool, and checks its exit code and its message. It returns all that it printed.
func (w testModule) fails(t *testing.T, exit int, message string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), w.tool, args...)
	cmd.Dir = w.dir
	out, err := cmd.CombinedOutput()
	if e, ok := errors.AsType[*exec.ExitError](err); !ok || e.ExitCode() != exit || !strings.Contains(string(out), message) {
		t.Errorf("frameloop %v: %v, want exit %d and %q:\n%s", args, err, exit, message, out)
	}
	return string(out)
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestExtended_FromAnEmptyFolder(t *testing.T) {
	w := newTestModule(t)
	t.Run("new", w.testNew)
	t.Run("build", w.testBuild)
	t.Run("portal", w.testPortal)
	t.Run("serve", w.testServe)
	t.Run("replay", w.testReplay)
	t.Run("replay without the optimizer", w.testReplayWithoutTheOptimizer)
	t.Run("replay of what ends the program", w.testReplayOfWhatEndsTheProgram)
	t.Run("screenshot", w.testScreenshot)
	t.Run("keep your place", w.testKeepYourPlace)
	t.Run("keep your place through crashes", w.testKeepYourPlaceThroughCrashes)
	t.Run("keep your place through changes of the page", w.testKeepYourPlaceInAChangedPage)
	t.Run("keep your place with its secrets", w.testKeepYourPlaceWithItsSecrets)
	t.Run("toolbar on a phone", w.testToolbarOnAPhone)
	t.Run("toolbar with Back and Fields", w.testBackAndFields)
	t.Run("toolbar after faults", w.testToolbarAfterFaults)
	t.Run("toolbar with Start over", w.testStartOver)
	t.Run("two tabs play online", w.testTwoTabsUnderServe)
	t.Run("load", w.testLoad)
	t.Run("verify", w.testVerify)
	t.Run("guide", w.testGuide)
	t.Run("recipes", w.testRecipes)
	t.Run("vendored", w.testVendored)
}

func (w testModule) testNew(t *testing.T) {
	write(t, w.dir, map[string]string{"mine/game.go": "package mine\n"})
	w.fails(t, 1, "already exists", "new", "mine")
	if entries, _ := os.ReadDir(filepath.Join(w.dir, "mine")); len(entries) != 1 || read(t, w.dir, "mine/game.go") != "package mine\n" {
		t.Errorf("the folder now holds %v", entries)
	}
	w.fails(t, 1, "go mod init", "new", t.TempDir())
	w.fails(t, 1, "is a file", "new", "go.mod")
	w.fails(t, 2, `Did you mean "build"?`, "biuld")
	w.fails(t, 1, "is package mine", "build", "mine")
	w.fails(t, 1, "name the folder", "serve", "./nowhere")
}

func (w testModule) testBuild(t *testing.T) {
	command(t, w.dir, w.tool, "new", "games/second")
	write(t, w.dir, map[string]string{"out/keep.txt": "mine", "site/index.html": "mine"})
	if out := command(t, w.dir, w.tool, "build", "games/second", "-o", "out"); !regexp.MustCompile(`KB gzipped +out.main\.wasm\n`).MatchString(out) {
		t.Errorf("no sizes in:\n%s", out)
	}
	clocked(t).visit(fileURL(w.dir, "out/index.html")).ready().run(`
		const first = pixels(el.canvas).join();
		await clock.run(60, 0.2);
		ok(pixels(el.canvas).join() !== first, "nothing moves");
	`).hold("ArrowLeft").run(`await clock.run(60, 0.2); ok(el.values.paddle < 300, "the keys do nothing")`)

	good := read(t, w.dir, "out/main.wasm")
	for _, broken := range []string{"package main\nvar _ = oops\n", "pakage main\n", "package main\nimport (\n"} {
		write(t, w.dir, map[string]string{"games/second/broken.go": broken})
		w.fails(t, 1, "broken.go:", "build", "-o", "out", "./games/second")
	}
	w.fails(t, 1, "would be replaced", "build", "-o", "site")
	if read(t, w.dir, "out/main.wasm") != good || read(t, w.dir, "out/keep.txt")+read(t, w.dir, "site/index.html") != "minemine" {
		t.Error("a failed build changed files")
	}

	write(t, w.dir, map[string]string{"games/second/broken.go": "package main\n", "games/second/index.html": "<h1>Mine</h1>"})
	command(t, w.dir, w.tool, "build", "-o=out", "./games/second")
	if got := read(t, w.dir, "out/index.html"); got != "<h1>Mine</h1>" {
		t.Errorf("the page is %q", got)
	}
}

// serve runs the command until the test ends. It returns a page for it, and a function that waits for what it prints.
func (w testModule) serve(t *testing.T, args ...string) (p *page, printed func(pattern string) string) {
	cmd := exec.CommandContext(t.Context(), w.tool, append([]string{"serve", "--addr", "127.0.0.1:0"}, args...)...)
	cmd.Cancel = nil // the clean-up stops it, as a user would
	cmd.Dir = w.dir
	output, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	p = newPage(t)
	p.must(cmd.Start())
	t.Cleanup(func() {
		p.visit("about:blank") // before its server goes
		p.must(errors.Join(cmd.Process.Signal(os.Interrupt), cmd.Wait()))
	})
	lines := bufio.NewScanner(output)
	return p, func(pattern string) string {
		for lines.Scan() {
			if found := regexp.MustCompile(pattern).FindString(lines.Text()); found != "" {
				return found
			}
		}
		t.Fatalf("it never printed %s", pattern)
		return ""
	}
}

func (w testModule) testServe(t *testing.T) {
	p, printed := w.serve(t)
	address := printed(`http://127\.0\.0\.1:\d+/`)
	for path, want := range map[string]int{"main.wasm": 200, "go.mod": 404, "game.go": 404, "%2e%2e/mygame/go.mod": 404} {
		response, err := http.Get(address + path)
		p.must(err)
		_, _ = io.Copy(io.Discard, response.Body)
		if response.Body.Close(); response.StatusCode != want {
			t.Errorf("%s: %s", path, response.Status)
		}
	}
	p.visit(address).ready()

	source := read(t, w.dir, "game.go")
	write(t, w.dir, map[string]string{"game.go": source + `var _ int = "<b>oops</b>"`})
	printed(`game\.go:\d+.*oops`)
	p.run(`await until(() => /game\.go:\d+.*<b>oops/.test($("pre")?.innerText))`)

	write(t, w.dir, map[string]string{"game.go": strings.Replace(source, `"paddle":`, `"saved": 1, "paddle":`, 1)})
	p.across(`document.querySelector("frame-loop")?.values?.saved`).run(`equal($("pre"), null, "the error")`)

	w.openManyTabs(t, p)
}

func (w testModule) testReplayWithoutTheOptimizer(t *testing.T) {
	const example, warning = bundle.Module + "/examples/lantern", "The linker's own output is used"
	recording, err := filepath.Abs("../examples/lantern/testdata/round.txt")
	testmodule.Must(t, err)
	if out := command(t, w.dir, w.tool, "replay", "--no-optimize", recording, example); !strings.Contains(out, "as recorded") {
		t.Error(out)
	}

	// The browser cannot read this program either, but the warning shows whether the optimizer was tried.
	testmodule.CutLinkerOutput(t)
	w.fails(t, 2, warning, "replay", recording, example)
	if out := w.fails(t, 2, "main.wasm", "replay", "--no-optimize", recording, example); strings.Contains(out, warning) {
		t.Error(out)
	}
}

func (w testModule) testVendored(t *testing.T) {
	command(t, w.dir, "go", "mod", "vendor")
	command(t, w.dir, w.tool, "build")
	if notices := read(t, w.dir, "dist", bundle.NoticesName); !strings.Contains(notices, "The Go Authors") || !strings.Contains(notices, "levenshtein") {
		t.Errorf("the notices are:\n%s", notices)
	}
}

func (w testModule) testGuide(t *testing.T) {
	guide := read(t, "../docs/guide.md")
	files := map[string]string{"catch/star.png": read(t, "probe/sheet.png")}
	for _, block := range regexp.MustCompile("(?s)```go\n(?:// (\\S+)\n)?(.*?)```").FindAllStringSubmatch(guide, -1) {
		if files["catch/"+block[1]] = block[2]; block[1] == "" {
			t.Fatalf("this block names no file:\n%s", block[2])
		}
	}
	files["catch/index.html"] = regexp.MustCompile("(?s)```html\n(.*?)```").FindStringSubmatch(guide)[1]
	write(t, w.dir, files)
	dir := filepath.Join(w.dir, "catch")
	if out := command(t, dir, "sh", "-ec", "gofmt -l .; go vet; go test; go tool frameloop build"); !strings.HasPrefix(out, "PASS") {
		t.Error(out)
	}
	clocked(t).visit(fileURL(dir, "dist/index.html")).ready().run(`await clock.run(60, 3); equal(Object.keys(el.values), ["score"], "values")`)
}

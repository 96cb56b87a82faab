package e2e

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/dev/engine"
	"github.com/frameloop/frameloop/internal/dev/testmodule"
)

func TestExtended_RunsFromChromeVerifyToTheBitOnAHostThatFusesFloats(t *testing.T) {
	dir := t.TempDir()
	host := testModule{dir: dir, tool: filepath.Join(dir, "frameloop")}
	if cpu, _ := os.ReadFile("/proc/cpuinfo"); runtime.GOARCH == "amd64" && strings.Contains(string(cpu), " avx2") {
		t.Setenv("GOAMD64", "v3") // other processors fuse without being asked, or cannot run this
	}
	command(t, "..", "go", "build", "-o", host.tool, "./cmd/frameloop")
	command(t, "..", host.tool, "build", "-o", filepath.Join(dir, "dist"), "--verifier", filepath.Join(dir, "game.wasm"), "verify/testdata/game")
	write(t, dir, map[string]string{"dist/index.html": `<script src="frameloop.js"></script><frame-loop scene="floats" record autofocus></frame-loop>`})

	p, rng := clocked(t).visit(fileURL(dir, "dist/index.html")).ready(), rand.New(rand.NewPCG(1, 2))
	for range 5 {
		seed := strconv.Itoa(int(rng.Uint32()))
		p.run(`el.stop(); el.seed = %s; el.stop(); el.start()`, seed)
		for range 8 {
			key := []string{"ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"}[rng.IntN(4)]
			p.hold(key).mouse(engine.Move, 10+rng.IntN(700), 10+rng.IntN(380)).run(`await clock.run(%d, 1.5)`, 20+rng.IntN(130)).release(key)
		}
		var played struct {
			Text   string
			Ticks  int
			Values map[string]float64
		}
		p.read(&played, `return { text: el.recording(), ticks: el.stats.ticks, values: el.values }`)
		write(t, dir, map[string]string{"run.txt": regexp.MustCompile(`(?m)^\d+ values.*\n`).ReplaceAllString(played.Text, "")})
		verified := played
		verified.Values = nil
		out := command(t, dir, host.tool, "verify", "--program", "game.wasm", "--scene", "floats", "--seed", seed, "--json", "run.txt")
		testmodule.Must(t, json.Unmarshal([]byte(out), &verified))
		if played.Ticks < 600 || verified.Ticks != played.Ticks || !maps.Equal(verified.Values, played.Values) {
			t.Errorf("Chrome had %v after %d ticks, and the verifier says %s", played.Values, played.Ticks, out)
		}
	}
	host.fails(t, 1, `"kind":"against the rules"`, "verify", "--program", "game.wasm", "--json", "run.txt")
	host.fails(t, 2, "build --verifier", "verify", "--program", "dist/main.wasm", "run.txt")
	host.fails(t, 2, "use a number", "verify", "--seed", "-1", "run.txt")
}

// testVerify builds the server of docs/verifying.md, and has it score a run.
func (w testModule) testVerify(t *testing.T) {
	write(t, w.dir, counter("1", "-1"))
	write(t, w.dir, map[string]string{
		"run.txt":            threePresses,
		"server/main.go":     regexp.MustCompile("(?s)```go\n// server/main.go\n(.*?)```").FindStringSubmatch(read(t, "../docs/verifying.md"))[1],
		"server/own_test.go": read(t, "testdata/server_test.go.txt"),
	})
	if out := command(t, filepath.Join(w.dir, "counter"), w.tool, "verify", "../run.txt"); !strings.Contains(out, "count = 3") {
		t.Error(out)
	}
	write(t, w.dir, map[string]string{"counter/main.go": strings.Replace(counter("1", "-1")["counter/main.go"], `"count":`, `"score":`, 1)})
	command(t, w.dir, w.tool, "build", "-o", "counter/dist", "--verifier", "server/game.wasm", "counter")
	if out := command(t, filepath.Join(w.dir, "server"), "sh", "-ec", "go mod tidy; gofmt -l .; go vet; go test"); !strings.Contains(out, "PASS") {
		t.Error(out)
	}
	if sums := read(t, filepath.Join(w.dir, "go.sum")); strings.Contains(sums, "sqlite") {
		t.Errorf("a game and its server need the example's database:\n%s", sums)
	}

	write(t, w.dir, map[string]string{"counter/page.go": "package main\n\nimport \"syscall/js\"\n\nvar _ js.Value\n"})
	w.fails(t, 1, "with a stub", "build", "-o", "counter/dist", "--verifier", "server/game.wasm", "counter")
	testmodule.Must(t, os.RemoveAll(filepath.Join(w.dir, "counter")))
}

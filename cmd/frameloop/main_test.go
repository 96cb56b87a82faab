//go:build unix

package main

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/dev/testmodule"
	"github.com/frameloop/frameloop/internal/dev/testplayer"
	"github.com/frameloop/frameloop/internal/netplay/wire"
	"github.com/frameloop/frameloop/internal/tool/bundle"
)

var must = testmodule.Must

// TestMain lets the tests run their own binary as the command.
func TestMain(m *testing.M) {
	if os.Getenv("FRAMELOOP_TEST_MAIN") != "" {
		main()
	}
	m.Run()
}

// A process is the command, running in the current folder.
type process struct {
	*exec.Cmd
	stdout io.Reader
	stderr strings.Builder
}

func start(t *testing.T, args ...string) *process {
	t.Helper()
	return startUnder(t, "env", args...)
}

func startUnder(t *testing.T, wrapper string, args ...string) *process {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	p := &process{Cmd: exec.CommandContext(t.Context(), wrapper, append([]string{self}, args...)...)}
	p.Env, p.Stderr = append(p.Environ(), "FRAMELOOP_TEST_MAIN=1", "BROWSER=none"), &p.stderr
	p.stdout, err = p.StdoutPipe()
	must(t, errors.Join(err, p.Start()))
	return p
}

// succeeds returns what the command printed to standard error.
func (p *process) succeeds(t *testing.T) string {
	t.Helper()
	if err := p.Wait(); err != nil {
		t.Fatalf("%v: %v\n%s", p.Args, err, &p.stderr)
	}
	return p.stderr.String()
}

// address returns the one that a server prints.
func (p *process) address() (address string) {
	for lines := bufio.NewScanner(p.stdout); address == "" && lines.Scan(); {
		address = regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(lines.Text())
	}
	return address
}

// signalAt sends a signal once a file matches a pattern.
func (p *process) signalAt(t *testing.T, pattern string, signal os.Signal) {
	t.Helper()
	for began := time.Now(); time.Since(began) < 2*time.Minute; time.Sleep(time.Millisecond) {
		if found, _ := filepath.Glob(pattern); found != nil {
			must(t, p.Process.Signal(signal))
			return
		}
	}
	t.Fatalf("no file ever matched %s", pattern)
}

// A compile runs a command to its end, and returns the program that it made and its warnings.
type compile func(t *testing.T, flags ...string) (wasm []byte, warnings string)

func build(t *testing.T, flags ...string) ([]byte, string) {
	warnings := start(t, append([]string{"build"}, flags...)...).succeeds(t)
	wasm, err := os.ReadFile("dist/main.wasm")
	must(t, err)
	return wasm, warnings
}

func serveOnce(t *testing.T, flags ...string) ([]byte, string) {
	p := start(t, append([]string{"serve", "--addr", "127.0.0.1:0"}, flags...)...)
	response, err := http.Get(p.address() + "main.wasm")
	must(t, err)
	defer response.Body.Close()
	wasm, err := io.ReadAll(response.Body)
	must(t, errors.Join(err, p.Process.Signal(syscall.SIGTERM)))
	return wasm, p.succeeds(t)
}

// link returns the linker's output for a command.
func link(t *testing.T, command string) []byte {
	tools, err := bundle.FindToolchain(t.Context(), ".")
	must(t, err)
	tools.Names, tools.Inspect = command == "serve", command == "serve"
	linked, err := tools.Wasm(t.Context(), ".")
	must(t, err)
	return linked
}

func TestNoOptimizeGivesTheLinkersOutput(t *testing.T) {
	testmodule.Enter(t)
	for name, run := range map[string]compile{"build": build, "serve": serveOnce} {
		linked := link(t, name)
		if wasm, warnings := run(t); len(wasm) >= len(linked) || warnings != "" {
			t.Errorf("%s gave %d bytes for the linker's %d, and said %q", name, len(wasm), len(linked), warnings)
		}
		if wasm, warnings := run(t, "--no-optimize"); !bytes.Equal(wasm, linked) || warnings != "" {
			t.Errorf("%s --no-optimize gave %d bytes for the linker's %d, and said %q", name, len(wasm), len(linked), warnings)
		}
	}
}

func TestOnlyServeAndTheFlagKeepNamesForAProfiler(t *testing.T) {
	testmodule.Enter(t)
	hasNames := func(wasm []byte, _ string) bool { return bytes.Contains(wasm, []byte("\x04name\x01")) }
	if plain, named, served := hasNames(build(t)), hasNames(build(t, "--names")), hasNames(serveOnce(t)); plain || !named || !served {
		t.Errorf("a build has names: %t; with --names: %t; under serve: %t", plain, named, served)
	}
}

func TestWhenTheOptimizerFailsTheLinkersOutputIsUsed(t *testing.T) {
	testmodule.Enter(t)
	testmodule.CutLinkerOutput(t)
	for name, run := range map[string]compile{"build": build, "serve": serveOnce} {
		linked := link(t, name)
		if wasm, warnings := run(t); !bytes.Equal(wasm, linked) || !strings.Contains(warnings, "The linker's own output is used") {
			t.Errorf("%s gave %d bytes for the linker's %d, and said %q", name, len(wasm), len(linked), warnings)
		}
	}
}

// The files that show how far a build has got.
const (
	compiling = "../tmp/.frameloop-tmp-*/go-build*"
	copying   = "out/dist/.frameloop-tmp-*/large"
	zipping   = "zips/.frameloop-tmp-*/game.zip"
)

var buildWithZip = []string{"build", "--no-optimize", "-o", "out/dist", "--zip", "zips/game.zip"}

// enterLargeGame makes a game that takes a second or more to zip, and gives it a temporary directory of its own.
func enterLargeGame(t *testing.T) {
	testmodule.Enter(t)
	noise := make([]byte, 64<<20)
	_, _ = rand.Read(noise)
	must(t, bundle.Files{"large": noise}.Write("static"))
	temp, err := filepath.Abs("../tmp")
	must(t, errors.Join(err, os.Mkdir(temp, 0o777)))
	t.Setenv("GOTMPDIR", temp)
}

// sizes describes every file and folder of the game and of its temporary directory.
func sizes(t *testing.T) map[string]int64 {
	found := map[string]int64{}
	must(t, filepath.Walk("..", func(path string, info os.FileInfo, err error) error {
		found[path] = 0
		if err == nil && !info.IsDir() {
			found[path] = info.Size()
		}
		return err
	}))
	return found
}

func TestASignalStopsABuildAndLeavesNothing(t *testing.T) {
	// Under nohup, a child ignores SIGHUP unless its parent handles it.
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	defer signal.Stop(hangups)

	enterLargeGame(t)
	stop := func(at string, signal os.Signal) {
		t.Helper()
		before := sizes(t)
		p := start(t, buildWithZip...)
		p.signalAt(t, at, signal)
		if err := p.Wait(); p.ProcessState.ExitCode() != 1 || p.stderr.String() != "frameloop build: interrupted, so nothing was written\n" {
			t.Errorf("%v at %s: %v, after %q", signal, at, err, &p.stderr)
		}
		if after := sizes(t); !maps.Equal(before, after) {
			t.Errorf("%v at %s left %v, from %v", signal, at, after, before)
		}
	}
	stop(compiling, syscall.SIGTERM)
	stop(copying, syscall.SIGHUP)
	stop(zipping, os.Interrupt)

	// An earlier build stays whole.
	must(t, os.Rename("static", "later"))
	start(t, buildWithZip...).succeeds(t)
	must(t, os.Rename("later", "static"))
	stop(zipping, syscall.SIGTERM)
}

func TestUnderNohupAClosedTerminalDoesNotStopABuild(t *testing.T) {
	enterLargeGame(t)
	p := startUnder(t, "nohup", "build", "--no-optimize")
	p.signalAt(t, compiling, syscall.SIGHUP)
	p.succeeds(t)
}

func TestTheNextBuildClearsWhatAKillLeft(t *testing.T) {
	enterLargeGame(t)
	leftovers := func() []string {
		return slices.DeleteFunc(slices.Collect(maps.Keys(sizes(t))), func(path string) bool { return !strings.Contains(path, ".frameloop-tmp-") })
	}
	p := start(t, buildWithZip...)
	p.signalAt(t, zipping, os.Kill)
	if err := p.Wait(); err == nil || len(leftovers()) == 0 {
		t.Fatal("the kill left nothing to clear")
	}
	testmodule.Write(t, "../tmp", testmodule.Texts{fmt.Sprintf(".frameloop-tmp-%d-1/main.wasm", p.Process.Pid): "as from a kill while linking"})
	must(t, os.RemoveAll("static"))
	start(t, buildWithZip...).succeeds(t)
	if left := leftovers(); len(left) > 0 {
		t.Errorf("it left %q", left)
	}
}

func TestAMatchOutlastsSIGTERMAndEndsWithCtrlC(t *testing.T) {
	dir := t.TempDir()
	testmodule.Write(t, dir, testmodule.Texts{"main.wasm": ""})
	p := start(t, "host", "--addr", "127.0.0.1:0", dir)
	address := p.address()
	player, err := testplayer.Join(t.Context(), address+"rooms/a", nil, nil)
	must(t, err)
	defer player.Close()
	// A service manager that runs "go tool frameloop" signals both processes, and the first passes its signal on.
	for range 2 {
		must(t, p.Process.Signal(syscall.SIGTERM))
		for status := 0; status != http.StatusServiceUnavailable; {
			response, err := http.Get(address + "healthz")
			must(t, err)
			status = response.StatusCode
			response.Body.Close()
		}
		must(t, player.Press("jump"))
		_, err = player.Await(wire.Input)
		must(t, err)
	}
	must(t, p.Process.Signal(os.Interrupt))
	if _, err := player.Await(wire.Input); testplayer.ReasonOf(err) != wire.Closing {
		t.Errorf("the player got %v", err)
	}
	player.Close()
	if log := p.succeeds(t); !strings.Contains(log, "level=INFO msg=stopped") {
		t.Errorf("the log is:\n%s", log)
	}
}

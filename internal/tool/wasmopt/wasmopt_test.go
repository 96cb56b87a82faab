package wasmopt

import (
	"bytes"
	"compress/gzip"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// build runs the go command for a browser, and returns the file that it writes.
func build(t *testing.T, command string, args ...string) []byte {
	t.Helper()
	file := filepath.Join(t.TempDir(), "main.wasm")
	cmd := exec.CommandContext(t.Context(), "go", append([]string{command, "-ldflags=-s -w", "-o", file}, args...)...)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	program, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func linked(t *testing.T) []byte { return build(t, "build", "-trimpath", "../../../cmd/wasm") }

func gzippedSize(data []byte) int {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Len()
}

// moduleAfter returns a program's module after some passes.
func moduleAfter(t testing.TB, program []byte, passes ...func(*module) error) *module {
	t.Helper()
	m, err := readModule(program)
	if err != nil {
		t.Fatal(err)
	}
	for _, run := range passes {
		if err := run(m); err != nil {
			t.Fatal(err)
		}
	}
	return m
}

func TestDecodingAndEncodingChangeNothing(t *testing.T) {
	m := moduleAfter(t, linked(t))
	for i, body := range m.bodies {
		locals, code, ok := decodeBody(body)
		_, again, _ := decodeBody(encode(bytes.Clone(locals), code))
		if !ok || !reflect.DeepEqual(code, again) {
			t.Errorf("function %d is not decoded, or changes", m.imports+i)
		}
	}
}

// A Go that writes other code might only leave a pass with nothing to do.
func TestEachPassMakesTheProgramSmaller(t *testing.T) {
	leastSaved := map[string]int{"shortening calls": 150_000, "dropping spare buckets": 500_000}
	m := moduleAfter(t, linked(t))
	for _, p := range passes {
		before := len(m.encode())
		if err := p.run(m); err != nil {
			t.Fatal(p.name, err)
		}
		if saved := before - len(m.encode()); saved < max(10_000, leastSaved[p.name]) {
			t.Errorf("%s saves %d bytes", p.name, saved)
		}
	}
}

func TestOnlyATestedGoGetsThePasses(t *testing.T) {
	program := smallProgram().encode()
	joined, err := rewrite(program, nil)
	if err != nil {
		t.Fatal(err)
	}
	versions := map[string]bool{"go1.99": false, "go1.25.3": false, "devel +abcdef": false, "": false}
	for tested := range strings.FieldsSeq(testedGo) {
		versions[tested], versions[version.Lang(tested)+".99"] = true, true
	}
	for goVersion, want := range versions {
		if got, err := Optimize(program, goVersion); err != nil || bytes.Equal(got, joined) == want {
			t.Errorf("%q should get the passes: %t; %v", goVersion, want, err)
		}
	}
}

// Go's own tests are far more varied than any game. These use goroutines, panics, stack traces, the collector and arithmetic.
func TestExtended_GosOwnTestsPassOnceRewritten(t *testing.T) {
	if testing.Short() {
		t.Skip("-short uses no Node")
	}
	root, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	goroot := strings.TrimSpace(string(root))
	for pkg, tests := range map[string]string{
		"runtime": "Defer|Panic|Recover|Goexit|Caller|Select|Chan$|StackGrowth$|FinalizerType",
		"math":    ".",
		"slices":  ".",
	} {
		t.Run(pkg, func(t *testing.T) {
			file := filepath.Join(t.TempDir(), "test.wasm")
			program, err := rewrite(build(t, "test", "-c", pkg), passes)
			if err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(file, program, 0o600); err != nil {
				t.Fatal(err)
			}
			runner := filepath.Join(goroot, "lib", "wasm", "go_js_wasm_exec")
			cmd := exec.CommandContext(t.Context(), runner, file, "-test.short", "-test.v", "-test.run", tests)
			cmd.Dir = filepath.Join(goroot, "src", pkg)
			out, err := cmd.CombinedOutput()
			if passed := bytes.Count(out, []byte("--- PASS")); err != nil || passed < 5 {
				t.Errorf("%v, after %d tests passed:\n%s", err, passed, out)
			}
		})
	}
}

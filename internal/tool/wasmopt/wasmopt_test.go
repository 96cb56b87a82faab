package wasmopt

import (
	"bytes"
	"compress/gzip"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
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

// A new Go that writes something else would only go without a rewrite, so this is what tells.
func TestEachRewriteKnowsWhatThisGoWrites(t *testing.T) {
	program := linked(t)

	t.Run("instructions", func(t *testing.T) {
		_, bodies := readBodies(program)
		decoded := maps.Collect(functions(program))
		if len(decoded) != len(bodies) || len(bodies) < 1000 {
			t.Errorf("%d of %d functions were decoded", len(decoded), len(bodies))
		}
		for index, code := range functions(rewriteCode(program, func(_ int, code []instruction) []instruction { return code })) {
			if reflect.DeepEqual(code, decoded[index]) {
				delete(decoded, index)
			}
		}
		if len(decoded) > 0 {
			t.Errorf("%d functions change when they are decoded and encoded", len(decoded))
		}
	})

	t.Run("jumps", func(t *testing.T) {
		known, unknown := 0, 0
		for _, code := range functions(program) {
			if _, ok := takeApart(code); ok {
				known++
			} else if slices.ContainsFunc(code, func(in instruction) bool { return in.op == opBrTable }) {
				unknown++
			}
		}
		if known < 1000 || unknown > 0 {
			t.Errorf("%d functions with a table have the known shape, and %d do not", known, unknown)
		}
	})

	t.Run("calls", func(t *testing.T) {
		if saved := len(program) - len(rewriteCode(program, shortenCalls(program))); saved < 150_000 {
			t.Errorf("%d bytes are saved; if this is a new Go, see knownGo", saved)
		}
	})

	t.Run("buckets", func(t *testing.T) {
		if saved := len(rewriteData(program)) - len(rewriteData(program, dropSpareBuckets)); saved < 500_000 {
			t.Errorf("%d bytes are saved; if this is a new Go, see knownGo", saved)
		}
	})
}

func TestDamagedCodeIsLeftAlone(t *testing.T) {
	section := func(body string) string {
		return string(appendSized(append([]byte(wasmHeader), codeSection), appendSized([]byte{1}, []byte(body))))
	}
	const noLocals, nop, end = "\x00", "\x01", "\x0b"
	if got := optimize([]byte(section(noLocals+nop+end)), ""); string(got) != section(noLocals+end) {
		t.Fatalf("a sound function became %q", got)
	}
	for name, program := range map[string]string{
		"no end":                section(noLocals + nop),
		"more after the end":    section(noLocals + nop + end + nop),
		"unknown instruction":   section(noLocals + nop + "\xfd\x00" + end),
		"branch out of reach":   section(noLocals + nop + "\x0c\x05" + end),
		"table beyond the end":  section(noLocals + nop + "\x0e\xff\xff\xff\x7f" + end),
		"section cut off":       section(noLocals + nop + end)[:13],
		"a function is missing": wasmHeader + "\x0a\x05\x02\x03" + noLocals + nop + end,
	} {
		if got := optimize([]byte(program), ""); string(got) != program {
			t.Errorf("%s: %q became %q", name, program, got)
		}
	}
}

// Go's own tests are far more varied than any game. These use goroutines, panics, stack traces, the collector and arithmetic.
func TestExtended_GosOwnTestsPassOnceRewritten(t *testing.T) {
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
			program := build(t, "test", "-c", pkg)
			program = rewriteCode(program, tidy(resumable))
			program = rewriteCode(program, shortenCalls(program))
			program = rewriteData(program, dropSpareBuckets) // but not the runtime's lines, which its tests look at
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

func TestOnlyAKnownGoGetsTheRewritesThatRelyOnItsWays(t *testing.T) {
	program := linked(t)
	known, unknown := optimize(program, runtime.Version()), optimize(program, "go1.99")
	if len(unknown)-len(known) < 800_000 {
		t.Errorf("%d bytes for this Go and %d for another; if this is a new Go, see knownGo", len(known), len(unknown))
	}
	if !bytes.Equal(unknown, rewriteData(rewriteCode(program, tidy(anyPart)))) {
		t.Error("a Go that is not known gets more than the rewrites that are right for any program")
	}
}

package bundle_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/frameloop/frameloop/internal/dev/testmodule"
)

const stamped = "package main\n\nvar stamp string\n\nfunc init() { println(stamp) }\n"

func link(t *testing.T) []byte {
	t.Helper()
	wasm, err := toolchain(t).Wasm(t.Context(), "example.com/game")
	must(t, err)
	return wasm
}

func TestTheUsersLinkerFlagsAreKept(t *testing.T) {
	testmodule.Enter(t)
	testmodule.Write(t, ".", texts{"stamp.go": stamped})
	// Only the section that -s removes spells a name in this way.
	const functionName = "runtime.__mheap_.alloc"
	for _, c := range []struct {
		goflags, stamp string
		named          bool
	}{
		{goflags: "-ldflags=-X=main.stamp=v1.2-one", stamp: "v1.2-one"},
		{goflags: `-tags=a  "--ldflags=-X 'main.stamp=v1.2 two=2'" -p=2`, stamp: "v1.2 two=2"},
		{goflags: `'-ldflags=all=-s=false -X main.stamp=v1.2-three'`, stamp: "v1.2-three", named: true},
		{goflags: "-ldflags=-X=main.stamp=lost -ldflags=./...=-X=main.stamp=v1.2-four -ldflags=other.org/...=-X=main.stamp=lost", stamp: "v1.2-four"},
		{goflags: "-ldflags=other.org/...=-X=main.stamp=v1.2-lost"},
		{goflags: "-ldflags=-X=main.stamp=v1.2-lost -ldflags="},
	} {
		t.Setenv("GOFLAGS", c.goflags)
		wasm := link(t)
		if !bytes.Contains(wasm, []byte(c.stamp)) || bytes.Contains(wasm, []byte("v1.2-lost")) {
			t.Errorf("%s: the stamp is not %q", c.goflags, c.stamp)
		}
		if named := bytes.Contains(wasm, []byte(functionName)); named != c.named {
			t.Errorf("%s: has function names: %t", c.goflags, named)
		}
	}
}

func TestSettingsFromGoEnvAreKept(t *testing.T) {
	testmodule.Enter(t)
	testmodule.Write(t, ".", texts{"stamp.go": stamped})
	t.Setenv("GOENV", filepath.Join(t.TempDir(), "env"))
	t.Setenv("GOFLAGS", "")
	t.Setenv("GOTMPDIR", "")
	_, err := toolchain(t).Go(t.Context(), "env", "-w", "GOFLAGS=-ldflags=-X=main.stamp=v1.2-saved", "GOTMPDIR="+t.TempDir())
	must(t, err)
	t.Setenv("TMPDIR", os.DevNull) // so that only GOTMPDIR can be used
	if !bytes.Contains(link(t), []byte("v1.2-saved")) {
		t.Error("the stamp is lost")
	}
}

func TestPathsAreTrimmedUnlessTheUserSaysOtherwise(t *testing.T) {
	testmodule.Enter(t)
	for goflags, want := range map[string]bool{"-tags=a": false, "-trimpath=false": true} {
		t.Setenv("GOFLAGS", goflags)
		if got := bytes.Contains(link(t), []byte("my game/main.go")); got != want {
			t.Errorf("%s: has the path: %t", goflags, got)
		}
	}
}

func TestNamesAreKeptOnRequestAndSurviveTheOptimizer(t *testing.T) {
	testmodule.Enter(t)
	tools := toolchain(t)
	for _, tools.Names = range []bool{false, true} {
		files, err := tools.Program(t.Context(), "example.com/game")
		must(t, err)
		if named := bytes.Contains(files["main.wasm"], []byte("runtime.__mheap_.alloc")); named != tools.Names {
			t.Errorf("asked for names: %t, and has them: %t", tools.Names, named)
		}
	}
}

func TestTheUsersTagsAreKeptBesideThatOfInspect(t *testing.T) {
	testmodule.Enter(t)
	testmodule.Write(t, ".", texts{"both.go": "//go:build a && b && frameloop_inspect\n\npackage main\n\nfunc init() { println(`has all three tags`) }\n"})
	tools := toolchain(t)
	for _, goflags := range []string{"-tags=a,b", "'-tags=a b'"} {
		t.Setenv("GOFLAGS", goflags)
		for _, tools.Inspect = range []bool{false, true} {
			wasm, err := tools.Wasm(t.Context(), "example.com/game")
			must(t, err)
			if got := bytes.Contains(wasm, []byte("has all three tags")); got != tools.Inspect {
				t.Errorf("%s with Inspect %t: has the file: %t", goflags, tools.Inspect, got)
			}
		}
	}
}

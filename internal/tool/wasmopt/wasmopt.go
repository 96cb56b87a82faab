// Package wasmopt rewrites what Go's linker writes into a program that does the same, but is smaller and quicker.
//
// Each pass checks the shape of what it is given, and fails on anything else. The caller then uses the linker's output.
package wasmopt

import (
	_ "embed"
	"fmt"
	"go/version"
	"slices"
	"strings"
)

// A pass changes a module in place. After an error, the module must not be used.
type pass struct {
	name string
	run  func(*module) error
}

// passes rely on how Go calls a function, resumes a goroutine and lays out its function table. Go promises none of that.
var passes = []pass{
	{"straightening jumps", straightenJumps},
	{"shortening instructions", shortenInstructions},
	{"shortening calls", shortenCalls},
	{"dropping returns", dropReturns},
	{"dropping the libraries' lines", dropLibraryLines},
	{"dropping spare buckets", dropSpareBuckets},
}

// testedGo has one release of each version of Go that gets the passes. make test-go-versions runs these tests with each.
//
//go:embed go-versions.txt
var testedGo string

// Optimize rewrites a program that was built by a version of Go, such as "go1.26.8". If that version is not
// a tested one, it only joins the data segments, which is right for any program.
//
// An error means that it met something that it did not expect. It never changes linked.
func Optimize(linked []byte, goVersion string) ([]byte, error) {
	return optimize(linked, goVersion, passes)
}

// OptimizeVerifier is Optimize for a program that wazero must be able to stop.
func OptimizeVerifier(linked []byte, goVersion string) ([]byte, error) {
	return optimize(linked, goVersion, slices.Insert(slices.Clone(passes), 1, pass{"marking recursion", markRecursion}))
}

func optimize(linked []byte, goVersion string, passes []pass) ([]byte, error) {
	isSame := func(tested string) bool { return version.Lang(tested) == version.Lang(goVersion) }
	if !slices.ContainsFunc(strings.Fields(testedGo), isSame) {
		return rewrite(linked, nil)
	}
	return rewrite(linked, passes)
}

func rewrite(linked []byte, passes []pass) ([]byte, error) {
	m, err := readModule(linked)
	if err != nil {
		return nil, err
	}
	for _, p := range passes {
		if err := p.run(m); err != nil {
			return nil, fmt.Errorf("%s: %w", p.name, err)
		}
	}
	return m.encode(), nil
}

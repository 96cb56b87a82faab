package wasmopt

import (
	"bytes"
	"debug/gosym"
	"slices"
	"strings"
	"testing"
)

// Package gosym reads the table independently of our own code.
func TestOnlyTheRuntimeAndFrameloopLoseTheirLines(t *testing.T) {
	tableOf := func(m *module) *gosym.Table {
		data, _ := fromOnly(m.memory, []byte(tableMagic))
		table, err := gosym.NewTable(nil, gosym.NewLineTable(data, 0))
		if err != nil {
			t.Fatal(err)
		}
		return table
	}
	program := linked(t)
	whole, shrunk := moduleAfter(t, program), moduleAfter(t, program, dropLibraryLines)
	before, after := tableOf(whole), tableOf(shrunk)

	kept, scenes := 0, 0
	for _, f := range before.Funcs {
		isOurs := strings.HasPrefix(f.Name, frameloop) && !strings.Contains(f.Name, "/internal/game.")
		if isOurs || strings.HasPrefix(f.Name, "runtime.") || strings.HasPrefix(f.Name, "internal/") {
			continue
		}
		for pc := f.Entry; pc < f.End; pc++ {
			file, line, _ := before.PCToLine(pc)
			gotFile, gotLine, got := after.PCToLine(pc)
			if gotFile != file || gotLine != line || got.Name != f.Name {
				t.Fatalf("%s:%d in %s became %s:%d in %s", file, line, f.Name, gotFile, gotLine, got.Name)
			}
			if line > 0 {
				kept++
				scenes += strings.Count(f.Name, "/internal/game.")
			}
		}
	}
	saved := gzippedSize(whole.encode()) - gzippedSize(shrunk.encode())
	// How many others there are depends on the version of Go.
	if scenes < 10 || kept-scenes < 100 || saved < 70_000 {
		t.Errorf("%d lines are kept, %d of them in scenes, and %d bytes saved", kept, scenes, saved)
	}
}

func TestOnlyTheRuntimeAndFrameloopLoseTheirInlinedCalls(t *testing.T) {
	// inlined returns the names of the calls that were inlined into each function.
	inlined := func(m *module) map[string][]string {
		table, err := m.funcTable()
		if err != nil {
			t.Fatal(err)
		}
		calls := map[string][]string{}
		for _, f := range table.funcs {
			tree, err := table.inlineTree(f)
			if err != nil {
				t.Fatal(err)
			}
			for _, at := range tree.names() {
				name, _, _ := bytes.Cut(table.names[at:], []byte{0})
				calls[f.name] = append(calls[f.name], string(name))
			}
		}
		return calls
	}
	program := linked(t)
	before, after := inlined(moduleAfter(t, program)), inlined(moduleAfter(t, program, dropLibraryLines))
	for function, calls := range before {
		if !isLibrary(function) && !slices.Equal(after[function], calls) {
			t.Errorf("%s had the calls %q, and now has %q", function, calls, after[function])
		}
	}
	if len(after) < 50 || len(after) > len(before)/2 {
		t.Errorf("%d functions of %d keep their inlined calls", len(after), len(before))
	}
}

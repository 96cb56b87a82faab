package wasmopt

import (
	"debug/gosym"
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

package wasmopt

import (
	"fmt"
	"strings"
)

// dropRuntimeLines erases the file names and line numbers of Go's own runtime.
//
// They are a twelfth of the download, and only a stack trace uses them. A trace still names each of
// the runtime's functions, and gives the file and the line of all others. The runtime reads a zero as unknown.
func dropRuntimeLines(m *module) error {
	t, err := m.funcTable()
	if err != nil {
		return err
	}

	// Functions share lists of values that are equal, so a list goes only if no function needs it.
	needed, unneeded := map[int]bool{0: true}, map[int]bool{}
	for _, f := range t.funcs {
		needed[f.field(funcStack)] = true
		for at := funcData; at < len(f.record); at += 4 {
			needed[f.field(at)] = true
		}
		file, line := f.field(funcFile), f.field(funcLine)
		if !isRuntime(f.name) {
			needed[file], needed[line] = true, true
			continue
		}
		unneeded[file], unneeded[line] = true, true
		for _, field := range []int{funcFile, funcLine, funcStartLine} {
			clear(f.record[field:][:4])
		}
	}
	var lists [][]byte
	for offset := range unneeded {
		if needed[offset] {
			continue
		}
		list, err := t.valueList(offset)
		if err != nil {
			return err
		}
		for at := offset + 1; at < offset+len(list); at++ {
			if needed[at] || unneeded[at] {
				return fmt.Errorf("the function table's lists of values at %d and %d overlap", offset, at)
			}
		}
		lists = append(lists, list)
	}
	for _, list := range lists {
		clear(list)
	}
	return nil
}

// isRuntime leaves out a module whose path merely begins alike, such as runtime.example/game.
func isRuntime(function string) bool {
	return strings.HasPrefix(function, "internal/") || strings.HasPrefix(function, "runtime.") && !strings.Contains(function, "/")
}

package wasmopt

import "strings"

// dropRuntimeLines erases the file names and line numbers of Go's own runtime from a program's memory.
//
// They are a twelfth of the download, and only a stack trace uses them. It still names each of
// the runtime's functions, and gives the file and the line of all others. The runtime reads a zero as unknown.
func dropRuntimeLines(memory []byte) {
	t := findTable(memory)
	if t == nil {
		return
	}

	// Functions share lists of values that are equal, so a list goes only if no function needs it.
	needed, unneeded := map[int]bool{}, map[int]bool{}
	for i := range t.number(headerCount) {
		f := t.number(headerFuncs) + t.number(t.number(headerFuncs)+8*i+4)
		needed[t.number(f+funcStack)] = true
		for j := range t.number(f + funcDataCount) {
			needed[t.number(f+funcData+4*j)] = true
		}
		file, line := t.number(f+funcFile), t.number(f+funcLine)
		if !isRuntime(t.name(f)) {
			needed[file], needed[line] = true, true
			continue
		}
		unneeded[file], unneeded[line] = true, true
		for _, field := range []int{funcFile, funcLine, funcStartLine} {
			clear(t[f+field:][:4])
		}
	}
	for offset := range unneeded {
		if offset != 0 && !needed[offset] {
			clear(t.values(offset))
		}
	}
}

// isRuntime leaves out a module whose path merely begins alike, such as runtime.example/game.
func isRuntime(function string) bool {
	return strings.HasPrefix(function, "internal/") || strings.HasPrefix(function, "runtime.") && !strings.Contains(function, "/")
}

package wasmopt

import (
	"bytes"
	"fmt"
	"strings"
)

// dropLibraryLines erases the file names, the line numbers and the inlined calls of Go's runtime and of Frameloop.
//
// They are a seventh of the download, and only a stack trace uses them. A trace still names each of those
// functions, and gives the file and the line of all others. The runtime reads a zero as unknown.
func dropLibraryLines(m *module) error {
	t, err := m.funcTable()
	if err != nil {
		return err
	}
	if err := t.dropInlinedCalls(); err != nil { // first, as it reads lists
		return err
	}
	for _, f := range t.funcs {
		if isLibrary(f.name) {
			clear(f.record[funcUnit:][:4])
			clear(f.record[funcStartLine:][:4])
		}
	}
	return t.dropLists()
}

// dropInlinedCalls erases the trees that can be lost, and then each name that nothing refers to.
func (t funcTable) dropInlinedCalls() error {
	needed := map[int]bool{}
	for _, f := range t.funcs {
		needed[f.field(funcName)] = true
		tree, err := t.inlineTree(f)
		if err != nil {
			return err
		}
		if len(tree) > 0 && f.canLose(funcInlined) {
			clear(tree)
			clear(f.extras[4*inlineTreeExtra:][:4]) // with no list, nothing looks into it
			continue
		}
		for _, name := range tree.names() {
			needed[name] = true
		}
	}
	at := 0
	for name := range bytes.SplitSeq(t.names, []byte{0}) {
		if !needed[at] {
			clear(name)
		}
		at += len(name) + 1
	}
	return nil
}

// dropLists erases the lists of values that can be lost.
// Functions share lists that are equal, so a list goes only if no function needs it.
func (t funcTable) dropLists() error {
	needed, unneeded := map[int]bool{0: true}, map[int]bool{}
	for _, f := range t.funcs {
		for _, field := range f.listFields() {
			if !f.canLose(field) {
				needed[f.field(field)] = true
				continue
			}
			unneeded[f.field(field)] = true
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

// listFields returns the places in a function's record that hold the offset of a list of values.
func (f funcInfo) listFields() []int {
	fields := []int{funcStack, funcFile, funcLine}
	for at := funcData; at < len(f.record); at += 4 {
		fields = append(fields, at)
	}
	return fields
}

func (f funcInfo) canLose(field int) bool {
	switch field {
	case funcFile, funcLine:
		return isLibrary(f.name)
	case funcInlined:
		// In a wrapper, recover counts the inlined calls.
		return isLibrary(f.name) && f.record[funcKind] == ordinaryKind
	}
	return field == funcUnsafePoints // these are for preemption by a signal, and wasm has none
}

const frameloop = "github.com/frameloop/frameloop"

// isLibrary reports whether a function is of Go's runtime, of an internal package of Go, or of Frameloop.
// Frameloop's own scenes do not count.
func isLibrary(function string) bool {
	under := func(prefix string) bool { return strings.HasPrefix(function, prefix) }
	isRuntime := under("runtime.") && !strings.Contains(function, "/") // and not a module such as runtime.example/game
	isScene := under(frameloop+"/internal/game.") || under(frameloop+"/internal/lab")
	return isRuntime || under("internal/") || under(frameloop+".") || under(frameloop+"/internal/") && !isScene
}

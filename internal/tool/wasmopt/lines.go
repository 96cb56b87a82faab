package wasmopt

import (
	"bytes"
	"fmt"
	"strings"
)

// dropLibraryLines erases the file names, the line numbers and the inlined calls of Go's runtime and of Frameloop.
//
// They are an eighth of the download, and only a stack trace uses them. A trace still names each of those
// functions, and gives the file and the line of all others. The runtime reads a zero as unknown.
func dropLibraryLines(m *module) error {
	t, err := m.funcTable()
	if err != nil {
		return err
	}

	// Functions share lists of values that are equal, so a list goes only if no function needs it.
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
		if f.canLose(funcInlined) {
			clear(f.tree) // with no list, nothing looks into it
		}
		if isLibrary(f.name) {
			clear(f.record[funcUnit:][:4])
			clear(f.record[funcStartLine:][:4])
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
	t.shortenInlinedNames()
	return nil
}

// shortenInlinedNames leaves only the prefix of an internal function that has no body of its own.
func (t funcTable) shortenInlinedNames() {
	hasBody := map[string]bool{}
	for _, f := range t.funcs {
		hasBody[f.name] = true
	}
	for name := range bytes.SplitSeq(t.names, []byte{0}) {
		if prefix := internalPrefix(string(name)); prefix != "" && !hasBody[string(name)] {
			clear(name[len(prefix):])
		}
	}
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

func isLibrary(function string) bool {
	isRuntime := strings.HasPrefix(function, "runtime.") && !strings.Contains(function, "/") // and not a module such as runtime.example/game
	return isRuntime || internalPrefix(function) != "" || strings.HasPrefix(function, frameloop+".")
}

// internalPrefix returns "" unless a function is in an internal package of Go or of Frameloop. Frameloop's own scenes do not count.
func internalPrefix(function string) string {
	switch under := func(prefix string) bool { return strings.HasPrefix(function, prefix) }; {
	case under(frameloop + "/internal/game."), under(frameloop + "/internal/lab"):
	case under(frameloop + "/internal/"):
		return frameloop + "/internal/"
	case under("internal/"):
		return "internal/"
	}
	return ""
}

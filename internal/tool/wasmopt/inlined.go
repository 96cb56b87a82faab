package wasmopt

import (
	"encoding/binary"
	"fmt"
)

// The layout of inlinedCall in runtime/symtabinl.go.
const callName, callSize = 4, 16

// An inlineTree lists the calls that were inlined into one function. It is part of the module's memory.
type inlineTree []byte

// names returns where the name of each called function begins.
func (tree inlineTree) names() (offsets []int) {
	for at := 0; at < len(tree); at += callSize {
		offsets = append(offsets, word(tree, at+callName))
	}
	return offsets
}

// inlineTree returns a function's tree, which is empty if nothing was inlined.
func (t funcTable) inlineTree(f funcInfo) (inlineTree, error) {
	at, listAt := word(f.extras, 4*inlineTreeExtra), f.field(funcInlined)
	if at < 0 || listAt <= 0 {
		return nil, nil
	}
	list, err := t.valueList(listAt)
	if err != nil {
		return nil, err
	}
	r := reader{data: t.extras}
	r.bytes(at)
	tree := inlineTree(r.bytes(callSize * (greatestValue(list) + 1))) // the list's values are indexes into the tree
	for _, name := range tree.names() {
		r.require(t.beginsName(name))
	}
	if r.failed {
		return nil, fmt.Errorf("the function table has no sound tree of the calls inlined into %s", f.name)
	}
	return tree, nil
}

func (t funcTable) beginsName(at int) bool {
	return at >= 0 && at < len(t.names) && t.names[at] != 0 && (at == 0 || t.names[at-1] == 0)
}

// greatestValue takes what valueList returned. The values begin at -1.
func greatestValue(list []byte) int {
	value, greatest := -1, -1
	for r := (reader{data: list}); len(r.data) > 0 && !r.failed; r.number() {
		change, _ := binary.Varint(r.taken(func() { r.number() }))
		value += int(change)
		greatest = max(greatest, value)
	}
	return greatest
}

package wasmopt

import (
	"errors"
	"slices"
)

// stackCheck is how a function begins to compare its stack pointer with its goroutine's limit.
var stackCheck = []opcode{opLocalGet, opGlobalGet, opI32Wrap, opI32Load}

// entries reports for each part whether a goroutine can resume there. It does so
//   - after the call that parked it, which ends the previous part with a branch;
//   - after its stack has grown, at the check. That is in the first part, unless a debugging flag has moved it;
//   - after a recovered panic, at a call of runtime.deferreturn. The function table gives that as recoverPC, or has 0.
func (f *function) entries(recoverPC int) ([]bool, error) {
	isEntry := make([]bool, len(f.parts))
	isEntry[0] = true
	for p := 1; p < len(f.parts); p++ {
		isEntry[p] = endsWith(f.parts[p-1].code, opBrIf) || endsWith(opening(f.parts[p].code, len(stackCheck)), stackCheck...)
	}
	if recoverPC != 0 {
		p := f.partAt(uint32(recoverPC))
		if !isLongCall(opening(f.parts[p].code, len(longCall))) {
			return nil, errors.New("it does not resume at a call after a recovered panic")
		}
		isEntry[p] = true
	}
	return isEntry, nil
}

// opening returns up to n instructions from the start of code, after any opNop.
func opening(code []instruction, n int) []instruction {
	start := max(0, slices.IndexFunc(code, func(in instruction) bool { return in.op != opNop }))
	return code[start:min(start+n, len(code))]
}

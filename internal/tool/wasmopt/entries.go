package wasmopt

import "slices"

// An entryRule reports whether a goroutine can resume at a part, given the previous part's code and its own.
type entryRule func(previous, own []instruction) bool

// anyPart is right for every program.
func anyPart(_, _ []instruction) bool { return true }

// stackCheck is how a function begins to compare its stack pointer with its goroutine's limit.
var stackCheck = []opcode{opLocalGet, opGlobalGet, opI32Wrap, opI32Load}

// resumable is right for [knownGo], in which a goroutine resumes
//   - after the call that parked it, which ends the previous part with a branch;
//   - after a recovered panic, at a call of runtime.deferreturn, which has no arguments;
//   - after its stack has grown, at the check. That is in the first part, unless a debugging flag has moved it.
func resumable(previous, own []instruction) bool {
	return endsWith(previous, opBrIf) || beginsWith(own, longCall) || beginsWith(own, stackCheck)
}

// beginsWith passes over any opNop at the start.
func beginsWith(code []instruction, ops []opcode) bool {
	start := slices.IndexFunc(code, func(in instruction) bool { return in.op != opNop })
	return start >= 0 && start+len(ops) <= len(code) && endsWith(code[:start+len(ops)], ops...)
}

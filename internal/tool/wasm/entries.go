package wasm

import "slices"

// An entryRule reports whether a call of the function may begin in one of its parts but the first.
type entryRule func(before, own []instruction) bool

// anyPart is right for every program.
func anyPart(_, _ []instruction) bool { return true }

// resumable is right for [knownGo]. A parked goroutine goes on after the call that parked it, which ends the part
// before with a branch. After a recovered panic it goes on at a call of runtime.deferreturn, which has no arguments.
func resumable(before, own []instruction) bool {
	start := max(0, slices.IndexFunc(own, func(in instruction) bool { return in.op != opNop }))
	beginsWithCall := endsWith(own[start:min(len(own), start+len(longCall))], longCall...)
	return endsWith(before, opBrIf) || beginsWithCall
}

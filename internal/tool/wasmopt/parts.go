package wasmopt

import (
	"slices"
	"sort"
)

// The locals in which a Go function keeps its program counter and its stack pointer.
const pcLocal, spLocal = 0, 1

// A function is Go's code, taken apart. The compiler writes it like this:
//
//	head
//	loop
//	  block … block
//	    br_table on the program counter
//	  end  part 0
//	  end  part 1 …
//	end
//	tail
//
// A part falls through to the next. To jump, it sets the program counter and goes back to the loop.
// A goroutine that was parked comes back through the same table, so the function may be entered at any part.
type function struct {
	head, tail []instruction
	parts      []part
}

type part struct {
	firstPC int   // the program counter leads here from this value up to the next part's
	block   label // that ends where the part begins
	code    []instruction
}

// opJump stands for a jump in a part's code. Its number is the index of the part that it leads to.
const opJump opcode = 0xff

// takeApart reports false unless the code has just the shape of a [function].
func takeApart(code []instruction) (f function, ok bool) {
	at := slices.IndexFunc(code, isTable)
	if at < 1 || !code[at-1].is(opLocalGet, pcLocal) || code[at+1].op != opEnd || readsPC(code[at:]) {
		return f, false
	}
	f.head, f.parts, f.tail = code[:at-1], listParts(code[at]), code[at+2:]

	var around []label // the blocks and the loop, innermost first
	for _, p := range f.parts {
		if block, ok := f.unwrap(opBlock); !ok || block != p.block {
			return f, false
		}
		around = append(around, p.block)
	}
	loop, hasLoop := f.unwrap(opLoop)
	if hasLoop {
		around = append(around, loop)
	}

	for i, end := range around[1:] { // with no loop, the last part's code stays in the tail
		n := slices.IndexFunc(f.tail, func(in instruction) bool { return in.op == opEnd && in.label == end })
		f.parts[i].code, f.tail = f.markJumps(f.tail[:n], loop), f.tail[n+1:]
		if branchesTo(f.parts[i].code, around) {
			return f, false
		}
	}
	return f, true
}

func isTable(in instruction) bool { return in.op == opBrTable }

func listParts(dispatch instruction) (parts []part) {
	targets := append(slices.Clip(dispatch.table), dispatch.label)
	for pc, target := range targets {
		if pc == 0 || target != targets[pc-1] {
			parts = append(parts, part{firstPC: pc, block: target})
		}
	}
	return parts
}

// unwrap removes the head's last instruction, if that begins a block or a loop.
func (f *function) unwrap(op opcode) (label, bool) {
	last := len(f.head) - 1
	if last < 0 || !f.head[last].is(op, noResult) {
		return noLabel, false
	}
	begun := f.head[last].label
	f.head = f.head[:last]
	return begun, true
}

// markJumps returns a part's code with an opJump for each jump.
func (f *function) markJumps(code []instruction, loop label) []instruction {
	out := make([]instruction, 0, len(code))
	for _, in := range code {
		out = append(out, in)
		n := len(out)
		if in.label == loop && endsWith(out, opI32Const, opLocalSet, opBr) && out[n-2].number == pcLocal {
			out = append(out[:n-3], instruction{op: opJump, number: int64(f.partAt(uint32(out[n-3].number)))})
		}
	}
	return out
}

func (f *function) partAt(pc uint32) int {
	return sort.Search(len(f.parts), func(i int) bool { return uint32(f.parts[i].firstPC) > pc }) - 1
}

// readsPC reports whether code reads the program counter. It ignores an indirect call, which borrows that local for a moment.
func readsPC(code []instruction) bool {
	for i, in := range code {
		if in.is(opLocalGet, pcLocal) && (i < 2 || !code[i-2].is(opLocalSet, pcLocal) || code[i-1].op != opI32Const) {
			return true
		}
	}
	return false
}

// branchesTo reports whether code may branch to one of the labels. Any br_table counts.
func branchesTo(code []instruction, labels []label) bool {
	return slices.ContainsFunc(code, func(in instruction) bool {
		return isTable(in) || (in.op == opBr || in.op == opBrIf) && slices.Contains(labels, in.label)
	})
}

package wasmopt

import "slices"

const (
	// pcBits is the size of a program counter. A return address has the function's number above that.
	pcBits = 16
	// minCalls is the fewest calls of a function that save more bytes than [pushIfAddress] takes.
	minCalls = 3
	// spGlobal holds the stack pointer. A function keeps its local equal to it.
	spGlobal = 0
)

// longCall is how Go calls a function: it pushes the return address, passes a program
// counter of 0, and reads the stack pointer again. That is a quarter of all its instructions.
var longCall = []opcode{
	opLocalGet, opI32Const, opI32Sub, opLocalTee, opGlobalSet, opLocalGet, opI64Const, opI64Store,
	opI32Const, opCall, opGlobalGet, opLocalSet,
}

// The places in a longCall of the return address, the program counter and the call itself.
const addressAt, pcAt, callAt = 6, 8, 9

// pushIfAddress begins a function that may be passed a return address in place of a program counter.
var pushIfAddress = []instruction{
	{op: opLocalGet, number: pcLocal}, i32(pcBits), {op: opI32ShrU},
	{op: opIf, number: noResult, label: prologueLabel},
	{op: opGlobalGet, number: spGlobal}, i32(8), {op: opI32Sub}, {op: opGlobalSet, number: spGlobal},
	{op: opGlobalGet, number: spGlobal}, {op: opLocalGet, number: pcLocal}, {op: opI64ExtendU}, {op: opI64Store, rest: []byte{3}},
	i32(0), {op: opLocalSet, number: pcLocal},
	{op: opEnd, label: prologueLabel},
}

// shortenCalls returns an edit that has each much-called function of a program push its own
// return address. Go's stack is just as it was, and any other way into the function still works.
func shortenCalls(program []byte) edit {
	calls := map[int]int{}
	var known []int // not the imports, nor a function that cannot be edited
	for index, code := range functions(program) {
		known = append(known, index)
		for i := range code {
			if callee, ok := longCallee(code[:i+1]); ok {
				calls[callee]++
			}
		}
	}
	pushes := map[int]bool{}
	for _, index := range known {
		pushes[index] = calls[index] >= minCalls
	}

	return func(index int, code []instruction) []instruction {
		out := code[:0]
		for _, in := range code {
			out = append(out, in)
			if callee, ok := longCallee(out); ok && pushes[callee] {
				start := len(out) - len(longCall)
				out = slices.Replace(out, start, start+callAt, wrapped(out[start+addressAt]))
			}
		}
		out = endAtUnwinding(out)
		if pushes[index] {
			return slices.Concat(pushIfAddress, out)
		}
		return out
	}
}

// longCallee returns the function that code calls, if it ends with a [longCall] whose address fits in 32 bits.
func longCallee(code []instruction) (index int, ok bool) {
	if !endsWith(code, longCall...) {
		return 0, false
	}
	call := code[len(code)-len(longCall):]
	address := call[addressAt].number
	return int(call[callAt].number), call[pcAt].number == 0 && address >= 1<<pcBits && address < 1<<32
}

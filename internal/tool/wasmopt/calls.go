package wasmopt

import (
	"slices"
	"strings"
)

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
var longCall = slices.Concat([]instruction{
	{op: opLocalGet, number: spLocal}, i32(8), {op: opI32Sub}, {op: opLocalTee, number: spLocal}, {op: opGlobalSet, number: spGlobal},
	{op: opLocalGet, number: spLocal}, {op: opI64Const}, {op: opI64Store},
	i32(0), {op: opCall},
}, loadSP)

// The places in a longCall of the two numbers that vary: the return address, and the function.
const addressAt, callAt = 6, 9

// isLongCall reports whether code is one [longCall].
func isLongCall(code []instruction) bool {
	return slices.EqualFunc(code, longCall, func(in, want instruction) bool {
		varies := want.op == opI64Const || want.op == opCall
		return in.op == want.op && (varies || in.number == want.number)
	})
}

// pushIfAddress follows the first [loadSP] of a function that may be passed a return address in place of a program counter.
var pushIfAddress = []instruction{
	{op: opLocalGet, number: pcLocal}, i32(pcBits), {op: opI32ShrU},
	{op: opIf, number: noResult, label: prologueLabel},
	{op: opLocalGet, number: spLocal}, i32(8), {op: opI32Sub}, {op: opLocalTee, number: spLocal}, {op: opGlobalSet, number: spGlobal},
	{op: opLocalGet, number: spLocal}, {op: opLocalGet, number: pcLocal}, {op: opI64ExtendU}, {op: opI64Store, rest: []byte{maxAlignment}},
	i32(0), {op: opLocalSet, number: pcLocal},
	{op: opEnd, label: prologueLabel},
}

// shortenCalls has each much-called function push its own return address.
// Go's stack is just as it was, and any other way into the function still works.
func shortenCalls(m *module) error {
	calls, followsConvention := map[int]int{}, map[int]bool{} // by the function's number
	err := m.editFunctions(func(index int, code []instruction) ([]instruction, error) {
		followsConvention[m.imports+index] = true
		for i := range code {
			if callee, ok := longCallee(code[:i+1]); ok {
				calls[callee]++
			}
		}
		return code, nil
	})
	if err != nil {
		return err
	}
	pushes := func(function int) bool { return followsConvention[function] && calls[function] >= minCalls }

	return m.editFunctions(func(index int, code []instruction) ([]instruction, error) {
		out := code[:0]
		for _, in := range code {
			out = append(out, in)
			if callee, ok := longCallee(out); ok && pushes(callee) {
				start := len(out) - len(longCall)
				out = slices.Replace(out, start, start+callAt, wrapped(out[start+addressAt]))
			}
		}
		if pushes(m.imports + index) {
			out = slices.Insert(out, len(loadSP), pushIfAddress...)
		}
		return out, nil
	})
}

// longCallee returns the function that code calls, if it ends with a [longCall] whose address fits in 32 bits.
func longCallee(code []instruction) (function int, ok bool) {
	call := code[max(0, len(code)-len(longCall)):]
	if !isLongCall(call) {
		return 0, false
	}
	address := call[addressAt].number
	return int(call[callAt].number), address >= 1<<pcBits && address < 1<<32
}

// neverReturns reports whether a function of the runtime only ever leaves by unwinding its callers.
func neverReturns(name string) bool {
	return name == "runtime.sigpanic" || name == "runtime.morestack" || name == "runtime.morestack_noctxt" || strings.HasPrefix(name, "runtime.goPanic")
}

// dropReturns removes the way back from each call that never returns, as that of a nil check or a stack check.
// The browser's compiler would save its registers before every such check, for the code that follows the call.
func dropReturns(m *module) error {
	table, err := m.funcTable()
	if err != nil {
		return err
	}
	return m.editFunctions(func(_ int, code []instruction) ([]instruction, error) {
		out := code[:0]
		for _, in := range code {
			out = append(out, in)
			if !endsWith(out, opCall, opGlobalGet, opLocalSet, opBrIf) {
				continue
			}
			call := len(out) - 4
			if callee := int(out[call].number) - m.imports; callee >= 0 && callee < len(table.funcs) && neverReturns(table.funcs[callee].name) {
				out = append(out[:call+1], instruction{op: opReturn}) // with the call's result, which says to unwind
			}
		}
		return out, nil
	})
}

package wasmopt

func shortenInstructions(m *module) error {
	return m.editFunctions(func(_ int, code []instruction) ([]instruction, error) { return shorten(code), nil })
}

// shorten replaces runs of instructions with shorter ones that do the same. It works in place.
func shorten(code []instruction) []instruction {
	out := code[:0]
	for _, in := range code {
		out = shortenEnd(append(out, in))
	}
	return out
}

// Go works out each address in 64 bits, and WebAssembly's have 32. Most of the rules are about that.
func shortenEnd(code []instruction) []instruction {
	n := len(code)
	switch last := code[n-1]; {
	case last.op == opNop:
		return code[:n-1]
	case endsWith(code, opIf, opBr, opEnd) && code[n-2].label != last.label:
		return append(code[:n-3], instruction{op: opBrIf, label: code[n-2].label})
	case endsWith(code, opI64ExtendU, opI32Wrap):
		return code[:n-2]
	case endsWith(code, opI64Const, opI32Wrap):
		return append(code[:n-2], wrapped(code[n-2]))
	case endsWith(code, opI64ExtendU, opI64Const, opI64Add, opI32Wrap):
		return append(code[:n-4], wrapped(code[n-3]), instruction{op: opI32Add})
	case endsWith(code, opI64Load, opI32Wrap): // the low half comes first in memory
		return append(code[:n-2], instruction{op: opI32Load, number: code[n-2].number, rest: []byte{2}})
	case endsWith(code, opI64Load8U, opI32Wrap):
		code[n-2].op = opI32Load8U
		return code[:n-1]
	case endsWith(code, opI64ExtendU, opI64Eqz):
		return append(code[:n-2], instruction{op: opI32Eqz})
	case endsWith(code, opI32Eqz, opI32Eqz, opIf), endsWith(code, opI32Eqz, opI32Eqz, opBrIf):
		return append(code[:n-3], last)
	case n >= 2*raiseLength && raisesSP(code[n-raiseLength:]) && raisesSP(code[n-2*raiseLength:]): // as a function returns
		code[n-2*raiseLength+1].number += code[n-raiseLength+1].number
		return code[:n-raiseLength]
	case last.op.loads():
		return foldLoadOffset(code)
	case last.op.stores():
		return foldOffset(code)
	}
	return code
}

func wrapped(constant instruction) instruction { return i32(int(int32(constant.number))) }

const raiseLength = 5

// raisesSP reports whether code begins by adding a constant to the stack pointer.
func raisesSP(code []instruction) bool {
	return code[0].is(opLocalGet, spLocal) && code[1].op == opI32Const && code[2].op == opI32Add &&
		code[3].is(opLocalTee, spLocal) && code[4].is(opGlobalSet, spGlobal)
}

// lowestAddress is where Go's memory begins. A smaller constant cannot be what makes a sum a valid address.
const lowestAddress = 4096

// foldLoadOffset takes code that ends with a load, and moves a constant that is added to its address into its own offset.
func foldLoadOffset(code []instruction) []instruction {
	n := len(code) - 1
	switch load := code[n]; {
	case endsWith(code[:n], opLocalGet, opI32Const, opI32Add) && code[n-3].number == spLocal && code[n-2].number >= 0:
		load.number += code[n-2].number
		return append(code[:n-2], load)
	case endsWith(code[:n], opI64Const, opI64Add, opI32Wrap) && code[n-3].number >= 0 && code[n-3].number+load.number < lowestAddress:
		load.number += code[n-3].number
		return append(shortenEnd(append(code[:n-3], instruction{op: opI32Wrap})), load)
	}
	return code
}

// foldOffset takes code that ends with a store at the stack pointer plus a constant, which is
// how Go passes each argument. It moves the constant into the store's own offset.
func foldOffset(code []instruction) []instruction {
	store := len(code) - 1
	value := valueStart(code[:store])
	if value < 0 || !endsWith(code[:value], opLocalGet, opI32Const, opI32Add) {
		return code
	}
	local, offset := code[value-3].number, code[value-2].number
	if local != spLocal || offset < 0 {
		return code
	}
	code[store].number += offset
	return append(code[:value-2], code[value:]...)
}

// valueStart returns where the code for the value on top of the stack begins, or -1 unless that code is simple.
func valueStart(code []instruction) int {
	for wanted, i := 1, len(code)-1; i >= 0; i-- {
		switch op := code[i].op; {
		case op == opLocalGet, op >= opI32Const && op <= opF64Const:
			wanted--
		case op == opI64Add:
			wanted++
		case op.loads(), op == opI32Wrap, op == opI64ExtendU:
		default:
			return -1
		}
		if wanted == 0 {
			return i
		}
	}
	return -1
}

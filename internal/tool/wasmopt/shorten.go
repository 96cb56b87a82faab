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
	case last.op.stores():
		return foldOffset(code)
	}
	return code
}

func wrapped(constant instruction) instruction { return i32(int(int32(constant.number))) }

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

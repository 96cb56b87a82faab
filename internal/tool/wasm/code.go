package wasm

import "bytes"

// rewriteCode passes each function's instructions through edit, unless it has one that is not known here.
func rewriteCode(program []byte, edit func([]instruction) []instruction) []byte {
	return rewriteSection(program, codeSection, func(section []byte) []byte {
		r := reader{data: section}
		count := r.count()
		out := appendNumber(nil, count)
		for range count {
			out = appendSized(out, rewriteFunction(r.bytes(r.number()), edit))
		}
		if r.failed {
			return nil
		}
		return out
	})
}

func rewriteFunction(body []byte, edit func([]instruction) []instruction) []byte {
	r := reader{data: body}
	locals := r.taken(func() {
		for range r.count() {
			r.number()
			r.byte()
		}
	})
	code := decode(&r)
	if r.failed || len(r.data) > 0 {
		return body
	}
	return encode(bytes.Clone(locals), edit(code))
}

// decode reads up to a function's end.
func decode(r *reader) []instruction {
	code := make([]instruction, 0, len(r.data)/2)
	open, lastLabel := []label{functionLabel}, functionLabel
	target := func() label {
		depth := r.number()
		r.failed = r.failed || depth >= len(open)
		if r.failed {
			return noLabel
		}
		return open[len(open)-1-depth]
	}
	for len(open) > 0 && !r.failed {
		in := instruction{op: opcode(r.byte())}
		switch op := in.op; {
		case op.begins():
			lastLabel++
			in.label, in.number = lastLabel, int64(r.byte())
			open = append(open, in.label)
		case op == opEnd:
			in.label, open = open[len(open)-1], open[:len(open)-1]
		case op == opBr, op == opBrIf:
			in.label = target()
		case op == opBrTable:
			for range r.count() {
				in.table = append(in.table, target())
			}
			in.label = target()
		case op == opI32Const, op == opI64Const:
			in.number = r.signed()
		case op.variable():
			in.number = int64(r.number())
		case op.loads(), op.stores():
			in.rest = r.bytes(1) // the alignment
			in.number = int64(r.number())
		default:
			in.rest = r.taken(func() { skipImmediates(r, op) })
		}
		code = append(code, in)
	}
	return code
}

// skipImmediates fails on an instruction that Go does not write.
func skipImmediates(r *reader, op opcode) {
	switch {
	case op == opUnreachable, op == opNop, op == opElse, op == opReturn, op == opDrop, op == opSelect:
	case op >= opI32Eqz && op <= opLastNumeric:
	case op == opCall, op == opMemorySize, op == opMemoryGrow:
		r.number()
	case op == opCallIndirect:
		r.number()
		r.number()
	case op == opF32Const:
		r.bytes(4)
	case op == opF64Const:
		r.bytes(8)
	case op == opPrefix:
		switch second := r.number(); {
		case second == memoryCopy:
			r.bytes(2)
		case second == memoryFill:
			r.bytes(1)
		case second > lastSaturating:
			r.failed = true
		}
	default:
		r.failed = true
	}
}

func encode(out []byte, code []instruction) []byte {
	depth, depthOf := 0, map[label]int{functionLabel: 0}
	for _, in := range code {
		out = append(out, byte(in.op))
		switch op := in.op; {
		case op.begins():
			depth++
			depthOf[in.label] = depth
			out = append(out, byte(in.number))
		case op == opEnd:
			depth--
		case op == opBr, op == opBrIf:
			out = appendNumber(out, depth-depthOf[in.label])
		case op == opBrTable:
			out = appendNumber(out, len(in.table))
			for _, target := range in.table {
				out = appendNumber(out, depth-depthOf[target])
			}
			out = appendNumber(out, depth-depthOf[in.label])
		case op == opI32Const, op == opI64Const:
			out = appendSigned(out, in.number)
		case op.variable():
			out = appendNumber(out, int(in.number))
		case op.loads(), op.stores():
			out = appendNumber(append(out, in.rest...), int(in.number))
		default:
			out = append(out, in.rest...)
		}
	}
	return out
}

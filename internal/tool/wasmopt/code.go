package wasmopt

import (
	"bytes"
	"iter"
)

// An edit returns new code for the function with an index. It may reuse the memory of the old.
type edit func(index int, code []instruction) []instruction

// rewriteCode edits each function, unless it has an instruction that is not known here.
func rewriteCode(program []byte, edit edit) []byte {
	first, bodies := readBodies(program)
	if bodies == nil {
		return program
	}
	section := appendNumber(nil, len(bodies))
	for i, body := range bodies {
		if locals, code := decodeBody(body); code != nil {
			body = encode(bytes.Clone(locals), edit(first+i, code))
		}
		section = appendSized(section, body)
	}
	return replaceSection(program, codeSection, section)
}

// functions yields the index and the code of each function that rewriteCode would edit.
func functions(program []byte) iter.Seq2[int, []instruction] {
	return func(yield func(int, []instruction) bool) {
		first, bodies := readBodies(program)
		for i, body := range bodies {
			if _, code := decodeBody(body); code != nil && !yield(first+i, code) {
				return
			}
		}
	}
}

// readBodies returns the functions' bodies, and the index of the first. The imports come before it, and Go imports nothing but functions.
func readBodies(program []byte) (first int, bodies [][]byte) {
	_, imports, _ := findSection(program, importSection)
	_, code, _ := findSection(program, codeSection)
	r := reader{data: code}
	for range r.count() {
		bodies = append(bodies, r.bytes(r.number()))
	}
	if r.failed {
		return 0, nil
	}
	return (&reader{data: imports}).count(), bodies
}

// decodeBody returns no code unless it can read all of it.
func decodeBody(body []byte) (locals []byte, code []instruction) {
	r := reader{data: body}
	locals = r.taken(func() {
		for range r.count() {
			r.number()
			r.byte()
		}
	})
	if code = decode(&r); r.failed || len(r.data) > 0 {
		return nil, nil
	}
	return locals, code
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
		case op.indexed():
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
	case op == opMemorySize, op == opMemoryGrow:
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
		case op.indexed():
			out = appendNumber(out, int(in.number))
		case op.loads(), op.stores():
			out = appendNumber(append(out, in.rest...), int(in.number))
		default:
			out = append(out, in.rest...)
		}
	}
	return out
}

package wasmopt

import (
	"bytes"
	"fmt"
	"slices"
)

// An edit returns new code for the function whose body has an index. It may reuse the memory of the old.
type edit func(index int, code []instruction) ([]instruction, error)

// loadSP begins each function that follows Go's calling convention, and follows each of its calls.
var loadSP = []instruction{{op: opGlobalGet, number: spGlobal}, {op: opLocalSet, number: spLocal}}

// editFunctions edits each function that follows Go's calling convention. The few others give their locals other meanings.
func (m *module) editFunctions(edit edit) error {
	for i, body := range m.bodies {
		locals, code, ok := decodeBody(body)
		if !ok {
			return fmt.Errorf("function %d has code that is not known here", m.imports+i)
		}
		if len(code) < len(loadSP) || !slices.EqualFunc(code[:len(loadSP)], loadSP, instruction.equals) {
			continue
		}
		code, err := edit(i, code)
		if err != nil {
			return fmt.Errorf("function %d: %w", m.imports+i, err)
		}
		m.bodies[i] = encode(bytes.Clone(locals), code)
	}
	return nil
}

func decodeBody(body []byte) (locals []byte, code []instruction, ok bool) {
	r := reader{data: body}
	locals = r.taken(func() {
		for range r.count() {
			r.number()
			r.require(isNumberType(r.byte()))
		}
	})
	code = decode(&r)
	return locals, code, r.done()
}

// decode reads up to a function's end.
func decode(r *reader) []instruction {
	code := make([]instruction, 0, len(r.data)/2)
	open, lastLabel := []label{functionLabel}, functionLabel
	target := func() label {
		depth := r.number()
		if !r.require(depth < len(open)) {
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
			r.require(in.number == noResult || isNumberType(byte(in.number)))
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
		case op == opI32Const:
			in.number = r.signed32()
		case op == opI64Const:
			in.number = r.signed()
		case op.indexed():
			in.number = int64(r.number())
		case op.loads(), op.stores():
			in.rest = r.taken(func() { r.require(r.byte() <= maxAlignment) })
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
			r.number()
			r.number()
		case second == memoryFill:
			r.number()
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

package wasmopt

import "slices"

type opcode byte

// The instructions that a pass names, and the ends of the ranges whose members are encoded alike.
const (
	opUnreachable  opcode = 0x00
	opNop          opcode = 0x01
	opBlock        opcode = 0x02
	opLoop         opcode = 0x03
	opIf           opcode = 0x04
	opElse         opcode = 0x05
	opEnd          opcode = 0x0b
	opBr           opcode = 0x0c
	opBrIf         opcode = 0x0d
	opBrTable      opcode = 0x0e
	opReturn       opcode = 0x0f
	opCall         opcode = 0x10
	opCallIndirect opcode = 0x11
	opDrop         opcode = 0x1a
	opSelect       opcode = 0x1b
	opLocalGet     opcode = 0x20
	opLocalSet     opcode = 0x21
	opLocalTee     opcode = 0x22
	opGlobalGet    opcode = 0x23
	opGlobalSet    opcode = 0x24
	opI32Load      opcode = 0x28
	opI64Load      opcode = 0x29
	opI32Load8U    opcode = 0x2d
	opI64Load8U    opcode = 0x31
	opFirstStore   opcode = 0x36
	opI64Store     opcode = 0x37
	opLastStore    opcode = 0x3e
	opMemorySize   opcode = 0x3f
	opMemoryGrow   opcode = 0x40
	opI32Const     opcode = 0x41
	opI64Const     opcode = 0x42
	opF32Const     opcode = 0x43
	opF64Const     opcode = 0x44
	opI32Eqz       opcode = 0x45
	opI32LtU       opcode = 0x49
	opI64Eqz       opcode = 0x50
	opI32Add       opcode = 0x6a
	opI32Sub       opcode = 0x6b
	opI32ShrU      opcode = 0x76
	opI64Add       opcode = 0x7c
	opI32Wrap      opcode = 0xa7
	opI64ExtendU   opcode = 0xad
	opLastNumeric  opcode = 0xc4
	opPrefix       opcode = 0xfc
)

// What may follow opPrefix.
const (
	lastSaturating = 7
	memoryCopy     = 10
	memoryFill     = 11
)

// noResult is the type of a block that takes and leaves nothing on the stack.
const noResult = 0x40

// maxAlignment is that of eight bytes, as a power of two.
const maxAlignment = 3

// isNumberType reports whether a type is f64, f32, i64 or i32.
func isNumberType(t byte) bool { return t >= 0x7c && t <= 0x7f }

func (op opcode) begins() bool  { return op == opBlock || op == opLoop || op == opIf }
func (op opcode) loads() bool   { return op >= opI32Load && op < opFirstStore }
func (op opcode) stores() bool  { return op >= opFirstStore && op <= opLastStore }
func (op opcode) indexed() bool { return op == opCall || op >= opLocalGet && op <= opGlobalSet }

// A label names a block, so that a branch to it stays right when other blocks come and go.
type label int

// Decoded labels count up from functionLabel. The labels that straighten adds are negative.
const (
	noLabel label = iota
	prologueLabel
	functionLabel
)

// An instruction uses the fields that its opcode needs.
type instruction struct {
	op     opcode
	number int64   // an integer constant, the index of a variable or a function, a block's type, or an offset in memory
	label  label   // the block that it begins, ends or branches to
	table  []label // of opBrTable, whose label is the default
	rest   []byte  // immediates that no pass reads
}

func i32(n int) instruction { return instruction{op: opI32Const, number: int64(n)} }

func (in instruction) is(op opcode, number int64) bool { return in.op == op && in.number == number }

// equals compares the opcodes and the numbers.
func (in instruction) equals(other instruction) bool { return in.is(other.op, other.number) }

func endsWith(code []instruction, ops ...opcode) bool {
	if len(code) < len(ops) {
		return false
	}
	end := code[len(code)-len(ops):]
	for i, op := range slices.Backward(ops) {
		if end[i].op != op {
			return false
		}
	}
	return true
}

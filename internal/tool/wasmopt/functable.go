package wasmopt

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

// The layout of Go's function table: pcHeader in runtime/symtab.go, and _func in runtime/runtime2.go.
const (
	tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

	headerNames, headerUnits, headerValues, headerFuncs, headerSize = 32, 40, 56, 64, 72

	funcEntry, funcName, funcRecover, funcStack, funcFile, funcLine = 0, 4, 12, 16, 20, 24
	funcDataCount, funcUnit, funcStartLine, funcKind, funcData      = 28, 32, 36, 40, 44

	// Two of the offsets from funcData on: PCDATA_UnsafePoint and PCDATA_InlTreeIndex in internal/abi/symtab.go.
	funcUnsafePoints, funcInlined = funcData, funcData + 8

	// More offsets follow those: nfuncdata counts them, and one is FUNCDATA_InlTree.
	funcExtraCount, inlineTreeExtra = 43, 3

	ordinaryKind = 0 // FuncIDNormal
)

// firstEntry is the number that Go gives its first function: funcValueOffset in cmd/link/internal/wasm.
const firstEntry = 0x1000

// A funcTable is what the runtime knows of each function. Its slices are parts of the module's memory.
type funcTable struct {
	funcs  []funcInfo // in the order of the module's bodies
	names  []byte     // each ends with a zero
	values []byte     // lists that give a value, such as a line, for each program counter
	rest   []byte     // from the functions' records on
	extras []byte     // from go:func.* on, which has the trees of inlined calls
}

type funcInfo struct {
	name   string
	record []byte // up to the end of its offsets into the values
	extras []byte // its offsets into the table's extras
}

func (f funcInfo) field(at int) int { return word(f.record, at) }

// word returns the 32-bit number at an offset, or -1 if that is out of range or too large.
func word(data []byte, at int) int {
	if at < 0 || at > len(data)-4 {
		return -1
	}
	return max(-1, int(int32(binary.LittleEndian.Uint32(data[at:]))))
}

// fromOnly returns data from a pattern on, if the pattern occurs exactly once.
func fromOnly(data, pattern []byte) (rest []byte, ok bool) {
	at := bytes.Index(data, pattern)
	if at < 0 || at != bytes.LastIndex(data, pattern) {
		return nil, false
	}
	return data[at:], true
}

// funcTable finds the table by its count of functions, as a game may embed another Go program.
func (m *module) funcTable() (funcTable, error) {
	start := binary.LittleEndian.AppendUint64([]byte(tableMagic), uint64(len(m.bodies)))
	table, ok := fromOnly(m.memory, start)
	if !ok {
		return funcTable{}, fmt.Errorf("the data does not have exactly one table of %d functions", len(m.bodies))
	}

	names, units := word(table, headerNames), word(table, headerUnits)
	values, funcs := word(table, headerValues), word(table, headerFuncs)
	if names < headerSize || units < names || values < units || funcs < values || len(table) < funcs {
		return funcTable{}, errors.New("the parts of the function table are out of order")
	}
	t := funcTable{names: table[names:units], values: table[values:funcs], rest: table[funcs:]}
	end := 0 // of the records
	for i := range m.bodies {
		at := word(t.rest, 8*i+4)
		f, ok := readFuncInfo(t.rest, at, t.names)
		if !ok || f.field(funcEntry) != firstEntry+i {
			return funcTable{}, fmt.Errorf("the function table has no sound record of function %d", m.imports+i)
		}
		t.funcs = append(t.funcs, f)
		end = at + len(f.record) + len(f.extras)
	}
	address := len(m.memory) - len(table)
	t.extras = m.extras(address, address+names, address+funcs+end)
	return t, nil
}

// extras returns the memory from go:func.* on, or nil. It takes the addresses of the table, its names and its records' end.
//
// Padding comes between the records and go:func.*, whose address is in the runtime's moduledata.
// That begins with the first two addresses. Its other fields differ between versions of Go.
func (m *module) extras(table, names, end int) []byte {
	const moduleDataSize, mostPadding = 512, 31
	start := binary.LittleEndian.AppendUint64(nil, uint64(table))
	start = binary.LittleEndian.AppendUint64(start, uint64(names))
	moduleData, _ := fromOnly(m.memory, start)
	for at := 0; at < moduleDataSize; at += 8 {
		if address := word(moduleData, at); address >= end && address <= min(end+mostPadding, len(m.memory)) {
			return m.memory[address:]
		}
	}
	return nil
}

func readFuncInfo(records []byte, at int, names []byte) (f funcInfo, ok bool) {
	r := reader{data: records}
	r.bytes(at)
	f.record = r.taken(func() {
		offsets := word(r.bytes(funcData), funcDataCount)
		r.require(offsets <= len(r.data)/4)
		r.bytes(4 * offsets)
	})
	if !r.failed {
		f.extras = r.bytes(4 * int(f.record[funcExtraCount]))
	}
	nameAt := f.field(funcName)
	if r.failed || nameAt < 0 || nameAt >= len(names) {
		return f, false
	}
	name, _, ended := bytes.Cut(names[nameAt:], []byte{0})
	f.name = string(name)
	return f, ended
}

// valueList returns the list at an offset: pairs of varints, up to a later pair that begins with a zero.
func (t funcTable) valueList(offset int) ([]byte, error) {
	r := reader{data: t.values}
	r.bytes(offset)
	list := r.taken(func() {
		for more := true; more; more = r.require(len(r.data) > 0) && r.data[0] != 0 {
			r.signed() // a change in the value; only its length matters here
			r.number() // a change in the program counter
		}
	})
	if r.failed {
		return nil, fmt.Errorf("the function table has no list of values at %d", offset)
	}
	return list, nil
}

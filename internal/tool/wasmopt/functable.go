package wasmopt

import (
	"bytes"
	"encoding/binary"
)

// The layout of Go's function table: pcHeader in runtime/symtab.go, and _func in runtime/runtime2.go.
const (
	tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

	headerCount, headerNames, headerValues, headerFuncs = 8, 32, 56, 64

	funcName, funcStack, funcFile, funcLine, funcDataCount, funcStartLine, funcData = 4, 16, 20, 24, 28, 36, 44
)

// findTable returns nil unless there is exactly one. If the game has embedded another Go program, there is no telling which is which.
func findTable(memory []byte) funcTable {
	at := bytes.Index(memory, []byte(tableMagic))
	if at < 0 || at != bytes.LastIndex(memory, []byte(tableMagic)) {
		return nil
	}
	return memory[at:]
}

// A funcTable is a program's memory from its function table on.
type funcTable []byte

func (t funcTable) number(at int) int { return int(binary.LittleEndian.Uint32(t[at:])) }

func (t funcTable) name(f int) string {
	name, _, _ := bytes.Cut(t[t.number(headerNames)+t.number(f+funcName):], []byte{0})
	return string(name)
}

// values returns one list: pairs of varints, up to the first pair after the first that begins with a zero.
func (t funcTable) values(offset int) []byte {
	list := t[t.number(headerValues)+offset:]
	end := 0
	for end == 0 || list[end] != 0 {
		for range 2 {
			_, size := binary.Uvarint(list[end:])
			end += size
		}
	}
	return list[:end]
}

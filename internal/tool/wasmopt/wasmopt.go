// Package wasmopt rewrites what Go's linker writes into a program that does the same, but is smaller and quicker.
//
// Each rewrite first checks that it knows the shape of what it is given, and leaves anything else as it is.
package wasmopt

import (
	"encoding/binary"
	"errors"
	"go/version"
	"slices"
)

// Optimize rewrites a program that was built by a version of Go, such as "go1.26.8".
// An error means that it met something that it did not expect. It never changes linked.
func Optimize(linked []byte, goVersion string) ([]byte, error) {
	if _, bodies := readBodies(linked); bodies == nil {
		return nil, errors.New("the program's functions cannot be read")
	}
	return optimize(linked, goVersion), nil
}

func optimize(program []byte, goVersion string) []byte {
	if !slices.Contains(knownGo, version.Lang(goVersion)) {
		return rewriteData(rewriteCode(program, tidy(anyPart)))
	}
	program = rewriteCode(program, tidy(resumable))
	program = rewriteCode(program, shortenCalls(program))
	return rewriteData(program, dropRuntimeLines, dropSpareBuckets)
}

// knownGo lists the versions whose calls and function table are known here. Neither is a
// promise of Go's, so check entries.go, calls.go, unwind.go, functable.go and buckets.go before you add another.
var knownGo = []string{"go1.26", "go1.27"}

func tidy(isEntry entryRule) edit {
	return func(_ int, code []instruction) []instruction { return shorten(straighten(code, isEntry)) }
}

// The layout of a module.
const (
	headerSize       = 8
	importSection    = 2
	codeSection      = 10
	dataSection      = 11
	dataCountSection = 12
)

// findSection returns a section's body, and the bytes before and after the section. The body is nil if there is none.
func findSection(program []byte, id byte) (before, body, after []byte) {
	r := reader{data: program}
	for r.bytes(headerSize); len(r.data) > 0 && !r.failed; {
		start := len(program) - len(r.data)
		found := r.byte() == id
		if body := r.bytes(r.number()); found {
			return program[:start:start], body, r.data
		}
	}
	return nil, nil, nil
}

func replaceSection(program []byte, id byte, body []byte) []byte {
	before, _, after := findSection(program, id)
	return append(appendSized(append(before, id), body), after...)
}

func appendSized(out, data []byte) []byte { return append(appendNumber(out, len(data)), data...) }

func appendNumber(out []byte, n int) []byte { return binary.AppendUvarint(out, uint64(n)) }

// appendSigned writes signed LEB128, which is not the signed form of package binary.
func appendSigned(out []byte, n int64) []byte {
	for n < -0x40 || n >= 0x40 {
		out = append(out, byte(n)|0x80)
		n >>= 7
	}
	return append(out, byte(n)&0x7f)
}

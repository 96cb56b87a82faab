package wasmopt

import (
	"slices"
	"testing"
)

func TestOnlyACallThatEndsAnIfIsTakenNeverToComeBack(t *testing.T) {
	call := []instruction{{op: opCall}, {op: opGlobalGet}, {op: opLocalSet, number: spLocal}, {op: opBrIf, label: functionLabel}}
	for around, returns := range map[opcode]bool{opIf: true, opBlock: false, opLoop: false} {
		code := slices.Concat([]instruction{{op: around, label: testLoop}}, call, []instruction{{op: opEnd, label: testLoop}})
		if got := endsWith(endAtUnwinding(code), opCall, opReturn, opEnd); got != returns {
			t.Errorf("inside %#x, it returns after the call: %t", around, got)
		}
	}
}

package wasmopt

import (
	"slices"
	"testing"
)

func TestWhereAGoroutineResumes(t *testing.T) {
	code := func(runs ...[]opcode) (code []instruction) {
		for _, op := range slices.Concat(runs...) {
			code = append(code, instruction{op: op})
		}
		return code
	}
	nop, argument := []opcode{opNop}, []opcode{opLocalGet, opI64Const, opI64Store}
	for name, c := range map[string]struct {
		previous, own []instruction
		want          bool
	}{
		"after a call":                {code(longCall, []opcode{opBrIf}), nil, true},
		"at a call with no arguments": {nil, code(nop, longCall), true},
		"at the stack check":          {nil, code(stackCheck), true},
		"at a call with an argument":  {nil, code(argument, longCall), false},
		"after a check for nil":       {code([]opcode{opIf}, longCall, []opcode{opBrIf, opEnd}), code(argument), false},
		"in a part that does nothing": {code(argument), code(nop), false},
	} {
		if got := resumable(c.previous, c.own); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

package wasmopt

import (
	"slices"
	"testing"
)

func TestWhereAGoroutineResumes(t *testing.T) {
	code := func(ops ...opcode) (code []instruction) {
		for _, op := range ops {
			code = append(code, instruction{op: op})
		}
		return code
	}
	nop, argument := code(opNop), code(opLocalGet, opI64Const, opI64Store)
	const ownPC = 3
	for name, c := range map[string]struct {
		previous, own []instruction
		recoverPC     int
		want, fails   bool
	}{
		"after a call":                        {previous: slices.Concat(longCall, code(opBrIf)), want: true},
		"at the stack check":                  {own: code(stackCheck...), want: true},
		"at a call, after a recovered panic":  {own: slices.Concat(nop, longCall), recoverPC: ownPC + 1, want: true},
		"at no call, after a recovered panic": {own: slices.Concat(argument, longCall), recoverPC: ownPC, fails: true},
		"at another call":                     {own: longCall},
		"after a check for nil":               {previous: slices.Concat(code(opIf), longCall, code(opBrIf, opEnd)), own: argument},
		"in a part that does nothing":         {previous: argument, own: nop},
	} {
		f := function{parts: []part{{code: c.previous}, {firstPC: ownPC, code: c.own}}}
		if got, err := f.entries(c.recoverPC); (err != nil) != c.fails || err == nil && got[1] != c.want {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

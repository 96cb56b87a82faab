package wasmopt

// endAtUnwinding returns straight after a call that always unwinds the stack, so that the code around it need not allow
// for its coming back. Those are the calls that end an if: Go writes them only to panic on nil, and to grow the stack.
func endAtUnwinding(code []instruction) []instruction {
	ifs := map[label]bool{}
	out := code[:0]
	for _, in := range code {
		if in.op == opIf {
			ifs[in.label] = true
		}
		if in.op == opEnd && ifs[in.label] && endsWith(out, opCall, opGlobalGet, opLocalSet, opBrIf) {
			out = append(out[:len(out)-3], instruction{op: opReturn}) // the call's result is 1, which is also ours for unwinding
		}
		out = append(out, in)
	}
	return out
}

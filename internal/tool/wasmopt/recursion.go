package wasmopt

// emptyLoop does nothing, but wazero checks for a deadline at the head of each loop.
var emptyLoop = []instruction{{op: opLoop, number: noResult, label: prologueLabel}, {op: opEnd, label: prologueLabel}}

// markRecursion puts a loop in each cycle of calls. The linker's output has one in nearly every
// function, and straightenJumps removes those. A deadline could then not stop a recursion that takes for ever.
func markRecursion(m *module) error {
	callees := map[int][]int{}
	err := m.editFunctions(func(index int, code []instruction) ([]instruction, error) {
		for _, in := range code {
			if in.op == opCall {
				callees[m.imports+index] = append(callees[m.imports+index], int(in.number))
			}
		}
		return code, nil
	})
	if err != nil {
		return err
	}
	closesCycle := backEdges(callees, m.imports+len(m.bodies))
	return m.editFunctions(func(index int, code []instruction) ([]instruction, error) {
		out := make([]instruction, 0, len(code))
		for _, in := range code {
			if in.op == opCallIndirect || in.op == opCall && closesCycle[edge{m.imports + index, int(in.number)}] {
				out = append(out, emptyLoop...)
			}
			out = append(out, in)
		}
		return out, nil
	})
}

type edge struct{ caller, callee int }

// backEdges returns calls of which every cycle has at least one.
func backEdges(callees map[int][]int, functions int) map[edge]bool {
	back, seen, onPath := map[edge]bool{}, map[int]bool{}, map[int]bool{}
	var visit func(function int)
	visit = func(function int) {
		if seen[function] {
			return
		}
		seen[function], onPath[function] = true, true
		for _, callee := range callees[function] {
			if onPath[callee] {
				back[edge{function, callee}] = true
			}
			visit(callee)
		}
		onPath[function] = false
	}
	for function := range functions {
		visit(function)
	}
	return back
}

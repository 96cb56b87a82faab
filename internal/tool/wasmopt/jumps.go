package wasmopt

import (
	"errors"
	"slices"
)

func straightenJumps(m *module) error {
	table, err := m.funcTable()
	if err != nil {
		return err
	}
	return m.editFunctions(func(index int, code []instruction) ([]instruction, error) {
		if !slices.ContainsFunc(code, isTable) {
			return code, nil
		}
		f, ok := takeApart(code)
		if !ok {
			return nil, errors.New("its jumps do not have the shape that Go gives them")
		}
		isEntry, err := f.entries(table.funcs[index].field(funcRecover))
		if err != nil || mayGetSlower(f.parts) {
			return code, err
		}
		return straighten(f, isEntry), nil
	})
}

// straighten turns a function's jumps into plain branches, and its loops into WebAssembly's own.
//
// Go sends every jump through one table. That is slow in itself, and hides from the browser's compiler
// which code can follow which. Afterwards a table is used only to enter a function or a loop in its middle.
func straighten(f function, isEntry []bool) []instruction {
	w := writer{parts: f.parts, loopEnds: findLoops(f.parts), routes: make([]route, len(f.parts)), isTarget: slices.Clone(isEntry)}
	w.add(f.head...)
	w.writeSpans(w.spans(0, len(f.parts)))
	w.add(f.tail...)
	return dropUnusedBlocks(w.code)
}

// findLoops returns, for each part, the index after the loop that begins with it, or 0.
// Loops that overlap are extended, until any two are nested or apart.
func findLoops(parts []part) (ends []int) {
	ends = make([]int, len(parts))
	for from, p := range parts {
		for _, in := range p.code {
			if to := int(in.number); in.op == opJump && to <= from {
				ends[to] = from + 1
			}
		}
	}
	for start := range slices.Backward(ends) {
		for inner := start + 1; inner < ends[start]; inner++ {
			ends[start] = max(ends[start], ends[inner])
		}
	}
	return ends
}

// A span is one part, or the parts of a loop.
type span struct {
	start, end int
	loops      bool
	block      label // that ends where the span begins
}

// dispatches reports whether the span may begin with a dispatch: a branch to one of its parts, by the program counter.
func (s span) dispatches() bool { return s.end-s.start > 1 }

// A route is how to reach a part from the code that is being written.
type route struct {
	label   label
	needsPC bool
}

type writer struct {
	parts     []part
	loopEnds  []int
	routes    []route // by part
	isTarget  []bool  // by part: whether a dispatch must be able to lead there
	lastLabel label
	code      []instruction
}

func (w *writer) spans(start, end int) (spans []span) {
	for start < end {
		s := span{start: start, end: max(start+1, w.loopEnds[start]), loops: w.loopEnds[start] > 0}
		spans = append(spans, s)
		start = s.end
	}
	return spans
}

// writeSpans writes a function's spans or a loop's, after the dispatch to them.
func (w *writer) writeSpans(spans []span) {
	for i := range slices.Backward(spans) {
		spans[i].block = w.begin(opBlock)
	}
	for _, s := range spans[1:] { // the first can only be jumped back to, through its loop
		for p := s.start; p < s.end; p++ {
			w.routes[p] = route{s.block, s.dispatches()}
		}
	}
	w.writeDispatch(spans)
	for i, s := range spans {
		if i > 0 && s.dispatches() && w.fallsThrough() {
			w.setPC(s.start)
		}
		w.add(instruction{op: opEnd, label: s.block})
		if s.loops {
			w.writeLoop(s)
		} else {
			w.writePart(w.parts[s.start])
		}
	}
}

// writeDispatch branches to the span that has the program counter. That is nearly always the first, which needs no table.
func (w *writer) writeDispatch(spans []span) {
	others := slices.DeleteFunc(slices.Clone(spans[1:]), func(s span) bool { return !slices.Contains(w.isTarget[s.start:s.end], true) })
	if len(others) == 0 {
		return
	}
	pc := instruction{op: opLocalGet, number: pcLocal}
	tableStart := w.parts[others[0].start].firstPC
	w.add(pc, i32(tableStart), instruction{op: opI32LtU}, instruction{op: opBrIf, label: spans[0].block})

	var table []label
	for i, next := range others[1:] {
		for tableStart+len(table) < w.parts[next.start].firstPC {
			table = append(table, others[i].block)
		}
	}
	if last := others[len(others)-1].block; table == nil {
		w.add(instruction{op: opBr, label: last})
	} else {
		w.add(pc, i32(tableStart), instruction{op: opI32Sub}, instruction{op: opBrTable, table: table, label: last})
	}
}

func (w *writer) writeLoop(s span) {
	loop := w.begin(opLoop)
	w.routes[s.start] = route{loop, s.dispatches()}
	first := span{start: s.start, end: s.start + 1}
	w.writeSpans(append([]span{first}, w.spans(first.end, s.end)...))
	w.add(instruction{op: opEnd, label: loop})
}

func (w *writer) writePart(p part) {
	for _, in := range p.code {
		if in.op == opJump {
			w.writeJump(int(in.number))
		} else {
			w.add(in)
		}
	}
}

func (w *writer) writeJump(to int) {
	if w.routes[to].needsPC {
		w.setPC(to)
		w.isTarget[to] = true // a jump into a loop's middle comes before the loop, and so before its dispatch is written
	}
	w.add(instruction{op: opBr, label: w.routes[to].label})
}

func (w *writer) setPC(to int) {
	w.add(i32(w.parts[to].firstPC), instruction{op: opLocalSet, number: pcLocal})
}

func (w *writer) fallsThrough() bool { return !endsWith(w.code, opBr) && !endsWith(w.code, opReturn) }

func (w *writer) begin(op opcode) label {
	w.lastLabel--
	w.add(instruction{op: op, number: noResult, label: w.lastLabel})
	return w.lastLabel
}

func (w *writer) add(code ...instruction) { w.code = append(w.code, code...) }

// dropUnusedBlocks removes the blocks that nothing branches to.
func dropUnusedBlocks(code []instruction) []instruction {
	unused := map[label]bool{}
	for _, in := range code {
		switch in.op {
		case opBlock:
			unused[in.label] = true
		case opBr, opBrIf, opBrTable:
			delete(unused, in.label)
			for _, target := range in.table {
				delete(unused, target)
			}
		}
	}
	return slices.DeleteFunc(code, func(in instruction) bool { return (in.op == opBlock || in.op == opEnd) && unused[in.label] })
}

package wasmopt

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/frameloop/frameloop/internal/dev/seeded"
)

// The two functions that a test's function calls: one notes a number, and the other gives 0 or 1.
var (
	callNote   = instruction{op: opCall, number: 0}
	callRandom = instruction{op: opCall, number: 1}
	setPC      = instruction{op: opLocalSet, number: pcLocal}
)

const testLoop = functionLabel + 1

// goShaped returns code in Go's shape whose parts have so many values of the program counter each.
func goShaped(sizes []int, body func(part int) []instruction) []instruction {
	block := func(part int) label { return testLoop + 1 + label(part) }
	code := []instruction{{op: opLoop, number: noResult, label: testLoop}}
	var table []label
	for part, size := range sizes {
		code = append(code, instruction{op: opBlock, number: noResult, label: block(len(sizes) - 1 - part)})
		table = append(table, slices.Repeat([]label{block(part)}, size)...)
	}
	last := block(len(sizes) - 1)
	code = append(code, instruction{op: opLocalGet, number: pcLocal}, instruction{op: opBrTable, table: table[:slices.Index(table, last)], label: last})
	for part := range sizes {
		code = append(append(code, instruction{op: opEnd, label: block(part)}, i32(part), callNote), body(part)...)
	}
	return append(code, instruction{op: opEnd, label: testLoop}, instruction{op: opEnd, label: functionLabel})
}

func jumpTo(pc int) []instruction { return []instruction{i32(pc), setPC, {op: opBr, label: testLoop}} }

func maybe(code []instruction, block label) []instruction {
	return slices.Concat([]instruction{callRandom, {op: opIf, number: noResult, label: block}}, code, []instruction{{op: opEnd, label: block}})
}

// viaBytes gives code the labels that its encoded form has, so a branch to a block that is not around it would show.
func viaBytes(t rapid.TB, code []instruction) []instruction {
	r := reader{data: encode(nil, code)}
	code = decode(&r)
	if !r.done() {
		t.Fatalf("the code is not valid")
	}
	return code
}

// run interprets the few instructions that these tests make. It returns the first numbers noted, and how many tables it used before each.
func run(code []instruction, pc int64, seed uint64) (noted []int64, tables []int) {
	used := 0
	rng := rand.New(rand.NewPCG(seed, 0))
	var stack []int64
	pop := func() int64 {
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		return top
	}
	place := func(l label) int {
		return slices.IndexFunc(code, func(in instruction) bool { return in.label == l && (in.op == opLoop || in.op == opEnd) })
	}
	for at := 0; at < len(code) && len(noted) < 60; at++ {
		switch in := code[at]; in.op {
		case opI32Const:
			stack = append(stack, in.number)
		case opLocalGet:
			stack = append(stack, pc)
		case opLocalSet:
			pc = pop()
		case opI32Sub:
			b, a := pop(), pop()
			stack = append(stack, int64(uint32(a-b)))
		case opI32LtU:
			b, a := pop(), pop()
			stack = append(stack, max(0, min(1, b-a)))
		case opCall:
			if in.number == callNote.number {
				noted, tables, used = append(noted, pop()), append(tables, used), 0
			} else {
				stack = append(stack, rng.Int64N(2))
			}
		case opIf:
			if pop() == 0 {
				at = place(in.label)
			}
		case opBrIf:
			if pop() != 0 {
				at = place(in.label)
			}
		case opBr:
			at = place(in.label)
		case opBrTable:
			used++
			at = place(append(slices.Clip(in.table), in.label)[min(int(pop()), len(in.table))])
		case opReturn:
			return noted, tables
		}
	}
	return noted, tables
}

func TestAFunctionTakesTheSamePathFromEveryEntry(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sizes := rapid.SliceOfN(rapid.IntRange(1, 3), 1, 12).Draw(t, "sizes")
		anyPC := rapid.IntRange(0, 2*len(sizes))
		before := viaBytes(t, goShaped(sizes, func(part int) (code []instruction) {
			if rapid.Bool().Draw(t, "overwrites the counter") {
				code = append(code, i32(anyPC.Draw(t, "with")), setPC)
			}
			if rapid.Bool().Draw(t, "may jump") {
				code = append(code, maybe(jumpTo(anyPC.Draw(t, "to")), label(100+part))...)
			}
			endings := [][]instruction{nil, nil, jumpTo(anyPC.Draw(t, "then to")), {{op: opReturn}}}
			return append(code, rapid.SampledFrom(endings).Draw(t, "ending")...)
		}))
		f, ok := takeApart(before)
		if !ok {
			t.Fatal("the code does not have Go's shape")
		}
		entries := rapid.SliceOfN(rapid.Bool(), len(sizes), len(sizes)).Draw(t, "entries")
		entries[0] = true
		after := viaBytes(t, shorten(straighten(f, entries)))
		for pc := range int64(3*len(sizes) + 2) {
			seed := rapid.Uint64().Draw(t, "seed")
			want, _ := run(before, pc, seed)
			if !entries[want[0]] {
				continue
			}
			if got, _ := run(after, pc, seed); !slices.Equal(got, want) {
				t.Fatalf("from %d it ran the parts %v, want %v", pc, got, want)
			}
		}
	})
}

func TestALoopGoesRoundWithNoTable(t *testing.T) {
	// As Go lays a loop out: in at its test, and from there back to its body.
	bodies := [][]instruction{jumpTo(3), maybe(jumpTo(3), 100), nil, jumpTo(1), nil}
	before := goShaped([]int{1, 1, 1, 1, 1}, func(part int) []instruction { return bodies[part] })
	f, _ := takeApart(before)
	_, tablesBefore := run(before, 0, 1)
	_, tables := run(straighten(f, slices.Repeat([]bool{true}, len(bodies))), 0, 1)
	if slices.Max(tables[2:]) > 0 || slices.Max(tablesBefore[2:]) == 0 {
		t.Errorf("it used the tables %v, and before %v; want only the one that enters the loop", tables, tablesBefore)
	}
}

func TestCodeOfAnotherShapeIsNotTakenApart(t *testing.T) {
	for name, odd := range map[string][]instruction{
		"reads the counter":               {{op: opLocalGet, number: pcLocal}, callNote},
		"jumps to a counter it works out": {callRandom, setPC, {op: opBr, label: testLoop}},
		"branches to a part":              {{op: opBr, label: testLoop + 2}},
		"has a table of its own":          {callRandom, {op: opBrTable, label: functionLabel}},
	} {
		code := goShaped([]int{1, 1}, func(part int) []instruction { return [][]instruction{odd, jumpTo(0)}[part] })
		if _, ok := takeApart(code); ok {
			t.Errorf("code that %s was taken for Go's", name)
		}
	}
}

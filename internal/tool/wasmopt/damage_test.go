package wasmopt

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"
)

// The places in smallProgram's memory.
const tableAt, namesAt, valuesAt, funcsAt, recordsAt, recordSize = 16, headerSize, 96, 112, 136, funcData + 4

// smallProgram returns a module that gives each pass something to do. Its first function is the runtime's.
func smallProgram() *module {
	call := append(slices.Clone(longCall), instruction{op: opBrIf, label: functionLabel})
	call[addressAt].number, call[callAt].number = firstEntry<<pcBits, 1
	bodies := [][]instruction{slices.Concat(call, call, call), {{op: opNop}}, maybe(jumpTo(1), 100)}
	code := slices.Concat(loadSP, goShaped([]int{1, 2, 1}, func(part int) []instruction { return bodies[part] }))
	body := encode([]byte{1, 1, 0x7f}, code)

	table := make([]byte, recordsAt+2*recordSize)
	put := func(at, value int) { binary.LittleEndian.PutUint32(table[at:], uint32(value)) }
	copy(table, tableMagic+"\x02")
	put(headerNames, namesAt)
	put(headerUnits, valuesAt)
	put(headerValues, valuesAt)
	put(headerFuncs, funcsAt)
	copy(table[namesAt:], "runtime.f\x00main.f\x00")
	copy(table[valuesAt:], "\x00"+strings.Repeat("\x02\x01\x00", 4))
	for i := range 2 {
		record := recordsAt + i*recordSize
		put(funcsAt+8*i+4, record-funcsAt)
		put(record+funcEntry, firstEntry+i)
		put(record+funcName, i*len("runtime.f\x00"))
		put(record+funcStack, 1)
		put(record+funcFile, 4)
		put(record+funcLine, 7+3*i)
		put(record+funcDataCount, 1)
	}
	// The first function's buckets are all zeros, so they are found by the bytes around them.
	buckets := slices.Concat([]byte{1}, make([]byte, bucketSize*bucketsPerFunction), []byte{1})
	return &module{
		sections: []section{{importSection, []byte("\x01\x02go\x01f\x00\x00")}, {id: codeSection}, {id: dataSection}},
		bodies:   [][]byte{body, body},
		memory:   slices.Concat(make([]byte, tableAt), table, buckets),
	}
}

func TestWhatIsNotExpectedIsAnError(t *testing.T) {
	if _, err := rewrite(smallProgram().encode(), passes); err != nil {
		t.Fatal("with no damage:", err)
	}
	code := func(text string) func(*module) {
		return func(m *module) { m.bodies[1] = []byte("\x00\x23\x00\x21\x01" + text) } // no locals, and loadSP
	}
	put := func(at int, value uint32) func(*module) {
		return func(m *module) { binary.LittleEndian.PutUint32(m.memory[tableAt+at:], value) }
	}
	add := func(s section) func(*module) { return func(m *module) { m.sections = append(m.sections, s) } }
	for name, c := range map[string]struct {
		damage func(*module)
		want   string
	}{
		"no end":                    {code("\x01"), "function 2 has code that is not known"},
		"more after the end":        {code("\x0b\x01"), "not known"},
		"an unknown instruction":    {code("\xfd\x00\x0b"), "not known"},
		"a block with parameters":   {code("\x02\x01\x0b\x0b"), "not known"},
		"a second memory":           {code("\x28\x42\x01\x00\x0b"), "not known"},
		"a constant too large":      {code("\x41\x80\x80\x80\x80\x08\x0b"), "not known"},
		"a branch out of reach":     {code("\x0c\x05\x0b"), "not known"},
		"a table beyond the end":    {code("\x0e\xff\xff\xff\x7f\x0b"), "not known"},
		"a table of another kind":   {code("\x41\x00\x0e\x00\x00\x0b"), "function 2: its jumps"},
		"an imported memory":        {func(m *module) { m.sections[0].body = []byte("\x01\x00\x00\x02\x00\x01") }, "imports"},
		"segments that are counted": {add(section{dataCountSection, []byte{1}}), "by number"},
		"two data sections":         {add(section{id: dataSection}), "repeated"},
		"no function table":         {put(0, 0), "exactly one table"},
		"two function tables":       {func(m *module) { m.memory = bytes.Repeat(m.memory, 2) }, "exactly one table"},
		"records beyond the end":    {put(headerFuncs, 1<<20), "out of order"},
		"a record beyond the end":   {put(funcsAt+4, 1<<20), "record of function 1"},
		"a record out of turn":      {put(recordsAt+funcEntry, firstEntry+1), "record of function 1"},
		"a name beyond the end":     {put(recordsAt+funcName, 1<<31), "record of function 1"},
		"endless offsets":           {put(recordsAt+funcDataCount, 1<<30), "record of function 1"},
		"lines beyond the end":      {put(recordsAt+funcLine, 1<<20), "no list of values"},
		"lists that overlap":        {put(recordsAt+funcStack, 8), "overlap"},
		"recovery at no call":       {put(recordsAt+funcRecover, 1), "recovered panic"},
		"no buckets":                {func(m *module) { m.memory[len(m.memory)-9] = 1 }, "buckets"},
	} {
		m := smallProgram()
		c.damage(m)
		if got, err := rewrite(m.encode(), passes); got != nil || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want an error with %q", name, err, c.want)
		}
	}
}

func TestAnEmbeddedProgramsTableIsLeftAlone(t *testing.T) {
	m := smallProgram()
	embedded := bytes.Clone(m.memory)
	embedded[tableAt+len(tableMagic)]++ // it has one function more
	m.memory = append(bytes.Clone(embedded), m.memory...)
	got := moduleAfter(t, m.encode(), dropLibraryLines, dropSpareBuckets).memory
	if !bytes.HasPrefix(got, embedded) || bytes.Equal(got, m.memory) {
		t.Error("the embedded table has changed, or the program's own has not")
	}
}

// checkRewrite checks what must hold for any bytes at all. It reports whether they were accepted.
func checkRewrite(t *testing.T, program []byte) bool {
	t.Helper()
	given := bytes.Clone(program)
	got, err := rewrite(given, passes)
	if !bytes.Equal(given, program) {
		t.Fatal("the linker's output was changed")
	}
	if err != nil {
		return false
	}
	before, after := moduleAfter(t, program), moduleAfter(t, got)
	same := func(a, b section) bool {
		return a.id == b.id && (a.id == codeSection || a.id == dataSection || bytes.Equal(a.body, b.body))
	}
	if !slices.EqualFunc(before.sections, after.sections, same) || len(before.bodies) != len(after.bodies) {
		t.Fatal("a section or a function has changed or gone")
	}
	for i, body := range after.bodies {
		if _, _, ok := decodeBody(body); !ok {
			t.Fatalf("function %d became %x", i, body)
		}
	}
	for address, b := range after.memory {
		if b != 0 && b != before.memory[address] {
			t.Fatalf("the byte at %d was changed, and not erased", address)
		}
	}
	return true
}

func TestAProgramThatIsCutOffIsRefused(t *testing.T) {
	program := smallProgram().encode()
	for n := range len(program) + 1 {
		if accepted := checkRewrite(t, program[:n]); accepted != (n == len(program)) {
			t.Errorf("%d of %d bytes are accepted: %t", n, len(program), accepted)
		}
	}
}

func TestNoChangedByteCausesAPanicOrBrokenCode(t *testing.T) {
	program := smallProgram().encode()
	accepted := map[bool]int{}
	for at, b := range program {
		for _, changed := range []byte{0, b + 1, b - 1, b ^ 0x40, b ^ 0x80, 0xff, byte(opEnd), byte(opBrTable)} {
			accepted[checkRewrite(t, slices.Concat(program[:at], []byte{changed}, program[at+1:]))]++
		}
	}
	if accepted[true] < 500 || accepted[false] < 500 {
		t.Errorf("%d are accepted, and %d refused", accepted[true], accepted[false])
	}
}

// The fuzzer changes a function and the memory apart, as a change of length would seldom leave the whole program readable.
func FuzzRewrite(f *testing.F) {
	small := smallProgram()
	f.Add(small.encode(), small.bodies[0], small.memory)
	f.Fuzz(func(t *testing.T, program, body, memory []byte) {
		checkRewrite(t, program)
		m := smallProgram()
		m.bodies[0], m.memory = body, memory
		checkRewrite(t, m.encode())
	})
}

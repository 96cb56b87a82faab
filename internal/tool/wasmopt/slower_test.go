package wasmopt

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// repeated joins the texts for 0 to n-1.
func repeated(n int, text func(i int) string) string {
	var all strings.Builder
	for i := range n {
		fmt.Fprintln(&all, text(i))
	}
	return all.String()
}

func gotoStates(n int) string {
	rng := rand.New(rand.NewPCG(1, 0))
	return repeated(n, func(i int) string {
		return fmt.Sprintf("s%d: x = x*31 + %[1]d; if x == 0 { return x }; if x < 0 { goto s%d }; goto s%d", i, rng.IntN(n), (i+1)%n)
	})
}

func switchInALoop(cases int) string {
	each := repeated(cases, func(i int) string { return fmt.Sprintf("case %d: x = x*31 + x>>%d + %[1]d", i, i%31) })
	return "for x != 0 { switch x & 1023 {\n" + each + "} }\nreturn x"
}

func nestedLoops(depth int) string {
	each := repeated(depth, func(int) string { return "for i := 0; i < x&3; i++ { x = x*31 + i" })
	return each + strings.Repeat("}", depth) + "\nreturn x"
}

func TestAFunctionThatMayGetSlowerKeepsItsJumps(t *testing.T) {
	cases := []struct {
		name, body string
		keeps      bool
	}{
		{"states4", gotoStates(4), false},
		{"states100", gotoStates(100), true},
		{"states1500", gotoStates(1500), true},
		{"switch128", switchInALoop(128), false},
		{"switch400", switchInALoop(400), true},
		{"nested40", nestedLoops(40), false},
	}
	source := "package main\nfunc main() {}\n"
	for _, c := range cases {
		source += fmt.Sprintf("func init() { println(%s) }\nfunc %[1]s(x int) int {\n%s\n}\n", c.name, c.body)
	}
	file := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(file, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	program := build(t, "build", file)
	before, after := moduleAfter(t, program), moduleAfter(t, program, straightenJumps)
	table, err := before.funcTable()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		i := slices.IndexFunc(table.funcs, func(f funcInfo) bool { return f.name == "main."+c.name })
		if kept := bytes.Equal(before.bodies[i], after.bodies[i]); kept != c.keeps {
			t.Errorf("%s keeps its jumps: %t", c.name, kept)
		}
	}
}

func TestLoopsEnteredLimitsTheTablesOfEachJump(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 20).Draw(t, "parts")
		before := viaBytes(t, goShaped(slices.Repeat([]int{1}, n), func(part int) []instruction {
			return maybe(jumpTo(rapid.IntRange(0, n-1).Draw(t, "to")), label(100+part))
		}))
		f, _ := takeApart(before)
		isEntry := make([]bool, n)
		_, tables := run(straighten(f, isEntry), 0, rapid.Uint64().Draw(t, "seed"))
		if most := slices.Max(append(tables, 0)); most > loopsEntered(f.parts) {
			t.Fatalf("one jump used %d tables, and the most loops entered are %d", most, loopsEntered(f.parts))
		}
	})
}

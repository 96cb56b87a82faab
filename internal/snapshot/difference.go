package snapshot

import (
	"bytes"
	"cmp"
	"iter"
	"reflect"
	"slices"
)

// A Difference is a value that two listings do not share. A or B is nil if only the other has it.
type Difference struct{ A, B *Node }

// Path returns where it is.
func (d Difference) Path() string { return cmp.Or(d.A, d.B).Path() }

// Values describes both sides.
func (d Difference) Values() (a, b string) {
	describe := func(n *Node) string {
		if n == nil {
			return "absent"
		}
		return n.Value()
	}
	return describe(d.A), describe(d.B)
}

// FirstDifference returns the first of the [Differences].
func FirstDifference(a, b *Node) (_ Difference, found bool) {
	for d := range Differences(a, b) {
		return d, true
	}
	return Difference{}, false
}

// Differences yields each value that differs, in the order of the listing. There are none if the checksums were equal.
func Differences(a, b *Node) iter.Seq[Difference] {
	return func(yield func(Difference) bool) {
		for stack := []Difference{{a, b}}; len(stack) > 0; { // not recursion, as a linked list is as deep as it is long
			d := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if (d.A == nil || d.B == nil || !d.A.alike(d.B)) && !yield(d) {
				return
			}
			if d.A != nil && d.B != nil && d.A.held == d.B.held && (d.A.data == nil || !bytes.Equal(d.A.data, d.B.data) || d.A.children != nil) {
				pairs := pairChildren(d.A, d.B)
				slices.Reverse(pairs)
				stack = append(stack, pairs...)
			}
		}
	}
}

func (n *Node) alike(other *Node) bool {
	if n.held == other.held && n.dynamic == other.dynamic && n.data != nil && bytes.Equal(n.data, other.data) {
		return true
	}
	return n.dynamic == other.dynamic && n.Value() == other.Value()
}

func pairChildren(a, b *Node) (pairs []Difference) {
	if a.Kind() != reflect.Map {
		for i := range min(a.Len(), b.Len()) { // more of them on one side is a difference of the parents
			pairs = append(pairs, Difference{a.Child(i), b.Child(i)})
		}
		return pairs
	}
	for as, bs := a.children, b.children; len(as)+len(bs) > 0; {
		switch {
		case len(bs) == 0 || len(as) > 0 && compareNames(as[0], bs[0]) < 0:
			pairs, as = append(pairs, Difference{A: as[0]}), as[1:]
		case len(as) == 0 || as[0].Name != bs[0].Name:
			pairs, bs = append(pairs, Difference{B: bs[0]}), bs[1:]
		default:
			pairs, as, bs = append(pairs, Difference{as[0], bs[0]}), as[1:], bs[1:]
		}
	}
	return pairs
}

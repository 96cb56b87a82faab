package snapshot

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// A walker builds a listing with the methods in this file. They do nothing on a nil Node, which is how it only sums.

func (n *Node) setType(p *plan) {
	if n != nil {
		n.declared, n.held = cmp.Or(n.declared, p), p
	}
}

func (n *Node) setDynamicType(p *plan) {
	if n != nil && n.declared != nil { // the root is in an interface only as an argument
		n.dynamic = p
	}
}

func (n *Node) setWord(word string) {
	if n != nil {
		n.word = word
	}
}

func (n *Node) setText(text string) {
	if n != nil {
		n.text = text
	}
}

func (n *Node) setSame(first *Node) {
	if n != nil {
		n.same = first
	}
}

func (n *Node) setLength(length int) {
	if n != nil {
		n.length, n.counts = length, true
	}
}

// setPlain copies a plain value or, if asElements, the plain elements of a slice or an array.
func (n *Node) setPlain(r region, asElements bool) {
	if n == nil {
		return
	}
	words := make([]uint64, (r.size()+7)/8) // for their alignment
	data := bytesAt(unsafe.Pointer(unsafe.SliceData(words)), r.size())
	copy(data, bytesAt(r.at, r.size()))
	if asElements {
		n.data, n.item = data, r.plan
	} else {
		n.holdPlain(data)
	}
}

func (n *Node) holdPlain(data []byte) {
	n.data = data
	if n.held.kind == arrayKind {
		n.item = n.held.elem
		n.setLength(n.held.typ.Len())
	}
}

func (n *Node) addField(name string) *Node {
	if n == nil {
		return nil
	}
	child := &Node{Name: name, parent: n}
	n.children = append(n.children, child)
	return child
}

func (n *Node) addElement(i int) *Node {
	if n == nil {
		return nil
	}
	return n.addField(indexName(i))
}

func indexName(i int) string { return "[" + strconv.Itoa(i) + "]" }

// An entryNamer is a keyNames. As an interface, it keeps the printing of keys out of online games, which only sum.
type entryNamer interface {
	addEntry(n *Node, keys *plan, at unsafe.Pointer, place int) (key, value *Node)
	sortEntries(n *Node)
}

type keyNames struct{}

// addEntry names an entry of a map by its key if that can be printed, and else by its place.
func (keyNames) addEntry(n *Node, keys *plan, at unsafe.Pointer, place int) (key, value *Node) {
	if keys.printable() {
		return nil, n.addField("[" + keys.print(at) + "]")
	}
	entry := n.addField("[#" + strconv.Itoa(place) + "]")
	return entry.addField("key"), entry.addField("value")
}

func (keyNames) sortEntries(n *Node) { slices.SortStableFunc(n.children, compareNames) }

func compareNames(a, b *Node) int { return compareKeys(a.Name[1:], b.Name[1:]) }

// compareKeys puts 9 before 10.
func compareKeys(a, b string) int {
	if a[0] == '"' {
		return strings.Compare(a, b)
	}
	return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b))
}

// printable reports whether a type is made of nothing but numbers, booleans and strings.
func (p *plan) printable() bool {
	switch p.kind {
	case integerKind, floatKind, stringKind:
		return true
	case arrayKind:
		return p.elem.printable()
	case structKind:
		whole := p.typ.Kind() != reflect.Struct || len(p.fields) == p.typ.NumField()
		return whole && !slices.ContainsFunc(p.fields, func(f field) bool { return !f.plan.printable() })
	}
	return false
}

// print takes a printable value.
func (p *plan) print(at unsafe.Pointer) string {
	var parts []string
	switch v := reflect.NewAt(p.typ, at).Elem(); {
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'g', -1, p.typ.Bits())
	case p.kind == integerKind:
		return strconv.FormatBool(v.Bool())
	case p.kind == stringKind:
		return strconv.Quote(v.String())
	case p.kind == arrayKind:
		for i := range v.Len() {
			parts = append(parts, p.elem.print(unsafe.Add(at, uintptr(i)*p.elem.size)))
		}
	default:
		for _, f := range p.fields {
			parts = append(parts, f.plan.print(unsafe.Add(at, f.offset)))
		}
	}
	return "{" + strings.Join(parts, " ") + "}"
}

package snapshot

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// A Node is one value in a listing. It is a copy, so it stays as it is when the world changes.
//
// Pointers and interfaces are not nodes of their own. An object is listed once, at its shortest path, and other
// references to it say so. Handles are left out.
type Node struct {
	Name string // such as bugs, [3] or ["key"]

	parent   *Node
	children []*Node
	declared *plan // the type of the variable
	dynamic  *plan // that of the value in an interface, or nil
	held     *plan // that of the value, past any pointers

	word   string // for nil and func
	text   string // of a string
	same   *Node  // where the object is listed
	length int    // of an array, a slice or a map
	counts bool   // it has a length

	// A plain value is kept as bytes, and gets children only when they are asked for.
	data []byte
	item *plan // the type of each element in data, or nil if that is one value
}

// List returns a listing of all that root can reach.
func List(root any) *Node {
	n := new(Node)
	walk(root, n, keyNames{})
	return n
}

// Adopt makes another listing a child of this one.
func (n *Node) Adopt(name string, child *Node) {
	child.Name, child.parent = name, n
	n.children = append(n.Children(), child)
}

// Children returns the fields of a struct, or the elements of an array, a slice or a map.
func (n *Node) Children() []*Node {
	if n.children == nil && n.data != nil {
		for i := range n.Len() {
			n.children = append(n.children, n.plainChild(i))
		}
	}
	return n.children
}

// Len returns the number of children, without making them.
func (n *Node) Len() int {
	switch {
	case n.children != nil || n.data == nil:
		return len(n.children)
	case n.item != nil:
		return n.length
	case n.held.kind == structKind:
		return len(n.held.fields)
	}
	return 0
}

// Child returns one child, without making the others.
func (n *Node) Child(i int) *Node {
	if n.children != nil {
		return n.children[i]
	}
	return n.plainChild(i)
}

func (n *Node) plainChild(i int) *Node {
	var f field
	if n.item != nil {
		f = field{indexName(i), uintptr(i) * n.item.size, n.item}
	} else {
		f = n.held.fields[i]
	}
	child := &Node{Name: f.name, parent: n, declared: f.plan, held: f.plan}
	child.holdPlain(n.data[f.offset : f.offset+f.plan.size])
	return child
}

// Parent returns the node that holds this one, or nil for the root.
func (n *Node) Parent() *Node { return n.parent }

// Path returns the way from the root, such as world.bugs[3].x. The root's is ".".
func (n *Node) Path() string {
	var steps []string
	for ; n.parent != nil; n = n.parent {
		steps = append(steps, n.Name)
		if !strings.HasPrefix(n.Name, "[") {
			steps = append(steps, ".")
		}
	}
	slices.Reverse(steps)
	return cmp.Or(strings.TrimPrefix(strings.Join(steps, ""), "."), ".")
}

// Type returns the name of the value's type.
func (n *Node) Type() string {
	if p := cmp.Or(n.dynamic, n.declared); p != nil {
		return p.typ.String()
	}
	return ""
}

// Kind returns the kind of the value, past any pointers and interfaces that are not nil.
func (n *Node) Kind() reflect.Kind {
	if n.held == nil {
		return reflect.Invalid
	}
	return n.held.typ.Kind()
}

// Number returns the value of a number or a boolean.
func (n *Node) Number() (_ float64, is bool) {
	if !n.isNumber() {
		return 0, false
	}
	return n.held.number(unsafe.Pointer(&n.data[0])), true
}

func (n *Node) isNumber() bool {
	return n.data != nil && !n.counts && (n.held.kind == integerKind || n.held.kind == floatKind)
}

// Value describes the value in one line, without its children. A string is quoted, so it has no control characters.
func (n *Node) Value() string {
	var text string
	switch {
	case n.same != nil:
		return "same as " + n.same.Path()
	case n.word != "":
		text = n.word
	case n.counts && n.length == 1:
		text = "1 item"
	case n.counts:
		text = strconv.Itoa(n.length) + " items"
	case n.isNumber():
		text = n.held.print(unsafe.Pointer(&n.data[0]))
	case n.Kind() == reflect.String:
		text = strconv.Quote(n.text)
	default:
		return n.Type()
	}
	if n.dynamic != nil {
		return n.Type() + "(" + text + ")"
	}
	return text
}

// Find returns the node at a path, which may lead through references to objects that are listed elsewhere.
// As in Go, it may leave out an embedded field.
func (n *Node) Find(path string) (*Node, error) {
	for rest := path; ; {
		n = cmp.Or(n.same, n)
		if rest = strings.TrimPrefix(rest, "."); rest == "" {
			return n, nil
		}
		i := slices.IndexFunc(n.Children(), func(child *Node) bool {
			after, found := strings.CutPrefix(rest, child.Name)
			return found && (after == "" || after[0] == '.' || after[0] == '[')
		})
		if embedded, found := n.promoter(rest); i < 0 && found {
			rest = embedded + "." + rest
			continue
		}
		if i < 0 {
			return nil, errors.New("there is no " + path + ": " + n.Path() + " " + n.contents())
		}
		n = n.children[i]
		rest = rest[len(n.Name):]
	}
}

// promoter returns the embedded field through which a struct has the first name of a path.
func (n *Node) promoter(path string) (name string, found bool) {
	if n.Kind() != reflect.Struct || n.Len() == 0 {
		return "", false
	}
	f, _ := n.held.typ.FieldByName(path[:strings.IndexAny(path+".", ".[")])
	if len(f.Index) < 2 {
		return "", false
	}
	return n.held.typ.Field(f.Index[0]).Name, true
}

func (n *Node) contents() string {
	switch {
	case n.counts:
		return "has " + n.Value()
	case n.Len() == 0:
		return "is " + n.Value()
	}
	var names []string
	for _, child := range n.Children() {
		names = append(names, child.Name)
	}
	return "has " + strings.Join(names, ", ")
}

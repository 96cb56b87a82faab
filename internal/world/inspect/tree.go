package inspect

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/snapshot"
)

const (
	maxValueBytes = 500 // in a Row
	maxIndent     = 40  // a linked list is as deep as it is long
)

// A Tree is a scene's fields, and what they were before its last tick.
type Tree struct {
	now, before *snapshot.Node // before is nil if that is not known
}

// Marked reports whether it is known what the last tick has changed.
func (t Tree) Marked() bool { return t.before != nil }

// A Row is one line of the toolbar's panel.
type Row struct {
	Path, Name, Value string
	Depth, Children   int
	Changed           bool // it, or something that it holds
}

// Rows lists the root, and for each path in open as many children as that gives.
func (t Tree) Rows(open map[string]int) (rows []Row) {
	for f := range t.root().walk(func(n *snapshot.Node) int { return open[n.Path()] }) {
		value := describe(f.now)
		if len(value) > maxValueBytes {
			value = strings.ToValidUTF8(value[:maxValueBytes], "") + "…"
		}
		rows = append(rows, Row{f.now.Path(), cmp.Or(f.now.Name, "scene"), value, f.depth, f.now.Len(), f.changed})
	}
	return rows
}

// Print lists the field at a path and all that it holds, one a line. A star marks those that the last tick has changed.
func (t Tree) Print(path string) (string, error) {
	top := t.root()
	var err error
	if top.now, err = t.now.Find(path); err != nil {
		return "", err
	}
	if t.Marked() {
		top.before, _ = t.before.Find(path) // nil if the field is new
		top.changed = differ(top.before, top.now)
	}
	var text strings.Builder
	for f := range top.walk((*snapshot.Node).Len) {
		mark, name := "  ", f.now.Name
		if f.changed {
			mark = "* "
		}
		if f.depth == 0 {
			name = path
		}
		text.WriteString(mark + strings.Repeat("  ", min(f.depth, maxIndent)) + name + " = " + describe(f.now) + "\n")
	}
	return text.String(), nil
}

// describe gives a Smooth's number, so that a position can be read without opening it.
func describe(n *snapshot.Node) string {
	if n.Type() == "frameloop.Smooth" {
		return n.Child(0).Value()
	}
	return n.Value()
}

// A field is a node, and its counterpart before the last tick if it has one.
type field struct {
	now, before *snapshot.Node
	depth       int
	changed     bool
}

func (t Tree) root() field {
	return field{now: t.now, before: t.before, changed: t.Marked() && differ(t.before, t.now)}
}

func differ(before, now *snapshot.Node) bool {
	_, found := snapshot.FirstDifference(before, now)
	return found
}

// walk yields a field, and then as many children of each as limit gives, depth first.
func (f field) walk(limit func(*snapshot.Node) int) iter.Seq[field] {
	return func(yield func(field) bool) {
		for stack := []field{f}; len(stack) > 0; {
			next := stack[len(stack)-1]
			if !yield(next) {
				return
			}
			children := next.children(min(next.now.Len(), limit(next.now)))
			slices.Reverse(children)
			stack = append(stack[:len(stack)-1], children...)
		}
	}
}

func (f field) children(count int) (children []field) {
	before := map[string]*snapshot.Node{}
	if f.changed && f.before != nil && count > 0 {
		for _, child := range f.before.Children() {
			before[child.Name] = child
		}
	}
	for i := range count {
		now := f.now.Child(i)
		children = append(children, field{now, before[now.Name], f.depth + 1, f.changed && differ(before[now.Name], now)})
	}
	return children
}

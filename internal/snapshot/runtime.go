package snapshot

import (
	"reflect"
	"unsafe"
)

// These are the runtime's own functions for maps and values of any type. Go keeps each of them as it is for
// packages that link to them: see go.dev/issue/67401. reflect.Value could do the same, and would add 30 KB to an online game.

//go:linkname newArray reflect.unsafe_NewArray
func newArray(typ unsafe.Pointer, count int) unsafe.Pointer

//go:linkname copyValue reflect.typedmemmove
//go:noescape
func copyValue(typ, to, from unsafe.Pointer)

//go:linkname mapLength reflect.maplen
//go:noescape
func mapLength(m unsafe.Pointer) int

// mapValue returns the address of a key's value, or nil.
//
//go:linkname mapValue reflect.mapaccess
func mapValue(typ, m, key unsafe.Pointer) unsafe.Pointer

//go:linkname mapAssign reflect.mapassign0
func mapAssign(typ, m, key, value unsafe.Pointer)

// A mapCursor is at one entry. It has the layout that the runtime expects.
type mapCursor struct {
	key, value unsafe.Pointer // key is nil past the last
	_          [6]unsafe.Pointer
	_          [4]uintptr
}

//go:linkname mapFirst reflect.mapiterinit
func mapFirst(typ, m unsafe.Pointer, c *mapCursor)

//go:linkname mapNext reflect.mapiternext
//go:noescape
func mapNext(c *mapCursor)

// descriptor returns the type as the runtime takes it.
func (p *plan) descriptor() unsafe.Pointer {
	_, word := wordsOf(p.typ)
	return word
}

func (p *plan) clearMap(m unsafe.Pointer) {
	words := [2]unsafe.Pointer{p.descriptor(), m}
	reflect.ValueOf(*(*any)(unsafe.Pointer(&words))).Clear()
}

// isDirect reports whether an interface holds a value of a type itself. The second word of a reflect.Value is that of the interface.
func isDirect(t reflect.Type) bool {
	zero := reflect.Zero(t)
	return (*[2]unsafe.Pointer)(unsafe.Pointer(&zero))[1] == nil
}

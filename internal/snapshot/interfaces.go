package snapshot

import (
	"reflect"
	"unsafe"
)

// interfaceAt returns what the interface variable at an address holds.
func (p *plan) interfaceAt(at unsafe.Pointer) any {
	if p.typ.NumMethod() == 0 {
		return *(*any)(at)
	}
	return *(*interface{ anyMethod() })(at) // all interfaces with methods are laid out alike
}

// wordsOf returns the two words of an interface.
func wordsOf(value any) (typ, word unsafe.Pointer) {
	words := (*[2]unsafe.Pointer)(unsafe.Pointer(&value))
	return words[0], words[1]
}

// A typeCache finds the plans of values in interfaces without taking a lock.
type typeCache struct {
	plans map[uintptr]*plan // by the address of the type, which its plan keeps alive
	word  unsafe.Pointer
}

// open returns the plan of an interface's value, or nil if it has none. The word is the value if the plan is direct, or else its address.
func (c *typeCache) open(value any) (_ *plan, word unsafe.Pointer) {
	typ, word := wordsOf(value)
	p := c.plans[uintptr(typ)]
	if p == nil && typ != nil {
		if c.plans == nil {
			c.plans = map[uintptr]*plan{}
		}
		p = planOf(reflect.TypeOf(value))
		c.plans[uintptr(typ)] = p
	}
	return p, word
}

// cell gives a direct value an address, until the next call.
func (c *typeCache) cell(word unsafe.Pointer) unsafe.Pointer {
	c.word = word
	return unsafe.Pointer(&c.word)
}

package snapshot

import "unsafe"

// A table maps an address and a tag to a number. A walk spends most of its time here, and in wasm Go's own map is several times slower.
// Objects on Go's heap never move, so an address names one for as long as it is alive.
type table struct {
	entries []entry // a power of two of them, at most half used
	used    int
}

type entry struct{ address, tag, value uintptr }

// spread is 2⁶⁴ over the golden ratio. Multiplying by it mixes a number's low bits into its high ones.
const spread = 0x9e3779b97f4a7c15

func (t *table) reset() {
	clear(t.entries)
	t.used = 0
}

// slot returns the place of a key's value, which is good until the next call, and whether the key was there already.
func (t *table) slot(address, tag uintptr) (value *uintptr, seen bool) {
	if 2*t.used >= len(t.entries) {
		t.grow()
	}
	e := t.find(address, tag)
	if seen = e.address != 0; !seen {
		e.address, e.tag = address, tag
		t.used++
	}
	return &e.value, seen
}

// find returns a key's entry, or else the empty one where it belongs.
func (t *table) find(address, tag uintptr) *entry {
	for i := int(uint64(address+tag) * spread >> 33); ; i++ {
		if e := &t.entries[i&(len(t.entries)-1)]; e.address == 0 || e.address == address && e.tag == tag {
			return e
		}
	}
}

func (t *table) grow() {
	old := t.entries
	t.entries = make([]entry, max(64, 2*len(old)))
	for _, e := range old {
		if e.address != 0 {
			*t.find(e.address, e.tag) = e
		}
	}
}

func (t *table) bytes() int { return len(t.entries) * int(unsafe.Sizeof(entry{})) }

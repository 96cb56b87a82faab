package canvas

import "unsafe"

// The bounds of a table: several screens full of text.
const (
	maxStrings     = 2048
	maxStringBytes = 64 << 10
)

// A table is a bounded map with string keys. It copies its keys into one buffer,
// so a caller's string can stay on the stack and a new key allocates nothing.
// When full it starts again, and the strings that are still in use are sent once more.
type table[V any] struct {
	values map[string]V
	keys   []byte
}

// makeRoom empties the table if key would not fit.
func (t *table[V]) makeRoom(key string) {
	if t.values == nil {
		t.values = map[string]V{}
	}
	if len(t.values) == maxStrings || len(t.keys)+len(key) > maxStringBytes {
		t.clear()
	}
}

// put must come after makeRoom. A key longer than the whole buffer is not kept.
func (t *table[V]) put(key string, value V) {
	if len(key) <= maxStringBytes {
		t.keys = append(t.keys, key...) // if that moves them, the map keeps the old buffer
		t.values[view(t.keys[len(t.keys)-len(key):])] = value
	}
}

func (t *table[V]) clear() {
	clear(t.values)
	t.keys = t.keys[:0]
}

// view returns b as a string, with no copy. It is good until b changes.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

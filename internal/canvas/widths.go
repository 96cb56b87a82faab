package canvas

import "unsafe"

// The bounds of a widthTable: several screens full of text.
const (
	maxStrings     = 2048
	maxStringBytes = 64 << 10
)

// A widthTable is a bounded map, which starts again when it is full. It copies its keys into one buffer,
// so a caller's string can stay on the stack and a new key allocates nothing.
type widthTable struct {
	values map[string]float64
	keys   []byte
}

// put does not keep a key that is longer than the whole buffer.
func (t *widthTable) put(key string, width float64) {
	if len(key) > maxStringBytes {
		return
	}
	if t.values == nil {
		t.values = map[string]float64{}
	}
	if len(t.values) == maxStrings || len(t.keys)+len(key) > maxStringBytes {
		t.clear()
	}
	t.keys = append(t.keys, key...) // if that moves them, the map keeps the old buffer
	t.values[view(t.keys[len(t.keys)-len(key):])] = width
}

func (t *widthTable) clear() {
	clear(t.values)
	t.keys = t.keys[:0]
}

// view returns b as a string, with no copy. It is good until b changes.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

package snapshot

import (
	"bytes"
	"unsafe"
)

// A savedMap is a map and a copy of its entries.
type savedMap struct {
	plan         *plan
	live         unsafe.Pointer
	keys, values region
}

func (s *Snapshot) saveMap(p *plan, at unsafe.Pointer) {
	if _, seen := s.seen.slot(uintptr(*pointerAt(at, 0)), p.id); seen {
		return
	}
	m := copyMap(p, at)
	s.maps = append(s.maps, m)
	s.regions = append(s.regions, m.keys, m.values)
}

// copyMap takes the address of a variable that holds a map.
func copyMap(p *plan, at unsafe.Pointer) savedMap {
	live := *pointerAt(at, 0)
	count := mapLength(live)
	m := savedMap{plan: p, live: live, keys: newRegion(p.key, count), values: newRegion(p.elem, count)}
	var entry mapCursor
	mapFirst(p.descriptor(), live, &entry)
	for i := range count {
		copyValue(p.key.descriptor(), m.keys.item(i), entry.key)
		copyValue(p.elem.descriptor(), m.values.item(i), entry.value)
		mapNext(&entry)
	}
	return m
}

func newRegion(p *plan, count int) region {
	r := region{plan: p, count: count, immutable: true}
	if count > 0 {
		r.at = newArray(p.descriptor(), count)
	}
	return r
}

func (m *savedMap) restore() {
	if mayBeShared && m.unchanged() {
		return
	}
	m.plan.clearMap(m.live)
	for i := range m.keys.count {
		mapAssign(m.plan.descriptor(), m.live, m.keys.item(i), m.values.item(i))
	}
}

func (m *savedMap) unchanged() bool {
	if mapLength(m.live) != m.keys.count {
		return false
	}
	size := int(m.values.plan.size)
	for i := range m.keys.count {
		value := mapValue(m.plan.descriptor(), m.live, m.keys.item(i))
		if value == nil || !bytes.Equal(bytesAt(value, size), bytesAt(m.values.item(i), size)) {
			return false
		}
	}
	return true
}

package snapshot

import (
	"bytes"
	"reflect"
	"unsafe"
)

// A savedMap is a map and a copy of its entries.
type savedMap struct {
	live         reflect.Value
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
	live := reflect.ValueOf(reflect.NewAt(p.typ, at).Elem().Interface()) // the map, whatever the variable holds later
	m := savedMap{live: live, keys: newRegion(p.key, live.Len()), values: newRegion(p.elem, live.Len())}
	for i, entry := 0, live.MapRange(); entry.Next(); i++ {
		m.keys.value(i).SetIterKey(entry)
		m.values.value(i).SetIterValue(entry)
	}
	return m
}

func newRegion(p *plan, count int) region {
	r := region{plan: p, count: count, immutable: true}
	if count > 0 {
		r.at = reflect.MakeSlice(reflect.SliceOf(p.typ), count, count).UnsafePointer()
	}
	return r
}

func (r *region) value(i int) reflect.Value { return reflect.NewAt(r.plan.typ, r.item(i)).Elem() }

func (m *savedMap) restore() {
	if mayBeShared && m.unchanged() {
		return
	}
	m.live.Clear()
	for i := range m.keys.count {
		m.live.SetMapIndex(m.keys.value(i), m.values.value(i))
	}
}

func (m *savedMap) unchanged() bool {
	if m.live.Len() != m.keys.count {
		return false
	}
	now := newRegion(m.values.plan, m.values.count)
	for i := range m.keys.count {
		value := m.live.MapIndex(m.keys.value(i))
		if !value.IsValid() {
			return false
		}
		now.value(i).Set(value)
	}
	return bytes.Equal(bytesAt(now.at, now.size()), bytesAt(m.values.at, now.size()))
}

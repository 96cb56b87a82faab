// Package snapshot saves, restores, compares and lists all that can be reached from one pointer, with no code from its owner.
//
//	var s snapshot.Snapshot
//	s.Take(world)
//	world.Update()
//	s.Restore()
//
// Restoring writes each object back to its own address. So pointers, handles and closures over the world stay valid.
//
// A closure's own variables, package variables, channels, a sync.Map's entries and goroutines are out of reach.
// A field tagged `frameloop:"-"` is not saved, compared or listed. A handle is saved, but not followed or compared: see handles.go.
// Nothing else may use the world during a call.
package snapshot

import (
	"bytes"
	"math/bits"
	"runtime"
	"slices"
	"unsafe"
)

// A Snapshot is a world as it was. The zero value is empty. It can be restored many times, and keeps
// the world's objects from being collected. Taking it again uses the same memory.
type Snapshot struct {
	regions []region
	data    []byte           // of each region that is not immutable, in order
	kept    []unsafe.Pointer // the pointers in data that lead to no region, where the collector sees them
	maps    []savedMap
	repairs []region

	seen    table // by the address of an array's last element: the lowest address of it that is in regions
	objects table // by a stretch of addresses: a bit for each that a pointer has led to. It is small enough to stay in the cache
	types   typeCache
}

// A region is some values of one type, side by side.
type region struct {
	plan  *plan
	at    unsafe.Pointer
	count int
	// immutable is for a value in an interface, or a copy of a map's entries. It is searched for pointers, and not saved.
	immutable bool
}

func (r *region) size() int                 { return r.count * int(r.plan.size) }
func (r *region) item(i int) unsafe.Pointer { return unsafe.Add(r.at, i*int(r.plan.size)) }

func bytesAt(at unsafe.Pointer, size int) []byte { return unsafe.Slice((*byte)(at), size) }

func pointerAt(at unsafe.Pointer, offset uintptr) *unsafe.Pointer {
	return (*unsafe.Pointer)(unsafe.Add(at, offset))
}

type sliceHeader struct {
	at               unsafe.Pointer
	length, capacity int
}

// Take saves all that root, a pointer, can reach. It replaces what the Snapshot held.
func (s *Snapshot) Take(root any) {
	clear(s.regions)
	clear(s.kept)
	clear(s.repairs)
	s.regions, s.data, s.kept, s.maps, s.repairs = s.regions[:0], s.data[:0], s.kept[:0], s.maps[:0], s.repairs[:0]
	s.seen.reset()
	s.objects.reset()

	s.followInterface(root)
	for i := 0; i < len(s.regions); i++ { // which grows
		r := s.regions[i]
		if !r.immutable {
			s.save(&r)
		}
		if r.count > 0 {
			s.followLinks(&r)
		}
	}
	clear(s.maps[len(s.maps):cap(s.maps)])
}

// padded keeps each region's bytes aligned, so that its pointers can be read from there.
func padded(size int) int { return (size + wordSize - 1) &^ (wordSize - 1) }

func (s *Snapshot) save(r *region) {
	start, size := len(s.data), r.size()
	s.data = slices.Grow(s.data, padded(size))[:start+padded(size)]
	copy(s.data[start:], bytesAt(r.at, size))
	for i := range r.plan.unfollowed {
		l := &r.plan.unfollowed[i]
		for j := range l.series(r.count) {
			s.keep(r.at, l.across(j, r.count, r.plan.size))
		}
	}
}

func (s *Snapshot) keep(value unsafe.Pointer, l link) {
	for offset, end, step := l.offset, l.end(), l.step(); offset < end; offset += step {
		if pointer := *pointerAt(value, offset); pointer != nil {
			s.kept = append(s.kept, pointer)
		}
	}
}

func (s *Snapshot) followLinks(r *region) {
	for i := range r.plan.links {
		l := &r.plan.links[i]
		if r.count == 1 && l.more == 0 {
			s.follow(l.plan, unsafe.Add(r.at, l.offset))
			continue
		}
		for j := range l.series(r.count) {
			s.followSeries(r.at, l.across(j, r.count, r.plan.size))
		}
	}
}

func (s *Snapshot) followSeries(value unsafe.Pointer, l link) {
	var recent recentTargets
	for offset, end, step := l.offset, l.end(), l.step(); offset < end; offset += step {
		if l.plan.kind == pointerKind {
			if offset = skipRecent(&recent, value, offset, end, step); offset >= end {
				return
			}
			target := uintptr(*pointerAt(value, offset))
			*recent.slot(target) = target
		}
		s.follow(l.plan, unsafe.Add(value, offset))
	}
}

// follow takes the address of a reference.
func (s *Snapshot) follow(p *plan, at unsafe.Pointer) {
	if p.repair != nil {
		s.repairs = append(s.repairs, region{plan: p, at: at})
		return
	}
	target := *pointerAt(at, 0)
	if target == nil {
		return
	}
	switch p.kind {
	case pointerKind:
		s.addObject(p.elem, target)
	case sliceKind:
		// To its capacity, as a later reslice can see that far.
		s.add(region{plan: p.elem, at: target, count: (*sliceHeader)(at).capacity})
	case mapKind:
		s.saveMap(p, at)
	case interfaceKind:
		s.followInterface(p.interfaceAt(at))
	}
}

func (s *Snapshot) followInterface(value any) {
	switch p, word := s.types.open(value); {
	case p == nil || len(p.links) == 0 || word == nil:
	case !p.direct:
		s.add(region{plan: p, at: word, count: 1, immutable: true})
	case p.kind == pointerKind:
		s.addObject(p.elem, word)
	default:
		s.followLinks(&region{plan: p, at: s.types.cell(word), count: 1})
	}
}

func (s *Snapshot) addObject(p *plan, at unsafe.Pointer) {
	place := uintptr(at) >> p.alignBits
	marks, _ := s.objects.slot(place/bits.UintSize+1, p.id)
	if mark := uintptr(1) << (place % bits.UintSize); *marks&mark == 0 {
		*marks |= mark
		s.regions = append(s.regions, region{plan: p, at: at, count: 1})
	}
}

// add adds the part of a region that has not been seen. Slices of one array end together, so each element is saved once.
func (s *Snapshot) add(r region) {
	if r.size() == 0 {
		s.kept = append(s.kept, r.at)
		return
	}
	start := uintptr(r.at)
	lowest, seen := s.seen.slot(uintptr(r.item(r.count-1)), r.plan.id)
	if seen {
		if start >= *lowest {
			return
		}
		r.count = int((*lowest - start) / r.plan.size)
	}
	*lowest = start
	s.regions = append(s.regions, r)
}

// mayBeShared is whether memory can be read-only, or be read by another thread, as a table that parallel tests point to is.
// Restore then writes only what has changed.
const mayBeShared = runtime.GOARCH != "wasm"

// Restore puts the world back as it was.
func (s *Snapshot) Restore() {
	data := s.data
	for i := range s.regions {
		r := &s.regions[i]
		if r.immutable {
			continue
		}
		size := r.size()
		if !mayBeShared || !bytes.Equal(bytesAt(r.at, size), data[:size]) {
			r.restorePointers(unsafe.Pointer(unsafe.SliceData(data)))
			r.restoreBytes(data[:size])
		}
		data = data[padded(size):]
	}
	for i := range s.maps {
		s.maps[i].restore()
	}
	for _, r := range s.repairs {
		r.plan.repair(r.at)
	}
}

// restorePointers writes each pointer as a pointer, so that the collector hears of it. restoreBytes then changes none.
func (r *region) restorePointers(data unsafe.Pointer) {
	for i := range r.plan.pointers {
		l := &r.plan.pointers[i]
		if r.count == 1 && l.more == 0 {
			*pointerAt(r.at, l.offset) = *pointerAt(data, l.offset)
			continue
		}
		for j := range l.series(r.count) {
			series := l.across(j, r.count, r.plan.size)
			end, step := series.end(), series.step()
			for at := skipEqual(r.at, data, series.offset, end, step); at < end; at = skipEqual(r.at, data, at+step, end, step) {
				*pointerAt(r.at, at) = *pointerAt(data, at)
			}
		}
	}
}

func (r *region) restoreBytes(data []byte) {
	live := bytesAt(r.at, len(data))
	if len(r.plan.skipped) == 0 {
		copy(live, data)
		return
	}
	var from uintptr
	for item := uintptr(0); item < uintptr(len(data)); item += r.plan.size {
		for _, skipped := range r.plan.skipped {
			to := item + skipped.offset
			copy(live[from:to], data[from:to])
			from = to + skipped.size
		}
	}
	copy(live[from:], data[from:])
}

// HasChannel reports whether the world holds a channel. Restored, it might wait for ever for a value that has been taken.
func (s *Snapshot) HasChannel() bool {
	return slices.ContainsFunc(s.regions, func(r region) bool { return r.plan.hasChannel })
}

// Parts returns how many objects and entries of maps the Snapshot holds.
func (s *Snapshot) Parts() int {
	parts := len(s.regions)
	for _, m := range s.maps {
		parts += m.keys.count
	}
	return parts
}

// Bytes returns about how much memory the Snapshot holds, apart from objects that the world has since dropped.
func (s *Snapshot) Bytes() int {
	size := cap(s.data) + cap(s.kept)*wordSize + cap(s.regions)*int(unsafe.Sizeof(region{})) + s.seen.bytes() + s.objects.bytes()
	for _, m := range s.maps {
		size += m.keys.size() + m.values.size()
	}
	return size
}

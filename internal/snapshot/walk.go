package snapshot

import (
	"encoding/binary"
	"math"
	"slices"
	"sync/atomic"
	"unsafe"
)

// Checksum sums all that root can reach. It depends on the values and on which pointers are equal. It does not
// depend on addresses, capacities, a map's order or the bits of a NaN, so a browser and a 64-bit server agree on it.
// Of a function it counts only whether it is nil. It is no defence against forgery.
func Checksum(root any) uint64 {
	sum, _ := Inspect(root)
	return sum
}

// Inspect returns the [Checksum], and whether a NaN went into it.
func Inspect(root any) (sum uint64, hasNaN bool) { return walk(root, nil, nil) }

// A walker visits a world in an order that depends only on its values: breadth first, and maps last.
// It sums what it meets. Where it is given a node it lists that too, so a checksum and a listing always agree.
type walker struct {
	sum    uint64
	hasNaN bool

	seen        table   // the index in nodes of each object
	nodes       []*Node // nil ones, unless it lists
	queue, maps []visit
	types       typeCache
	names       entryNamer // nil unless it lists

	// A probe sums an entry of a map, to find its place in the order. It follows only hops more pointers, and marks nothing as seen.
	probing bool
	hops    int
}

// A visit is an object, the elements of a slice or a map, which the walk has yet to look into.
type visit struct {
	region
	of   kind
	node *Node
}

// probeHops is how many pointers deep two entries of a map are told apart, if their keys are pointers.
// Entries that are alike that far are compared no further.
const probeHops = 3

// spareWalker has the memory of the last walk. A sync.Pool would add to the download of an online game.
var spareWalker atomic.Pointer[walker]

func walk(root any, n *Node, names entryNamer) (sum uint64, hasNaN bool) {
	w := spareWalker.Swap(nil)
	if w == nil {
		w = new(walker)
		w.seen.grow()
	}
	w.names = names
	w.dynamic(root, n)
	for next, nextMap := 0, 0; next < len(w.queue) || nextMap < len(w.maps); {
		if next < len(w.queue) {
			w.enter(w.queue[next])
			next++
		} else {
			w.enter(w.maps[nextMap])
			nextMap++
		}
	}
	sum, hasNaN = w.sum, w.hasNaN

	clear(w.nodes)
	clear(w.queue)
	clear(w.maps)
	w.seen.reset()
	*w = walker{seen: w.seen, nodes: w.nodes[:0], queue: w.queue[:0], maps: w.maps[:0], types: typeCache{plans: w.types.plans}}
	spareWalker.Store(w)
	return sum, hasNaN
}

func mix(sum, n uint64) uint64 {
	sum = (sum + n + 1) * spread
	return sum ^ sum>>29
}

func mixBytes(sum uint64, b []byte) uint64 {
	for ; len(b) >= 8; b = b[8:] {
		sum = mix(sum, binary.LittleEndian.Uint64(b))
	}
	for _, rest := range b {
		sum = mix(sum, uint64(rest))
	}
	return sum
}

// A mark says what a reference is, ahead of the values that it leads to.
const (
	nilMark = iota
	newMark
	seenMark // plus the object's number
)

func (w *walker) add(n int) { w.sum = mix(w.sum, uint64(n)) }

func (w *walker) addText(text string) {
	w.add(len(text))
	w.sum = mixBytes(w.sum, textBytes(text))
}

func (w *walker) addNumbers(r region) {
	if r.plan.onlyIntegers() {
		w.sum = mixBytes(w.sum, bytesAt(r.at, r.size()))
		return
	}
	for i := range r.count {
		w.addSpans(r.item(i), r.plan.numbers)
	}
}

func (w *walker) addSpans(value unsafe.Pointer, spans []span) {
	sum := w.sum
	for _, s := range spans {
		switch at := unsafe.Add(value, s.offset); {
		case s.floatSize == 0 && s.size == 8:
			sum = mix(sum, binary.LittleEndian.Uint64(bytesAt(at, 8)))
		case s.floatSize == 0:
			sum = mixBytes(sum, bytesAt(at, int(s.size)))
		default:
			for offset := uintptr(0); offset < s.size; offset += s.floatSize {
				f := floatAt(unsafe.Add(at, offset), s.floatSize)
				if math.IsNaN(f) {
					f, w.hasNaN = math.NaN(), true
				}
				sum = mix(sum, math.Float64bits(f))
			}
		}
	}
	w.sum = sum
}

func floatAt(at unsafe.Pointer, size uintptr) float64 {
	if size == 4 {
		return float64(*(*float32)(at))
	}
	return *(*float64)(at)
}

func (w *walker) value(p *plan, at unsafe.Pointer, n *Node) {
	n.setType(p)
	if p.plain {
		w.addNumbers(region{plan: p, at: at, count: 1})
		n.setPlain(region{plan: p, at: at, count: 1}, false)
		return
	}
	switch p.kind {
	case stringKind:
		w.addText(*(*string)(at))
		n.setText(*(*string)(at))
	case structKind:
		if n == nil { // the same references in the same order, with fewer calls
			w.addSpans(at, p.ownNumbers)
			for _, part := range p.parts {
				w.value(part.plan, unsafe.Add(at, part.offset), nil)
			}
			return
		}
		for _, f := range p.fields {
			w.value(f.plan, unsafe.Add(at, f.offset), n.addField(f.name))
		}
	case arrayKind:
		w.elements(region{plan: p.elem, at: at, count: p.typ.Len()}, n)
	case sliceKind:
		s := (*sliceHeader)(at)
		w.add(s.length) // an empty slice is like a nil one
		if r := (region{plan: p.elem, at: s.at, count: s.length}); p.elem.plain || s.length == 0 {
			w.elements(r, n)
		} else {
			w.follow(visit{r, sliceKind, n})
		}
	case interfaceKind:
		w.dynamic(p.interfaceAt(at), n)
	default:
		w.reference(p, *pointerAt(at, 0), n)
	}
}

// reference takes a function, a pointer or a map.
func (w *walker) reference(p *plan, target unsafe.Pointer, n *Node) {
	switch {
	case target == nil:
		w.add(nilMark)
		n.setWord("nil")
	case p.kind == funcKind:
		w.add(newMark)
		n.setWord("func")
	case p.kind == mapKind:
		w.follow(visit{region{plan: p, at: target}, mapKind, n})
	default:
		w.follow(visit{region{plan: p.elem, at: target, count: 1}, pointerKind, n})
	}
}

func (w *walker) dynamic(value any, n *Node) {
	p, word := w.types.open(value)
	if p == nil {
		w.add(nilMark)
		n.setWord("nil")
		return
	}
	n.setDynamicType(p)
	w.addText(p.typ.String())
	if p.direct {
		word = w.types.cell(word)
	}
	w.value(p, word, n)
}

func (w *walker) elements(r region, n *Node) {
	n.setLength(r.count)
	if r.plan.plain {
		w.addNumbers(r)
		n.setPlain(r, true)
		return
	}
	for i := range r.count {
		w.value(r.plan, r.item(i), n.addElement(i))
	}
}

// follow notes a reference, and looks into its target later if that is new.
func (w *walker) follow(v visit) {
	if v.plan.size == 0 { // such objects may or may not share an address
		w.add(newMark)
		return
	}
	address, tag := uintptr(v.at), v.plan.id+uintptr(uint64(v.count)*spread)
	if e := w.seen.find(address, tag); e.address != 0 {
		w.add(seenMark + int(e.value))
		v.node.setSame(w.nodes[e.value])
		return
	}
	w.add(newMark)
	if w.probing {
		if w.hops > 0 {
			w.hops--
			w.enter(v)
			w.hops++
		}
		return
	}
	number, _ := w.seen.slot(address, tag)
	*number, w.nodes = uintptr(len(w.nodes)), append(w.nodes, v.node)
	if v.of == mapKind {
		w.maps = append(w.maps, v)
	} else {
		w.queue = append(w.queue, v)
	}
}

func (w *walker) enter(v visit) {
	switch v.of {
	case mapKind:
		w.entries(copyMap(v.plan, w.types.cell(v.at)), v.node)
	case sliceKind:
		w.elements(v.region, v.node)
	default:
		w.value(v.plan, v.at, v.node)
	}
}

// entries visits a map in the order of its entries' probes.
func (w *walker) entries(m savedMap, n *Node) {
	ranks, byKey := make([]int64, m.keys.count), m.keys.plan.printable()
	sum := w.sum
	for i := range ranks {
		w.sum = 0
		w.probe(func() {
			w.value(m.keys.plan, m.keys.item(i), nil)
			if !byKey {
				w.value(m.values.plan, m.values.item(i), nil)
			}
		})
		ranks[i] = int64(w.sum ^ 1<<63) // in the same order
	}
	w.sum = sum
	order := sortWithIndexes(ranks)

	w.add(len(order))
	n.setLength(len(order))
	// Entries that are alike come in any order. So they must not number the objects that they reach,
	// and they go first, as they may no longer be alike once another entry has numbered one of those.
	for _, takesAlike := range [...]bool{true, false} {
		for place, index := range order {
			visit := func() {
				var key, value *Node
				if n != nil {
					key, value = w.names.addEntry(n, m.keys.plan, m.keys.item(index), place)
				}
				w.value(m.keys.plan, m.keys.item(index), key)
				w.value(m.values.plan, m.values.item(index), value)
			}
			switch alike := place > 0 && ranks[place-1] == ranks[place] || place+1 < len(order) && ranks[place+1] == ranks[place]; {
			case alike != takesAlike:
			case alike:
				w.probe(visit)
			default:
				visit()
			}
		}
	}
	if n != nil {
		w.names.sortEntries(n)
	}
}

// sortWithIndexes sorts ranks, and returns where each was. Every game can sort []int64 already, and slices.SortFunc would add 7 KB.
func sortWithIndexes(ranks []int64) (indexes []int) {
	unsorted := slices.Clone(ranks)
	slices.Sort(ranks)
	indexes, alike := make([]int, len(ranks)), make([]int, len(ranks))
	for i, rank := range unsorted {
		first, _ := slices.BinarySearch(ranks, rank)
		indexes[first+alike[first]] = i
		alike[first]++
	}
	return indexes
}

func (w *walker) probe(visit func()) {
	if w.probing {
		visit()
		return
	}
	w.probing, w.hops = true, probeHops
	visit()
	w.probing = false
}

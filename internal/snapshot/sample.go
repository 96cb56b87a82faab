package snapshot

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// A Reading is one value in a sample of a world.
type Reading struct {
	Field uint64 // stands for its path
	Value float64
	Scale Scale
	// Weight is 1 for a field of the root. It is less behind a pointer, and far less for a late element of a collection.
	Weight float64
	// Twin is whether the reading before is of the same type and lies beside it, as an x lies beside a y.
	Twin bool
}

// A Scale says what a Reading's Value means.
type Scale uint8

// The scales.
const (
	Label    Scale = iota // it stands for a string, a type or a whole grid, and has no order
	Whole                 // an integer, a boolean or a length
	Fraction              // a float
)

// The limits of a sample, which make its cost the same in a world of any size.
const (
	maxReadings   = 300
	maxElements   = 16
	fewElements   = 4
	maxEntries    = 128 // of a map that is looked into
	maxLabelBytes = 4096
	leastWeight   = 1.0 / 50
	pointerWeight = 0.85
)

// A Sampler reads a few hundred values that say where a world stands. The zero value is ready.
type Sampler struct {
	readings []Reading
	queue    []place // lightest first
	seen     table
	types    typeCache
}

type place struct {
	plan   *plan
	at     unsafe.Pointer
	field  uint64
	weight float64
}

// Sample returns the values that are nearest to root, in an order that depends only on the world. They are good until the next call.
func (s *Sampler) Sample(root any) []Reading {
	s.readings, s.queue = s.readings[:0], s.queue[:0]
	s.seen.reset()
	s.readDynamic(root, place{weight: 1 / pointerWeight})
	for len(s.queue) > 0 && len(s.readings) < maxReadings {
		next := s.queue[len(s.queue)-1]
		s.queue = s.queue[:len(s.queue)-1]
		s.read(next)
	}
	return s.readings
}

// readLater has the heaviest places read first.
func (s *Sampler) readLater(v place) {
	if v.weight >= leastWeight {
		i, _ := slices.BinarySearchFunc(s.queue, v, func(a, b place) int { return cmp.Compare(a.weight, b.weight) })
		s.queue = slices.Insert(s.queue, i, v)
	}
}

func (v place) part(p *plan, at unsafe.Pointer, name uint64, weight float64) place {
	return place{p, at, mix(v.field, name), v.weight * weight}
}

func (s *Sampler) add(v place, scale Scale, value float64) {
	s.readings = append(s.readings, Reading{Field: v.field, Value: value, Scale: scale, Weight: v.weight})
}

func (s *Sampler) addLabel(v place, data []byte) {
	const exactBits = 52
	s.add(v, Label, float64(mixBytes(0, data[:min(len(data), maxLabelBytes)])>>(64-exactBits)))
}

func textBytes(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }

func (s *Sampler) read(v place) {
	if len(s.readings) >= maxReadings {
		return
	}
	switch p := v.plan; p.kind {
	case integerKind:
		s.add(v, Whole, p.number(v.at))
	case floatKind:
		s.add(v, Fraction, floatAt(v.at, p.size))
	case stringKind:
		s.addLabel(v, textBytes(*(*string)(v.at)))
		s.add(v.part(p, nil, 0, 1), Whole, float64(len(*(*string)(v.at))))
	case structKind:
		fields := sampledFields(p)
		for i, f := range fields {
			s.readBeside(v.part(f.plan, unsafe.Add(v.at, f.offset), uint64(i), 1), i > 0 && f.plan == fields[i-1].plan)
		}
	case arrayKind:
		s.readElements(v, region{plan: p.elem, at: v.at, count: p.typ.Len()})
	case sliceKind:
		slice := (*sliceHeader)(v.at)
		s.add(v, Whole, float64(slice.length))
		s.readElements(v, region{plan: p.elem, at: slice.at, count: slice.length})
	case mapKind:
		s.readEntries(v)
	case interfaceKind:
		s.readDynamic(p.interfaceAt(v.at), v)
	case pointerKind, funcKind:
		s.readReference(v)
	case opaqueKind:
	}
}

// sampledFields leaves out what changes by itself: random numbers, timers, and all of a Smooth but its value.
func sampledFields(p *plan) []field {
	switch path := p.typ.PkgPath(); {
	case strings.HasPrefix(path, "math/rand"), path == module+"internal/world/timers":
		return nil
	case path+"/" == module && p.typ.Name() == "Smooth":
		return p.fields[:1]
	}
	return p.fields
}

func (s *Sampler) readBeside(v place, likeTheLast bool) {
	before := len(s.readings)
	if s.read(v); likeTheLast && before > 0 && len(s.readings) == before+1 && v.plan.plain {
		s.readings[before].Twin = true
	}
}

func (s *Sampler) readReference(v place) {
	target := *pointerAt(v.at, 0)
	if target == nil {
		s.add(v, Label, 0)
		return
	}
	if s.add(v, Label, 1); v.plan.kind == funcKind {
		return
	}
	if _, seen := s.seen.slot(uintptr(target), v.plan.id); !seen {
		s.readLater(v.part(v.plan.elem, target, 0, pointerWeight))
	}
}

func (s *Sampler) readDynamic(value any, v place) {
	p, word := s.types.open(value)
	if p == nil {
		s.add(v, Label, 0)
		return
	}
	if p.direct {
		word = s.types.cell(word)
	}
	name := textBytes(p.typ.String())
	s.addLabel(v, name)
	s.read(v.part(p, word, mixBytes(0, name), 1))
}

// elementWeight favours a few elements, such as the players, and the first of many.
func elementWeight(i, count int) float64 {
	if count <= fewElements {
		return 0.5
	}
	return 0.25 / float64(i+1)
}

func (s *Sampler) readElements(v place, r region) {
	if r.plan.onlyIntegers() && r.count > 0 {
		s.addLabel(v.part(r.plan, nil, maxElements, 1), bytesAt(r.at, r.size()))
	}
	for i := range min(r.count, maxElements) {
		if v.plan.kind == arrayKind && r.count <= fewElements { // it is like a struct
			s.readBeside(v.part(r.plan, r.item(i), uint64(i), 1), i > 0)
		} else {
			s.readLater(v.part(r.plan, r.item(i), uint64(i), elementWeight(i, r.count)))
		}
	}
}

func (s *Sampler) readEntries(v place) {
	length := reflect.NewAt(v.plan.typ, v.at).Elem().Len()
	if s.add(v, Whole, float64(length)); length == 0 || length > maxEntries || !v.plan.key.printable() {
		return
	}
	m := copyMap(v.plan, v.at)
	names, order := make([]string, length), make([]int, length)
	for i := range names {
		names[i], order[i] = m.keys.plan.print(m.keys.item(i)), i
	}
	slices.SortFunc(order, func(a, b int) int { return compareKeys(names[a], names[b]) })
	for place, i := range order[:min(length, maxElements)] {
		s.readLater(v.part(m.values.plan, m.values.item(i), mixBytes(0, textBytes(names[i])), elementWeight(place, length)))
	}
}

package snapshot

import (
	"math/bits"
	"reflect"
	"strings"
	"sync"
	"unsafe"
)

const wordSize = int(unsafe.Sizeof(uintptr(0)))

// A kind is how a type is walked.
type kind uint8

const (
	opaqueKind kind = iota // not compared
	integerKind
	floatKind
	stringKind
	funcKind
	structKind
	arrayKind
	pointerKind
	sliceKind
	mapKind
	interfaceKind
)

// A plan is what has been worked out about one type. Its offsets count from the start of a value.
type plan struct {
	id        uintptr
	typ       reflect.Type
	kind      kind
	size      uintptr
	alignBits uint8 // how many low bits of its address are 0

	elem, key *plan
	fields    []field // those that are compared
	direct    bool    // an interface holds such a value itself, and not a pointer to it

	// These go through all the structs and arrays inside the value.
	pointers   []link // each word that the collector must see
	unfollowed []link // those of them that are no link to a region
	links      []link // what Take follows
	skipped    []span // what Restore leaves alone, in order
	numbers    []span // what is compared, if the value is plain

	// A struct is summed as these numbers, and then these parts. They go through the structs inside it, and small arrays.
	ownNumbers []span
	parts      []link

	plain      bool                 // all that is compared is numbers
	hasChannel bool                 // in the value itself
	repair     func(unsafe.Pointer) // for after Restore, or nil
}

type field struct {
	name   string
	offset uintptr
	plan   *plan
}

type span struct {
	offset, size uintptr
	floatSize    uintptr // of each float in it, or 0 for other bytes
}

var plans = struct {
	sync.Mutex
	byType     map[reflect.Type]*plan
	unfinished []*plan // those without their elem and key, which wait so that a type can refer to itself
}{byType: map[reflect.Type]*plan{}}

func planOf(t reflect.Type) *plan {
	plans.Lock()
	defer plans.Unlock()
	p := lockedPlan(t)
	for len(plans.unfinished) > 0 {
		next := plans.unfinished[0]
		plans.unfinished = plans.unfinished[1:]
		next.elem = lockedPlan(next.typ.Elem())
		if next.typ.Kind() == reflect.Map {
			next.key = lockedPlan(next.typ.Key())
		}
	}
	return p
}

func lockedPlan(t reflect.Type) *plan {
	if p := plans.byType[t]; p != nil {
		return p
	}
	p := &plan{id: uintptr(len(plans.byType)), typ: t, size: t.Size(), alignBits: uint8(bits.TrailingZeros(uint(t.Align())))}
	plans.byType[t] = p
	p.describe()
	if p.kind != structKind && p.kind != arrayKind && p.kind != pointerKind && p.kind != sliceKind {
		p.unfollowed = p.pointers
	}
	if t.Kind() != reflect.Interface && p.size == uintptr(wordSize) {
		p.direct = isDirect(t)
	}
	switch {
	case t.Kind() == reflect.Interface || !isHandle(t):
	case t.Kind() == reflect.Slice: // a path's points are saved. Draw often builds one, so they are not compared
		p = p.uncompared()
		plans.byType[t] = p
	default:
		p.kind, p.plain, p.links, p.numbers, p.unfollowed = opaqueKind, true, nil, nil, p.pointers
		p.hasChannel = false
	}
	return p
}

// uncompared returns a plan by which a value is saved as by this one, and is not compared.
func (p *plan) uncompared() *plan {
	outer := *p
	outer.kind, outer.plain = opaqueKind, true
	return &outer
}

func (p *plan) describe() {
	switch p.typ.Kind() {
	case reflect.Float32, reflect.Float64:
		p.kind, p.plain, p.numbers = floatKind, true, []span{{size: p.size, floatSize: p.size}}
	case reflect.Complex64, reflect.Complex128:
		part := reflect.TypeFor[float64]()
		if p.typ.Kind() == reflect.Complex64 {
			part = reflect.TypeFor[float32]()
		}
		p.kind, p.plain = structKind, true
		p.addField("real", 0, part)
		p.addField("imag", p.size/2, part)
	case reflect.String:
		p.kind, p.pointers = stringKind, []link{{}}
	case reflect.Func:
		p.kind, p.pointers = funcKind, []link{{}}
	case reflect.Chan, reflect.UnsafePointer:
		p.plain, p.pointers, p.hasChannel = true, []link{{}}, p.typ.Kind() == reflect.Chan
	case reflect.Pointer:
		p.refers(pointerKind)
	case reflect.Slice:
		p.refers(sliceKind)
	case reflect.Map:
		p.refers(mapKind)
	case reflect.Interface:
		p.kind, p.pointers, p.links = interfaceKind, []link{{offset: uintptr(wordSize)}}, []link{{plan: p}}
	case reflect.Array:
		p.describeArray()
	case reflect.Struct:
		p.describeStruct()
	default:
		p.kind, p.plain, p.numbers = integerKind, true, []span{{size: p.size}}
	}
}

func (p *plan) refers(k kind) {
	p.kind, p.pointers, p.links = k, []link{{}}, []link{{plan: p}}
	plans.unfinished = append(plans.unfinished, p)
}

func (p *plan) describeArray() {
	p.kind, p.plain, p.elem = arrayKind, true, lockedPlan(p.typ.Elem())
	count, size := p.typ.Len(), p.elem.size
	p.pointers, p.unfollowed, p.links = repeat(p.elem.pointers, count, size), repeat(p.elem.unfollowed, count, size), repeat(p.elem.links, count, size)
	for offset := uintptr(0); offset < p.size; offset += size {
		p.include(offset, p.elem)
	}
}

func (p *plan) describeStruct() {
	p.kind, p.plain = structKind, true
	for f := range p.typ.Fields() {
		if f.Name == "_" || strings.Contains(" "+string(f.Tag), ` frameloop:"-"`) {
			p.skipped = appendSpan(p.skipped, span{offset: f.Offset, size: f.Type.Size()})
		} else {
			p.addField(f.Name, f.Offset, f.Type)
		}
	}
	special(p)
}

func (p *plan) addField(name string, offset uintptr, t reflect.Type) {
	part := lockedPlan(t)
	if t == reflect.TypeFor[[]uint8]() && p.typ.PkgPath() == "image" { // Draw often paints pixels for a layer
		part = part.uncompared()
	}
	p.include(offset, part)
	p.pointers, p.unfollowed = appendLinks(p.pointers, offset, part.pointers), appendLinks(p.unfollowed, offset, part.unfollowed)
	p.links = appendLinks(p.links, offset, part.links)
	if part.kind != opaqueKind {
		p.fields = append(p.fields, field{name, offset, part})
	}
	const fewSpans = 16
	numbers, parts := part.ownNumbers, part.parts
	if part.plain && len(part.numbers) <= fewSpans {
		numbers, parts = part.numbers, nil
	} else if part.kind != structKind {
		parts = []link{{plan: part}}
	}
	p.ownNumbers, p.parts = appendSpans(p.ownNumbers, offset, numbers), appendLinks(p.parts, offset, parts)
}

func (p *plan) include(offset uintptr, part *plan) {
	p.plain = p.plain && part.plain
	p.hasChannel = p.hasChannel || part.hasChannel
	p.skipped = appendSpans(p.skipped, offset, part.skipped)
	p.numbers = appendSpans(p.numbers, offset, part.numbers)
}

func appendSpans(spans []span, offset uintptr, more []span) []span {
	for _, s := range more {
		spans = appendSpan(spans, span{offset + s.offset, s.size, s.floatSize})
	}
	return spans
}

// onlyIntegers reports whether all the bytes of a value are compared, and none is a float's.
func (p *plan) onlyIntegers() bool {
	return p.plain && len(p.numbers) == 1 && p.numbers[0] == span{size: p.size}
}

// number takes a number or a boolean.
func (p *plan) number(at unsafe.Pointer) float64 {
	switch v := reflect.NewAt(p.typ, at).Elem(); {
	case v.CanFloat():
		return v.Float()
	case v.CanInt():
		return float64(v.Int())
	case v.CanUint():
		return float64(v.Uint())
	}
	return float64(*(*uint8)(at))
}

func (p *plan) skipAll() {
	*p = plan{id: p.id, typ: p.typ, size: p.size, alignBits: p.alignBits, plain: true, skipped: []span{{size: p.size}}}
}

// appendSpan joins a span to the last if they touch and are alike.
func appendSpan(spans []span, s span) []span {
	if last := len(spans) - 1; last >= 0 && spans[last].offset+spans[last].size == s.offset && spans[last].floatSize == s.floatSize {
		spans[last].size += s.size
		return spans
	}
	if s.size == 0 {
		return spans
	}
	return append(spans, s)
}

package wasmopt

import "slices"

const (
	// usualGap is the longest run of zeros that is written out to join two segments, unless that leaves too many.
	usualGap = 128
	// maxSegments is the most that browsers load.
	maxSegments = 100_000
)

// rewriteData lets edits change a Go program's initial memory, and writes that back in few segments.
//
// The linker leaves out every run of zeros, and so writes some 30,000 segments, whose
// headers compress far worse than the zeros would. Memory starts as zeros, so the program is the same.
func rewriteData(program []byte, edits ...func(memory []byte)) []byte {
	if _, counted, _ := findSection(program, dataCountSection); counted != nil {
		return program // the code may name segments by number
	}
	_, section, _ := findSection(program, dataSection)
	segments := readSegments(section)
	if segments == nil {
		return program
	}
	memory := flatten(segments)
	for _, edit := range edits {
		edit(memory)
	}
	for gap := usualGap; ; gap *= 2 {
		if segments := split(memory, gap); len(segments) <= maxSegments {
			return replaceSection(program, dataSection, writeSegments(segments))
		}
	}
}

type segment struct {
	address int
	data    []byte
}

func (s segment) end() int { return s.address + len(s.data) }

// readSegments returns a section's segments by address, or nil unless they are all plain and apart.
func readSegments(section []byte) (segments []segment) {
	r := reader{data: section}
	for range r.count() {
		mode, constant, address, last := r.number(), opcode(r.byte()), int(r.signed()), opcode(r.byte())
		segments = append(segments, segment{address, r.bytes(r.number())})
		if r.failed || address < 0 || mode != 0 || constant != opI32Const || last != opEnd {
			return nil
		}
	}
	slices.SortFunc(segments, func(a, b segment) int { return a.address - b.address })
	for i := 1; i < len(segments); i++ {
		if segments[i].address < segments[i-1].end() {
			return nil
		}
	}
	return segments
}

// flatten returns memory as the program finds it, up to its last byte that is not zero.
func flatten(segments []segment) []byte {
	memory := make([]byte, segments[len(segments)-1].end())
	for _, s := range segments {
		copy(memory[s.address:], s.data)
	}
	return memory
}

func split(memory []byte, maxGap int) (segments []segment) {
	for address, b := range memory {
		if b == 0 {
			continue
		}
		if n := len(segments); n == 0 || address-segments[n-1].end() > maxGap {
			segments = append(segments, segment{address: address})
		}
		last := &segments[len(segments)-1]
		last.data = memory[last.address : address+1]
	}
	return segments
}

func writeSegments(segments []segment) []byte {
	out := appendNumber(nil, len(segments))
	for _, s := range segments {
		out = appendSigned(append(out, 0, byte(opI32Const)), int64(s.address))
		out = appendSized(append(out, byte(opEnd)), s.data)
	}
	return out
}

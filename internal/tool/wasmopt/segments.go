package wasmopt

import (
	"errors"
	"fmt"
	"slices"
)

const (
	// usualGap is the longest run of zeros that is written out to join two segments, unless that leaves too many.
	usualGap = 128
	// maxSegments is the most that browsers load.
	maxSegments = 100_000
	// maxZeros limits the memory that the gaps between segments may take during a build.
	maxZeros = 256 << 20
)

type segment struct {
	address int
	data    []byte
}

func (s segment) end() int { return s.address + len(s.data) }

// readData returns the memory that a data section fills.
func readData(section []byte) ([]byte, error) {
	segments, err := readSegments(section)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(segments, func(a, b segment) int { return a.address - b.address })
	end := 0
	for _, s := range segments {
		if s.address < end {
			return nil, fmt.Errorf("data segments overlap at address %d", s.address)
		}
		if s.address > len(section)+maxZeros {
			return nil, fmt.Errorf("the data has over %d MiB of zeros", maxZeros>>20)
		}
		end = s.end()
	}
	memory := make([]byte, end)
	for _, s := range segments {
		copy(memory[s.address:], s.data)
	}
	return memory, nil
}

func readSegments(section []byte) (segments []segment, err error) {
	const active = 0 // the mode of a segment that is copied to memory at the start
	r := reader{data: section}
	for range r.count() {
		r.require(r.number() == active && opcode(r.byte()) == opI32Const)
		address := int(r.signed32())
		r.require(address >= 0 && opcode(r.byte()) == opEnd)
		segments = append(segments, segment{address, r.sized()})
	}
	if !r.done() {
		return nil, errors.New("the data is not a list of segments at fixed addresses")
	}
	return segments, nil
}

// joinedSegments returns few segments that fill a memory.
//
// The linker leaves out every run of zeros, and so writes some 30,000 segments, whose
// headers compress far worse than the zeros would. Memory starts as zeros, so the program is the same.
func joinedSegments(memory []byte) []segment {
	for gap := usualGap; ; gap *= 2 {
		if segments := split(memory, gap); len(segments) <= maxSegments {
			return segments
		}
	}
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

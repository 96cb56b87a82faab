package wasmopt

import (
	"errors"
	"fmt"
)

const wasmHeader = "\x00asm\x01\x00\x00\x00"

// The numbers of sections.
const (
	customSection    = 0
	importSection    = 2
	codeSection      = 10
	dataSection      = 11
	dataCountSection = 12
)

// A module is a program, read as far as the passes need.
type module struct {
	sections []section // as the linker wrote them
	imports  int       // the imported functions are numbered before the program's own
	bodies   [][]byte  // of the program's own functions; replace one, and do not write into it
	memory   []byte    // as the program finds it, up to the end of its data
}

type section struct {
	id   byte
	body []byte
}

func readModule(linked []byte) (m *module, err error) {
	m = new(module)
	if m.sections, err = readSections(linked); err != nil {
		return nil, err
	}
	for _, s := range m.sections {
		switch s.id {
		case importSection:
			m.imports, err = countImports(s.body)
		case codeSection:
			m.bodies, err = readBodies(s.body)
		case dataSection:
			m.memory, err = readData(s.body)
		case dataCountSection:
			err = errors.New("the code may name data segments by number")
		}
		if err != nil {
			return nil, err
		}
	}
	if len(m.bodies) == 0 || len(m.memory) == 0 {
		return nil, errors.New("the program has no code or no data")
	}
	return m, nil
}

func readSections(linked []byte) (sections []section, err error) {
	r := reader{data: linked}
	if string(r.bytes(len(wasmHeader))) != wasmHeader {
		return nil, errors.New("the program is not WebAssembly 1")
	}
	seen := map[byte]bool{}
	for len(r.data) > 0 {
		s := section{id: r.byte(), body: r.sized()}
		if r.failed || seen[s.id] {
			return nil, fmt.Errorf("section %d is cut off or repeated", s.id)
		}
		seen[s.id] = s.id != customSection
		sections = append(sections, s)
	}
	return sections, nil
}

func countImports(section []byte) (int, error) {
	const functionKind = 0
	r := reader{data: section}
	count := r.count()
	for range count {
		r.sized() // the module
		r.sized() // the name
		r.require(r.byte() == functionKind)
		r.number() // the type
	}
	if !r.done() {
		return 0, errors.New("the imports are not a list of functions")
	}
	return count, nil
}

func readBodies(section []byte) (bodies [][]byte, err error) {
	r := reader{data: section}
	for range r.count() {
		bodies = append(bodies, r.sized())
	}
	if !r.done() {
		return nil, errors.New("the code is not a list of functions")
	}
	return bodies, nil
}

// encode writes the module, with its data in few segments.
func (m *module) encode() []byte {
	out := []byte(wasmHeader)
	for _, s := range m.sections {
		switch s.id {
		case codeSection:
			s.body = appendNumber(nil, len(m.bodies))
			for _, body := range m.bodies {
				s.body = appendSized(s.body, body)
			}
		case dataSection:
			s.body = writeSegments(joinedSegments(m.memory))
		}
		out = appendSized(append(out, s.id), s.body)
	}
	return out
}

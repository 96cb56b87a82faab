package verify

import "github.com/tetratelabs/wazero/experimental"

const (
	pageBytes = 64 << 10
	maxPages  = 1 << 16
	// wazero runs the program on a stack outside its memory, and cannot limit that. So the program limits its
	// goroutines' stacks. With the copies from its growth, wazero's takes less than this many times as much.
	hostStackFactor = 8
)

// A memory is that of one instance. It implements [experimental.MemoryAllocator], as only that can give each run its own limit.
// It never moves, as the old copies would take as much again.
type memory struct {
	bytes   []byte // all that the program may have
	used    bool
	refused bool
}

// stackBytes returns how much of a run's limit one goroutine's stack may have. A browser's own stack has about 1 MB.
func stackBytes(limit int) int { return min(limit/64, 1<<30) }

// memoryBytes returns how much of a run's limit is left for the program's memory.
func memoryBytes(limit, recordingBytes int) int {
	left := limit - hostStackFactor*stackBytes(limit) - recordingBytes
	return min(left/pageBytes, maxPages) * pageBytes
}

func (m *memory) Allocate(_, _ uint64) experimental.LinearMemory { return m }
func (*memory) Free()                                            {}

func (m *memory) Reallocate(size uint64) []byte {
	if size > uint64(len(m.bytes)) {
		m.refused = true
		return nil
	}
	m.used = true
	return m.bytes[:size]
}

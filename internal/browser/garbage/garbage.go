// Package garbage runs Go's collector early and often, while that is cheap.
//
// Each call from JavaScript leaves two js.Values with finalizers, and so few bytes
// that a game which allocates nothing is first collected after 70,000 frames.
// Running all their finalizers at once then takes several frames.
package garbage

import (
	"runtime"
	"time"
)

const (
	// framesBetween collections leave about a millisecond's worth of finalizers.
	framesBetween = 1000
	// A collection is slow if it takes half a frame.
	slow = 8 * time.Millisecond
	// maxHeapBytes is where collections become slow: a heap full of pointers takes about 4 ms a megabyte.
	maxHeapBytes = 2 << 20
	// After maxSlowInARow, the machine is too slow even for a small heap.
	maxSlowInARow = 3
)

// A Collector decides when to force a collection.
type Collector struct {
	heapBytes func() uint64
	collect   func() (took time.Duration)

	frames, slowInARow int
}

// NewCollector returns a Collector for the program's own heap, which it times with the given clock.
func NewCollector(now func() time.Duration) *Collector {
	return &Collector{
		heapBytes: func() uint64 {
			var stats runtime.MemStats
			runtime.ReadMemStats(&stats)
			return stats.HeapAlloc
		},
		collect: func() time.Duration {
			start := now()
			runtime.GC()
			return now() - start
		},
	}
}

// AfterFrame counts a frame, and collects if that is due and will be quick.
func (c *Collector) AfterFrame() {
	c.frames++
	if c.frames < framesBetween {
		return
	}
	c.frames = 0
	if c.slowInARow == maxSlowInARow || c.heapBytes() > maxHeapBytes {
		return
	}
	took := c.collect()
	if took < slow {
		c.slowInARow = 0
	} else {
		c.slowInARow++
	}
}

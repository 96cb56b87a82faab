package garbage

import (
	"runtime"
	"testing"
	"time"
)

func runFrames(c *Collector, frames int) {
	for range frames {
		c.AfterFrame()
	}
}

func TestCollectingEarlyEndsOnceItIsSlow(t *testing.T) {
	costsMs := []time.Duration{1, 50, 50, 1, 50, 50, 50, 1}
	collections := 0
	c := &Collector{
		heapBytes: func() uint64 { return 0 },
		collect: func() time.Duration {
			collections++
			return costsMs[collections-1] * time.Millisecond
		},
	}
	runFrames(c, 20*framesBetween)
	if collections != 7 {
		t.Errorf("%d collections, want 7", collections)
	}
}

func TestALargeHeapIsLeftAloneUntilItShrinks(t *testing.T) {
	c := NewCollector(nil)
	collections := 0
	c.collect = func() time.Duration {
		collections++
		return 0
	}

	held := make([]byte, 20<<20)
	runFrames(c, 5*framesBetween)
	runtime.KeepAlive(held)
	if collections != 0 {
		t.Fatalf("%d collections of a large heap", collections)
	}

	runtime.GC()
	runFrames(c, 5*framesBetween)
	if collections != 5 {
		t.Errorf("%d collections of a small heap, want 5", collections)
	}
}

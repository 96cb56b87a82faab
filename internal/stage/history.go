package stage

import (
	"sort"

	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/recording"
)

const (
	maxMoments = 512

	// bytesPerTick is how much of a world may be summed for each tick: about a hundredth of a millisecond's work.
	// A larger world is summed only every few ticks.
	bytesPerTick = 16 << 10

	// A moment costs as much as a few checksums, and a seek can run a few dozen ticks unnoticed.
	minSumsPerMoment, minTicksPerMoment = 8, 30
)

// A moment is all that it takes to go on from the end of a tick.
type moment struct {
	tick     loop.Tick
	world    SavedWorld
	services []func() // each puts one back
	mark     recording.Mark
}

// A history is what is kept of the first pass through a run: some moments, and the checksums of many more ticks.
type history struct {
	maxBytes int

	moments        []*moment // oldest first
	ticksPerMoment int

	sums        []uint32 // by tick, with 0 for none
	ticksPerSum int
}

func (h *history) wantsMoment(tick int) bool {
	return len(h.moments) == 0 || tick >= h.moments[len(h.moments)-1].tick.Number+h.ticksPerMoment
}

func (h *history) wantsSum(tick int) bool { return tick >= len(h.sums)-1+h.ticksPerSum }

// add drops every other moment when there are too many. It reports false, and adds nothing, for one that is too large.
func (h *history) add(m *moment) (added bool) {
	if m.world.Bytes > h.maxBytes/4 {
		return false
	}
	h.moments = append(h.moments, m)
	h.ticksPerSum = 1 + m.world.WorkBytes/bytesPerTick
	h.ticksPerMoment = max(h.ticksPerMoment, minTicksPerMoment, minSumsPerMoment*h.ticksPerSum)
	for len(h.moments) > maxMoments || h.bytes() > h.maxBytes {
		var kept []*moment
		for i := 0; i < len(h.moments); i += 2 {
			kept = append(kept, h.moments[i])
		}
		h.moments, h.ticksPerMoment = kept, 2*h.ticksPerMoment
	}
	return true
}

func (h *history) bytes() (bytes int) {
	for _, m := range h.moments {
		bytes += m.world.Bytes
	}
	return bytes
}

// momentBefore returns the latest moment before a tick, or else the one at that tick, or nil.
func (h *history) momentBefore(tick int) *moment {
	after := sort.Search(len(h.moments), func(i int) bool { return h.moments[i].tick.Number >= tick })
	switch {
	case after > 0:
		return h.moments[after-1]
	case len(h.moments) > 0 && h.moments[0].tick.Number == tick:
		return h.moments[0]
	}
	return nil
}

// shorten never returns 0.
func shorten(sum uint64) uint32 { return max(1, uint32(sum>>32)) }

func (h *history) addSum(tick int, sum uint64) {
	h.sums = append(h.sums, make([]uint32, tick+1-len(h.sums))...)
	h.sums[tick] = shorten(sum)
}

func (h *history) hasSum(tick int) bool { return tick < len(h.sums) && h.sums[tick] != 0 }

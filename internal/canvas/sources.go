package canvas

import (
	"math/bits"
	"unsafe"
)

// A source is what an instance shows: a region of an image, in one style and at one reduction. A list ends with its
// sources, so an instance needs only a number, and costs the same whatever came before it.

const (
	// sourceWords is how much of a list one source takes: its image, x y width height in that, its flags, and
	// how often its width and its height are halved before it is drawn.
	sourceWords = 8
	// maxSources keeps the look of an instance within an int32.
	maxSources = 1 << (31 - sourceShift)
)

// A sourceKey is a source in three words, which are quick to compare. No source has the zero key.
type sourceKey struct {
	place, size uint64
	image       uint64 // its ID, its flags above that, and its halvings above those
}

const halvingsShift, notZero = flagShift + 8, 1 << 63

func keyOf(s *Sprite) sourceKey {
	region := (*[2]uint64)(unsafe.Pointer(&s.Region))
	return sourceKey{region[0], region[1], uint64(s.Style&^tintBits) | uint64(uint32(s.Image.ID)) | notZero}
}

type sourceSlot struct {
	key    sourceKey
	number uint32
	// The squares of the least lengths at which its sides are drawn with no halving.
	leastAcross, leastDown float64
}

func (s *sourceSlot) holds(key sourceKey) bool {
	return (s.key.place^key.place)|(s.key.size^key.size)|(s.key.image^key.image) == 0
}

// A sourceTable numbers the sources of one list. It is a hash table with linear probing: a Go map would cost more than the rest of a sprite.
type sourceTable struct {
	slots []sourceSlot // a power of two of them, mostly empty, so that nearly every key is in its first slot
	words []float64
}

const firstSlots, slotsPerSource = 16, 8

func (t *sourceTable) reset() {
	if len(t.slots) == 0 || len(t.slots) > max(firstSlots, 8*slotsPerSource*t.count()) {
		t.slots = make([]sourceSlot, firstSlots)
	}
	clear(t.slots)
	t.words = t.words[:0]
}

func (t *sourceTable) count() int { return len(t.words) / sourceWords }

// full reports whether find may be out of numbers.
func (t *sourceTable) full() bool { return t.count()+2 > maxSources }

func (k sourceKey) hash() int {
	return int((k.place + k.size<<13 + k.image*0x85ebca6b) * golden >> 40)
}

// at returns a slot, by an index that wraps around.
func (t *sourceTable) at(i int) *sourceSlot { return &t.slots[i&(len(t.slots)-1)] }

// slot returns the one that holds a key, or the empty one that should.
func (t *sourceTable) slot(key sourceKey) *sourceSlot {
	for i := key.hash(); ; i++ {
		if slot := t.at(i); slot.holds(key) || slot.key.image == 0 {
			return slot
		}
	}
}

// find returns the source of a sprite whose sides are drawn with these squares of lengths.
func (t *sourceTable) find(s *Sprite, across, down float64) *sourceSlot {
	whole := t.intern(s, 0, 0)
	if across >= whole.leastAcross && down >= whole.leastDown {
		return whole
	}
	width, height := s.extent()
	return t.intern(s, halvings(width, whole.leastAcross, across), halvings(height, whole.leastDown, down))
}

func (t *sourceTable) intern(s *Sprite, halvingsX, halvingsY int) *sourceSlot {
	key := keyOf(s)
	key.image |= uint64(halvingsX<<8|halvingsY) << halvingsShift
	if slot := t.slot(key); slot.holds(key) {
		return slot
	}
	s.prepare()
	if t.count()*slotsPerSource >= len(t.slots) {
		t.grow()
	}
	slot := t.slot(key)
	*slot = sourceSlot{key: key, number: uint32(t.count())}
	if s.Style&Pixelated == 0 {
		width, height := s.extent()
		slot.leastAcross, slot.leastDown = leastSquare(width), leastSquare(height)
	}
	t.words = append(s.appendSource(t.words), float64(halvingsX), float64(halvingsY))
	return slot
}

func (t *sourceTable) grow() {
	old := t.slots
	t.slots = make([]sourceSlot, 2*len(old))
	for i := range old {
		if old[i].key.image != 0 {
			*t.slot(old[i].key) = old[i]
		}
	}
}

// leastSquare returns the square of half a side. Smoothing blends only neighbours, so below that it would skip pixels.
func leastSquare(side int) float64 {
	return float64(side) * float64(side) / 4.004 // with room for rounding, so that just half needs no halving
}

// halvings counts how often a side must be halved until it is at most twice as long as it is drawn, or is one pixel.
func halvings(side int, least, square float64) (count int) {
	for most := bits.Len(uint(max(side, 1) - 1)); count < most && square < least; least /= 4 {
		count++
	}
	return count
}

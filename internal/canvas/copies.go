package canvas

import "github.com/frameloop/frameloop/internal/canvas/images"

// Copies that the latest frame did not use are freed once there are this many, or they have this many
// pixels (8 MB). If it used more than half of that, they are freed at twice what it used.
const (
	spareCopies = 512
	sparePixels = 2 << 20
)

// copies are the tinted and cut-out images that a renderer holds. Each is made once, and kept while it is in use.
type copies struct {
	byKey                  map[copyKey]*imageCopy
	pixels                 int
	mostCopies, mostPixels int
	epoch, frame           int // at the latest evictCopies
}

type copyKey struct {
	image   images.ImageID
	version int32
	region  Region
	tint    Color
}

type imageCopy struct {
	id     images.ImageID
	part   Region // of its source
	usedIn int    // the latest frame
}

// copyOf returns nil if there is nothing to draw.
func (s *Screen) copyOf(source *images.Image, region Region, tint Color) *imageCopy {
	if s.copies == nil {
		s.copies = &copies{byKey: map[copyKey]*imageCopy{}, epoch: s.epoch}
	}
	if s.copies.frame != s.frames {
		s.evictCopies()
	}
	key := copyKey{source.ID, int32(source.Version), region, tint}
	c := s.copies.byKey[key]
	if c == nil {
		id := s.Images.NewID()
		part, ok := s.Renderer.Copy(id, source.ID, region, tint)
		if !ok {
			return nil
		}
		c = &imageCopy{id: id, part: part}
		s.copies.byKey[key] = c
		s.copies.pixels += c.pixels()
	}
	c.usedIn = s.frames
	return c
}

// evictCopies runs before a frame's first use of one, so it frees none that the list still needs.
func (s *Screen) evictCopies() {
	c := s.copies
	switch {
	case c.epoch != s.epoch:
		s.FreeCopies()
	case len(c.byKey) > max(spareCopies, c.mostCopies) || c.pixels > max(sparePixels, c.mostPixels):
		s.freeCopiesBefore(c.frame)
	}
	c.epoch, c.frame = s.epoch, s.frames
}

// FreeCopies frees them all. Call it between frames.
func (s *Screen) FreeCopies() {
	if s.copies != nil {
		s.freeCopiesBefore(s.frames + 1)
	}
}

func (s *Screen) freeCopiesBefore(frame int) {
	c := s.copies
	for key, each := range c.byKey {
		if each.usedIn < frame {
			s.Renderer.Free(each.id)
			c.pixels -= each.pixels()
			delete(c.byKey, key)
		}
	}
	c.mostCopies, c.mostPixels = 2*len(c.byKey), 2*c.pixels
}

func (c *imageCopy) pixels() int { return int(c.part.W) * int(c.part.H) }

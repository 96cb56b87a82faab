package canvas

import "math"

// The GPU draws a text or a path from a stamp: a picture of it that the browser has drawn. The list gives each small
// text and path a key, which is the same for all that can share stamps. See web/src/render/stamps.ts.

// maxStampPixels is the height of the largest text, and the side of the largest path, that gets a key.
const maxStampPixels = 200

// A hash sums up a series of numbers.
type hash uint64

const golden = 0x9e3779b97f4a7c15

func (h hash) with(number uint64) hash {
	h = (h ^ hash(number^number>>32) + 1) * golden // most floats differ only in their high bits
	return h ^ h>>29
}

func (h hash) withText(text string) hash {
	for i := range len(text) {
		h = h.with(uint64(text[i]))
	}
	return h
}

func (h hash) withFloats(numbers ...float64) hash {
	for _, n := range numbers {
		h = h.with(math.Float64bits(n))
	}
	return h
}

// withRounded adds a number to the nearest 1/4,096. It rounds at an odd place, which simple fractions do not fall on.
func (h hash) withRounded(number float64) hash {
	return h.with(math.Float64bits(math.Floor(number*4096 + 0.4321)))
}

// key is positive and has 52 bits, so two of a few thousand share one about once in a billion games.
func (h hash) key() float64 { return float64(int64(h>>12) + 1) }

// stretch returns how many pixels long the longer of the two unit vectors is.
func (m *Matrix) stretch() float64 {
	across, down := m.A*m.A+m.B*m.B, m.C*m.C+m.D*m.D
	if across > down {
		return math.Sqrt(across)
	}
	return math.Sqrt(down + 0*across) // NaN if either is
}

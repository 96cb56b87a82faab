package film

import (
	"image"
	"slices"
)

const (
	// Only so many parts of a picture, and places in a part, are compared. More would cost time, and change no result.
	mostParts  = 32
	mostPlaces = 160
)

// A place is the index of a pixel in a Picture. A part is a patch of places that touch: as a rule,
// one object or one edge of it.
type part struct {
	size   int
	bounds image.Rectangle
	inside []int // an even sample of its places
	border []int // as dense a sample of those just around it, which fix where it ends
}

// partsOf groups places into parts, and returns the largest.
func partsOf(places []int) []part {
	const outside, waiting, taken = 0, 1, 2
	var state [Width * Height]uint8
	for _, i := range places {
		state[i] = waiting
	}
	var parts []part
	for _, first := range places {
		if state[first] != waiting {
			continue
		}
		state[first] = taken
		inside, border, bounds := []int{first}, []int{}, image.Rectangle{}
		for n := 0; n < len(inside); n++ {
			x, y := inside[n]%Width, inside[n]/Width
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			for nearY := max(y-1, 0); nearY <= min(y+1, Height-1); nearY++ {
				for nearX := max(x-1, 0); nearX <= min(x+1, Width-1); nearX++ {
					near := nearY*Width + nearX
					switch state[near] {
					case waiting:
						inside = append(inside, near)
					case outside:
						border = append(border, near)
					}
					state[near] = taken
				}
			}
		}
		stride := 1 + len(inside)/mostPlaces
		parts = append(parts, part{len(inside), bounds, every(stride, inside), every(stride, border)})
	}
	slices.SortStableFunc(parts, func(a, b part) int { return b.size - a.size })
	return parts[:min(len(parts), mostParts)]
}

func every(stride int, places []int) (sample []int) {
	for i := 0; i < len(places); i += stride {
		sample = append(sample, places[i])
	}
	return sample
}

// distance is how far two pictures differ in and around the part.
func (p part) distance(a, b *Picture) int { return distance(a, b, p.inside) + distance(a, b, p.border) }

package canvas

import "math"

// A Region is a rectangle of an image, in its pixels.
type Region struct{ X, Y, W, H int32 }

// crop reads a region from a list, as a 2D context would: a negative size only moves it. It returns the
// part that lies inside the whole image, and where that part goes if all of the region goes to a rectangle.
func (whole Region) crop(region []float64, x, y, w, h float64) (part Region, partX, partY, partW, partH float64) {
	part.X, part.W, partX, partW = cropRange(region[0], region[2], whole.W, x, w)
	part.Y, part.H, partY, partH = cropRange(region[1], region[3], whole.H, y, h)
	return part, partX, partY, partW, partH
}

func cropRange(from, length float64, limit int32, at, extent float64) (partFrom, partLength int32, partAt, partExtent float64) {
	from, length = min(from, from+length), math.Abs(length)
	first, last := max(0, from), min(from+length, float64(limit))
	scale := math.Abs(extent) / length
	return int32(first), int32(last - first), min(at, at+extent) + (first-from)*scale, (last - first) * scale
}

// pixelForPixel reports whether each pixel of a region lands on exactly one of the target's, so that none is blended.
func (m *Matrix) pixelForPixel(r Region, x, y, w, h float64) bool {
	left, top := m.Apply(x, y)
	return m.B == 0 && m.C == 0 && math.Abs(m.A*w) == float64(r.W) && math.Abs(m.D*h) == float64(r.H) &&
		left == math.Floor(left) && top == math.Floor(top)
}

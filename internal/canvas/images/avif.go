package images

import "iter"

// An AVIF is nested boxes, each of which begins with its length and a name of four letters. Its meta box lists
// items, such as a picture, its alpha, its thumbnail and the cells of a grid. The primary item is the one that is shown.

// fullBoxBytes is the version and the flags that begin the contents of some boxes.
const fullBoxBytes = 4

// IsAVIF reports whether a file says that it is an AVIF, whether still or animated.
func IsAVIF(data []byte) bool {
	if !file(data).has(4, "ftyp") {
		return false
	}
	brands := file(data).box("ftyp")
	for at := 0; at < len(brands); at += 4 {
		if brands.has(at, "avif") || brands.has(at, "avis") {
			return true
		}
	}
	return false
}

func avifSize(f file) (width, height int) {
	var crop file
	sideways := false
	for name, property := range primaryProperties(f.box("meta").from(fullBoxBytes)) {
		switch name {
		case "ispe":
			width, height = property.big(fullBoxBytes, 4), property.big(fullBoxBytes+4, 4)
		case "clap":
			crop = property
		case "irot":
			sideways = property.byteAt(0)%2 == 1 // it counts quarter turns
		}
	}
	if width == 0 {
		// An animation need have no item. Its track's header ends in the size, with 16 bits of fraction.
		header := f.box("moov").box("trak").box("tkhd")
		size := header.from(max(0, len(header)-8))
		return size.big(0, 2), size.big(4, 2)
	}
	width, height = cropped(width, height, crop)
	if sideways {
		return height, width
	}
	return width, height
}

// cropped applies a clap box as Chrome does: only if it keeps the top left corner.
// The box has four fractions: a width, a height, and how far the middle moves across and down.
func cropped(width, height int, crop file) (int, int) {
	fraction := func(i int) float64 { return float64(int32(crop.big(8*i, 4))) / float64(crop.big(8*i+4, 4)) }
	keepsStart := func(whole int, kept, shift float64) bool {
		return 1 <= kept && kept <= float64(whole) && kept == float64(int(kept)) && float64(whole)-kept == -2*shift
	}
	if keepsStart(width, fraction(0), fraction(2)) && keepsStart(height, fraction(1), fraction(3)) {
		return int(fraction(0)), int(fraction(1))
	}
	return width, height
}

// primaryProperties yields the boxes that describe the primary item.
func primaryProperties(meta file) iter.Seq2[string, file] {
	return func(yield func(string, file) bool) {
		primary, properties := meta.box("pitm"), meta.box("iprp")
		indices := propertyIndices(properties.box("ipma"), primary.big(fullBoxBytes, idBytes(primary)))
		index := 0
		for name, property := range properties.box("ipco").boxes {
			if index++; indices[index] && !yield(name, property) {
				return
			}
		}
	}
}

// propertyIndices reads an ipma box, which says which properties each item has. They count from 1.
func propertyIndices(table file, item int) map[int]bool {
	indexBytes := 1 + table.byteAt(3)&1
	indexMask := 1<<(8*indexBytes-1) - 1 // the top bit says whether the property is essential
	indices := map[int]bool{}
	for at := fullBoxBytes + 4; at < len(table); {
		id := table.big(at, idBytes(table))
		count := table.byteAt(at + idBytes(table))
		at += idBytes(table) + 1
		for range count {
			if id == item {
				indices[table.big(at, indexBytes)&indexMask] = true
			}
			at += indexBytes
		}
	}
	return indices
}

// idBytes returns the length of an item's ID in a box, which depends on the box's version.
func idBytes(box file) int {
	if box.byteAt(0) == 0 {
		return 2
	}
	return 4
}

// boxes yields the name and the contents of each box, and stops at one that is cut short.
func (f file) boxes(yield func(string, file) bool) {
	for len(f) > 0 {
		length, headerBytes := f.big(0, 4), 8
		switch length {
		case 0: // it runs to the end
			length = len(f)
		case 1: // a longer length follows the name
			length, headerBytes = f.big(8, 8), 16
		}
		if length < headerBytes || length > len(f) || !yield(string(f[4:8]), f[headerBytes:length]) {
			return
		}
		f = f[length:]
	}
}

// box returns the contents of the first box of a name, or nothing.
func (f file) box(name string) file {
	for each, contents := range f.boxes {
		if each == name {
			return contents
		}
	}
	return nil
}

func (f file) from(at int) file { return f[min(at, len(f)):] }

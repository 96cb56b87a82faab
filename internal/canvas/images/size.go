package images

// SizeOf reads the size at which a browser shows a PNG, GIF, JPEG or WebP file. It gives 0, 0 for anything else.
// Package image could, but its decoders would add far more to a download than these few lines.
func SizeOf(data []byte) (width, height int) {
	f := file(data)
	switch {
	case f.has(0, "\x89PNG") && f.has(12, "IHDR"):
		return f.big(16, 4), f.big(20, 4)
	case f.has(0, "GIF8"):
		return f.little(6, 2), f.little(8, 2)
	case f.has(0, "\xff\xd8"):
		return jpegSize(f)
	case f.has(8, "WEBPVP8 "):
		return f.little(26, 2) & 0x3fff, f.little(28, 2) & 0x3fff
	case f.has(8, "WEBPVP8L"):
		return f.little(21, 4)&0x3fff + 1, f.little(21, 4)>>14&0x3fff + 1
	case f.has(8, "WEBPVP8X"):
		return f.little(24, 3) + 1, f.little(27, 3) + 1
	}
	return 0, 0
}

func jpegSize(f file) (width, height int) {
	sideways := false
	for at := 2; f.has(at, "\xff"); {
		switch marker := f.big(at+1, 1); {
		case marker == 0xff: // padding
			at++
			continue
		case marker == 0xe1 && f.has(at+4, "Exif\x00\x00"):
			sideways = isSideways(f[at+10:])
		case marker&0xf0 == 0xc0 && marker != 0xc4 && marker != 0xc8 && marker != 0xcc: // the start of a frame
			width, height = f.big(at+7, 2), f.big(at+5, 2)
			if sideways {
				return height, width
			}
			return width, height
		}
		at += 2 + f.big(at+2, 2)
	}
	return 0, 0
}

// isSideways reports whether Exif data has a photograph turned by a quarter, as a phone's often is.
func isSideways(exif file) bool {
	const orientationTag, entrySize, firstSideways = 0x112, 12, 5
	read := exif.big
	if exif.has(0, "II") {
		read = exif.little
	}
	table := read(4, 4)
	for i := range read(table, 2) {
		if entry := table + 2 + i*entrySize; read(entry, 2) == orientationTag {
			return read(entry+8, 2) >= firstSideways
		}
	}
	return false
}

// A file reads as zeros past its end.
type file []byte

func (f file) has(at int, text string) bool {
	return at+len(text) <= len(f) && string(f[at:at+len(text)]) == text
}

func (f file) byteAt(at int) int {
	if at >= len(f) {
		return 0
	}
	return int(f[at])
}

func (f file) big(at, bytes int) (n int) {
	for i := range bytes {
		n = n<<8 | f.byteAt(at+i)
	}
	return n
}

func (f file) little(at, bytes int) (n int) {
	for i := range bytes {
		n |= f.byteAt(at+i) << (8 * i)
	}
	return n
}

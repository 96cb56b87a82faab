package images

// SizeOf reads the size at which a browser shows a PNG, GIF, JPEG, WebP or AVIF file. It gives 0, 0 for anything else.
// Package image could, but its decoders would add far more to a download than these few lines.
func SizeOf(data []byte) (width, height int) {
	f := file(data)
	switch {
	case f.has(0, "\x89PNG") && f.has(12, "IHDR"):
		return turned(f.big(16, 4), f.big(20, 4), pngExif(f))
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
	case IsAVIF(f):
		return avifSize(f)
	}
	return 0, 0
}

// pngExif returns the Exif data that come before the pixels. Browsers ignore any after.
func pngExif(f file) file {
	for at := 8; at < len(f) && !f.has(at+4, "IDAT"); at += 12 + f.big(at, 4) {
		if f.has(at+4, "eXIf") {
			return f[at+8:]
		}
	}
	return nil
}

func jpegSize(f file) (width, height int) {
	var exif file // of the first such segment
	for at := 2; at < len(f); at++ {
		marker := f.byteAt(at + 1)
		switch {
		case f[at] != 0xff || marker == 0xff || marker < 0xc0 || marker&0xf8 == 0xd0: // stray bytes, padding, or a marker with no length
			continue
		case marker == 0xe1 && f.has(at+4, "Exif\x00\x00") && exif == nil:
			exif = f[at+10:]
		case marker&0xf0 == 0xc0 && marker != 0xc4 && marker != 0xc8 && marker != 0xcc: // the start of a frame
			return turned(f.big(at+7, 2), f.big(at+5, 2), exif)
		}
		at += 1 + f.big(at+2, 2)
	}
	return 0, 0
}

// turned swaps a size if Exif data has the picture turned by a quarter, as a phone's photograph often is.
func turned(width, height int, exif file) (int, int) {
	const orientationTag, entrySize, firstSideways, lastSideways = 0x112, 12, 5, 8
	read := exif.big
	if exif.has(0, "II") {
		read = exif.little
	}
	table := read(4, 4)
	for i := range read(table, 2) {
		entry := table + 2 + i*entrySize
		if value := read(entry+8, 2); read(entry, 2) == orientationTag && firstSideways <= value && value <= lastSideways {
			return height, width
		}
	}
	return width, height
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

package frametest

import (
	"encoding/binary"
	"strings"

	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/stage"
)

// A Font is what a text was drawn in.
type Font struct {
	// Family is the list of families, with no quotes and with ", " between them.
	// One from [frameloop.Env.Font] has the name that the scene was given.
	Family string
	// Size is that of the text's style, before any transform.
	Size         float64
	Bold, Italic bool
}

// Font returns the font of one of the picture's texts, and the zero Font for any other shape.
func (p Picture) Font(text Shape) Font { return p.Detail(text).Font }

func parseFont(css string) Font {
	style, list, _ := strings.Cut(css, "px ")
	var names []string
	for list != "" {
		var family canvas.Family
		family, list = canvas.CutFamily(list)
		if family.Name != "" {
			names = append(names, family.Name)
		}
	}
	return Font{
		Family: strings.Join(names, ", "), Size: fontSize(css),
		Bold: strings.Contains(style, "bold"), Italic: strings.Contains(style, "italic"),
	}
}

// NewFontSet implements stage.Devices.
func (*page) NewFontSet() stage.FontSet { return fontSet{} }

// A fontSet only checks the files, as no text is painted here.
type fontSet struct{}

func (fontSet) Add(_ string, data []byte, done func(fault string)) { done(checkFont(data)) }
func (fontSet) Remove(string)                                      {}

// checkFont finds a file of another kind, and one that is cut short. A browser also looks inside the tables.
func checkFont(data []byte) (fault string) {
	const headerBytes, entryBytes = 12, 16
	const notFont, cutShort = "it is not a font", "it is cut short"
	if len(data) < headerBytes {
		return notFont
	}
	number := func(at int) int64 { return int64(binary.BigEndian.Uint32(data[at:])) }
	size := int64(len(data))
	switch string(data[:4]) {
	case "wOFF", "wOF2":
		if number(8) > size {
			return cutShort
		}
	case "\x00\x01\x00\x00", "true", "OTTO":
		for table := range int(binary.BigEndian.Uint16(data[4:])) {
			entry := headerBytes + table*entryBytes // a tag, a checksum, an offset and a length
			if entry+entryBytes > len(data) || number(entry+8)+number(entry+12) > size {
				return cutShort
			}
		}
	case "ttcf": // a collection
	default:
		return notFont
	}
	return ""
}

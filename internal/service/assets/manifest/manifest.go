// Package manifest writes and reads the list of a game's static files. A build writes it for its own program alone.
package manifest

import (
	"bytes"
	"hash/crc32"
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/internal/canvas/images"
	"github.com/frameloop/frameloop/internal/text/nfc"
	"github.com/frameloop/frameloop/internal/text/percent"
	"github.com/frameloop/frameloop/internal/text/suggest"
)

// Name is that of the manifest, beside the wasm.
const Name = "frameloop-static.txt"

const heading, ending = "frameloop static 2\n", "end\n"

// Build names the build of this program. The tool finds this text in a program that
// calls Load, and writes a digest of the program over the dashes.
var Build = "frameloop build ----------------"

// A Manifest lists the files of one build.
type Manifest struct {
	Build   string
	Entries []Entry
}

// IsForThisProgram is also true in a program that the tool did not build, as that cannot tell.
func (m Manifest) IsForThisProgram() bool { return m.Build == Build || strings.HasSuffix(Build, "-") }

// An Entry describes one file.
type Entry struct {
	Name          string // within static/, with its accents composed
	Size          int
	Checksum      uint32
	Width, Height int // of an image

	// Copy, unless it is empty, is the file to download in its place: [CopyPrefix], and then the same bytes.
	Copy string
}

// CopyPrefix has a host, and Git, take a file for binary data of no known kind, and so leave it as it is.
const CopyPrefix = "\x00"

// A Kind says what is done with a file as it arrives.
type Kind uint8

// The kinds.
const (
	Data Kind = iota
	Image
	Sound
	Font
)

// Kind goes by the end of the name.
func (e *Entry) Kind() Kind {
	switch suggest.Fold(path.Ext(e.Name)) {
	case ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif":
		return Image
	case ".wav", ".mp3", ".ogg", ".oga", ".opus", ".m4a", ".aac", ".flac", ".weba":
		return Sound
	case ".woff2", ".woff", ".ttf", ".otf":
		return Font
	}
	return Data
}

// Checksum reads to the end.
func Checksum(r io.Reader, buffer []byte) (sum uint32, size int, err error) {
	hash := crc32.NewIEEE()
	n, err := io.CopyBuffer(hash, r, buffer)
	return hash.Sum32(), int(n), err
}

// Describe reads some files, and returns their manifest, in the order of their names.
func Describe(files fs.FS, names []string) (Manifest, error) {
	m, buffer := Manifest{Build: Build}, make([]byte, 64<<10)
	for _, name := range names {
		e, err := describe(files, name, buffer)
		if err != nil {
			return m, err
		}
		m.Entries = append(m.Entries, e)
	}
	slices.SortFunc(m.Entries, func(a, b Entry) int { return slices.Compare(strings.Split(a.Name, "/"), strings.Split(b.Name, "/")) })
	return m, nil
}

// Write returns the text of the manifest of some files.
func Write(files fs.FS, names []string) ([]byte, error) {
	m, err := Describe(files, names)
	return m.Text(), err
}

func describe(files fs.FS, name string, buffer []byte) (Entry, error) {
	e := Entry{Name: nfc.String(name)}
	file, err := files.Open(name)
	if err != nil {
		return e, err
	}
	defer file.Close()
	var contents io.Reader = file
	if e.Kind() == Image {
		data, err := io.ReadAll(file)
		if err != nil {
			return e, err
		}
		e.Width, e.Height = images.SizeOf(data)
		contents = bytes.NewReader(data)
	}
	e.Checksum, e.Size, err = Checksum(contents, buffer)
	return e, err
}

// Text returns the manifest as a file.
func (m Manifest) Text() []byte {
	text := []byte(heading + m.Build + "\n")
	for _, e := range m.Entries {
		for _, number := range []int64{int64(e.Size), int64(e.Checksum), int64(e.Width), int64(e.Height)} {
			text = append(strconv.AppendInt(text, number, 10), ' ')
		}
		text = percent.Escape(text, e.Name, func(r rune) bool { return r <= ' ' })
		if e.Copy != "" {
			text = append(text, " "+e.Copy...)
		}
		text = append(text, '\n')
	}
	return append(text, ending...)
}

// Parse reports false for anything but a whole manifest.
func Parse(text string) (m Manifest, ok bool) {
	text, begins := strings.CutPrefix(strings.ReplaceAll(text, "\r", ""), heading)
	text, ends := strings.CutSuffix(text, ending)
	if !begins || !ends {
		return m, false
	}
	m.Build, text, _ = strings.Cut(text, "\n")
	for line := range strings.Lines(text) {
		var numbers [4]uint64
		for i := range numbers {
			word, rest, _ := strings.Cut(line, " ")
			number, err := strconv.ParseUint(word, 10, 63)
			if err != nil {
				return m, false
			}
			numbers[i], line = number, rest
		}
		name, copyName, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		m.Entries = append(m.Entries, Entry{
			Name: percent.Unescape(name), Copy: copyName,
			Size: int(numbers[0]), Checksum: uint32(numbers[1]), Width: int(numbers[2]), Height: int(numbers[3]),
		})
	}
	return m, true
}

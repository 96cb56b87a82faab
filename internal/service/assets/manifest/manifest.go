// Package manifest writes and reads the list of a game's static files. A build writes it for its own program alone.
package manifest

import (
	"bytes"
	"hash/crc32"
	"io"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/internal/canvas/images"
	"github.com/frameloop/frameloop/internal/text/percent"
	"github.com/frameloop/frameloop/internal/text/suggest"
)

// Name is that of the manifest, beside the wasm. A program that holds this text uses Load.
const Name = "frameloop-static.txt"

const heading, ending = "frameloop static 1\n", "end\n"

// An Entry describes one file.
type Entry struct {
	Name          string // within static/
	Size          int
	Checksum      uint32
	Width, Height int // of an image
}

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
	case ".png", ".jpg", ".jpeg", ".gif", ".webp":
		return Image
	case ".wav", ".mp3", ".ogg", ".oga", ".opus", ".m4a", ".aac", ".flac", ".weba":
		return Sound
	case ".woff2", ".woff", ".ttf", ".otf":
		return Font
	}
	return Data
}

// Checksum leaves out each CR, as Git may change a text's line ends between the build and the host.
func Checksum(r io.Reader, buffer []byte) (sum uint32, size int, err error) {
	for err == nil {
		var n int
		n, err = r.Read(buffer)
		size += n
		for part := range bytes.SplitSeq(buffer[:n], []byte{'\r'}) {
			sum = crc32.Update(sum, crc32.IEEETable, part)
		}
	}
	if err == io.EOF { //nolint:errorlint // a Reader returns it as it is
		err = nil
	}
	return sum, size, err
}

// Write returns the manifest of some files.
func Write(files fs.FS, names []string) ([]byte, error) {
	text, buffer := []byte(heading), make([]byte, 64<<10)
	for _, name := range names {
		e, err := describe(files, name, buffer)
		if err != nil {
			return nil, err
		}
		for _, number := range []int64{int64(e.Size), int64(e.Checksum), int64(e.Width), int64(e.Height)} {
			text = append(strconv.AppendInt(text, number, 10), ' ')
		}
		text = append(percent.Escape(text, name, func(r rune) bool { return r <= ' ' }), '\n')
	}
	return append(text, ending...), nil
}

func describe(files fs.FS, name string, buffer []byte) (Entry, error) {
	e := Entry{Name: name}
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

// Parse reports false for anything but a whole manifest.
func Parse(text string) (entries []Entry, ok bool) {
	text, begins := strings.CutPrefix(strings.ReplaceAll(text, "\r", ""), heading)
	text, ends := strings.CutSuffix(text, ending)
	if !begins || !ends {
		return nil, false
	}
	for line := range strings.Lines(text) {
		var numbers [4]uint64
		for i := range numbers {
			word, rest, _ := strings.Cut(line, " ")
			number, err := strconv.ParseUint(word, 10, 63)
			if err != nil {
				return nil, false
			}
			numbers[i], line = number, rest
		}
		entries = append(entries, Entry{
			Name: percent.Unescape(strings.TrimSuffix(line, "\n")),
			Size: int(numbers[0]), Checksum: uint32(numbers[1]), Width: int(numbers[2]), Height: int(numbers[3]),
		})
	}
	return entries, true
}

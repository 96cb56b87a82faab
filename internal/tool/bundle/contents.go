package bundle

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/frameloop/frameloop/internal/service/assets/manifest"
)

// contents are the files of a folder or an archive that is to be written, by their slash-separated names.
type contents map[string]content

// A content is some bytes and then, if there is a path, those of that file. So no static file is held in memory.
type content struct {
	start     []byte
	path      string
	sizeBytes int64
}

func (c contents) addFiles(files Files) {
	for name, data := range files {
		c[name] = content{start: data, sizeBytes: int64(len(data))}
	}
}

func (l Listing) contents() contents {
	c := contents{}
	for _, file := range l.Files {
		c[file.Name] = content{path: l.static.path(file.source), sizeBytes: file.Info.Size()}
	}
	return c
}

// addCopies adds a copy of each file that a host might change, and notes that in the manifest.
// The file itself stays too, as a page may ask for it.
func (c contents) addCopies(m manifest.Manifest) error {
	for i, e := range m.Entries {
		if e.Kind() != manifest.Data {
			continue
		}
		file := c[e.Name]
		start, err := file.firstBytes()
		if err != nil {
			return err
		}
		if hostMayChange(e.Name, start) {
			name := fmt.Sprintf("frameloop-static-%.8x.bin", sha256.Sum256([]byte(e.Name)))
			c[name] = content{[]byte(manifest.CopyPrefix), file.path, int64(len(manifest.CopyPrefix)) + file.sizeBytes}
			m.Entries[i].Copy = name
		}
	}
	return nil
}

func (c contents) names() []string { return slices.Sorted(maps.Keys(c)) }

func (c contents) open(name string) (io.ReadCloser, error) { return c[name].open() }

func (c content) open() (io.ReadCloser, error) {
	if c.path == "" {
		return io.NopCloser(bytes.NewReader(c.start)), nil
	}
	file, err := os.Open(c.path)
	if err != nil {
		return nil, err
	}
	return struct {
		io.Reader
		io.Closer
	}{io.MultiReader(bytes.NewReader(c.start), file), file}, nil
}

// firstBytes returns enough to tell what kind of file it is.
func (c content) firstBytes() ([]byte, error) {
	file, err := c.open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, 1<<20))
}

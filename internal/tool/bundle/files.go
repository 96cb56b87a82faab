package bundle

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Files maps slash-separated names to contents.
type Files map[string][]byte

// Add copies other files in, under a folder.
func (f Files) Add(folder string, other Files) {
	for name, data := range other {
		f[folder+name] = data
	}
}

// Names returns the names in order.
func (f Files) Names() []string { return slices.Sorted(maps.Keys(f)) }

// Write puts the files in dir, over any of the same names. A user's folder is written by [Site.Publish].
func (f Files) Write(dir string) error {
	for name, data := range f {
		file := pathIn(dir, name)
		if err := makeFolderFor(file); err != nil {
			return err
		}
		if err := os.WriteFile(file, data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// Sizes returns a line for each file, with its size plain and gzipped, and its path in dir.
func (f Files) Sizes(dir string) string {
	var lines strings.Builder
	for _, name := range f.Names() {
		plain, gzipped := len(f[name]), len(Gzip(f[name]))
		fmt.Fprintf(&lines, "%9.1f KB %8.1f KB gzipped  %s\n", float64(plain)/1000, float64(gzipped)/1000, pathIn(dir, name))
	}
	return lines.String()
}

// sizeLine returns a line that aligns with those of [Files.Sizes].
func sizeLine(sizeBytes int64, label string) string {
	return fmt.Sprintf("%9.1f KB %19s  %s\n", float64(sizeBytes)/1000, "", label)
}

// Gzip compresses as gzip -9 does.
func Gzip(data []byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // neither the level nor a Buffer can fail
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Bytes()
}

// pathIn returns the path of a slash-separated name in dir.
func pathIn(dir, name string) string { return filepath.Join(dir, filepath.FromSlash(name)) }

func makeFolderFor(file string) error { return os.MkdirAll(filepath.Dir(file), 0o777) }

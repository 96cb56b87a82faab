package bundle

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"time"
)

// ArchiveTime is the date of every file in an archive, so that the same files always give the same bytes.
var ArchiveTime = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// An opener gives the contents of a file by its slash-separated name.
type opener func(name string) (io.ReadCloser, error)

// Zip returns the files as an archive.
func (f Files) Zip(ctx context.Context) ([]byte, error) {
	files := contents{}
	files.addFiles(f)
	return files.zip(ctx)
}

func (c contents) zip(ctx context.Context) ([]byte, error) {
	var archive bytes.Buffer
	err := writeZip(ctx, &archive, c.names(), c.open)
	return archive.Bytes(), err
}

func writeZip(ctx context.Context, out io.Writer, names []string, open opener) error {
	archive := zip.NewWriter(out)
	var entries []zip.FileHeader
	for _, name := range names {
		crc, err := addToZip(ctx, archive, name, open)
		if err != nil {
			return err
		}
		entries = append(entries, zip.FileHeader{Name: name, CRC32: crc})
	}
	if err := archive.SetComment(zipComment(entries)); err != nil {
		return err
	}
	return archive.Close()
}

func addToZip(ctx context.Context, archive *zip.Writer, name string, open opener) (crc uint32, err error) {
	file, err := open(name)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	header := zip.FileHeader{Name: name, Method: zip.Deflate, Modified: ArchiveTime}
	header.SetMode(0o644)
	entry, err := archive.CreateHeader(&header)
	if err != nil {
		return 0, err
	}
	sum := crc32.NewIEEE() // the writer has its own only once the entry is closed
	_, err = io.Copy(io.MultiWriter(entry, sum), interruptibleReader{ctx, file})
	return sum.Sum32(), err
}

// zipComment lets a later build know an archive as its own, and as unchanged.
// It is a comment so that the archive holds no file but the game's.
func zipComment(entries []zip.FileHeader) string {
	sum := sha256.New()
	for _, entry := range entries {
		fmt.Fprintf(sum, "%08x %s\n", entry.CRC32, entry.Name)
	}
	return fmt.Sprintf("frameloop build %.8x", sum.Sum(nil))
}

func isOurZip(file string) bool {
	if !isPlainFile(file) {
		return false
	}
	archive, err := zip.OpenReader(file)
	if err != nil {
		return false
	}
	defer archive.Close()
	var entries []zip.FileHeader
	for _, entry := range archive.File {
		entries = append(entries, entry.FileHeader)
	}
	return archive.Comment == zipComment(entries)
}

// checkZip fails if writing an archive would replace something of the user's.
func checkZip(file string) error {
	info, err := os.Lstat(file)
	switch {
	case os.IsPathSeparator(file[len(file)-1]), err == nil && info.IsDir():
		return fmt.Errorf("%s is a folder; name a file, as in --zip game.zip", file)
	case err == nil && !isOurZip(file):
		return fmt.Errorf("%s is not from an earlier build, or has changed since, and would be replaced.\nNothing was written. Move or delete it, or name another file with --zip", file)
	}
	return nil
}

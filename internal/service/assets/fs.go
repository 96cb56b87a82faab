package assets

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/frameloop/frameloop/internal/canvas/images"
	"github.com/frameloop/frameloop/internal/service/sound"
	"github.com/frameloop/frameloop/internal/text/nfc"
)

// ErrNotReady is the error of reading from a folder that is not ready.
var ErrNotReady = errors.New("its Assets are not ready: read it only while Ready is true")

// Open implements [fs.FS].
func (f *Folder) Open(name string) (fs.File, error) {
	var err error
	switch {
	case !fs.ValidPath(name):
		err = fs.ErrInvalid
	case !f.load.Ready || f.service == nil:
		err = ErrNotReady
	default:
		whole := nfc.String(path.Join(f.load.Folder, name))
		if found := f.service.files[whole]; found != nil && found.state == decoded {
			return &openFile{found, io.NewSectionReader(found.contents, 0, found.contents.Size())}, nil
		}
		if entries := f.entriesOf(whole); entries != nil {
			return &openFolder{info{name: path.Base(name), folder: true}, entries}, nil
		}
		err = fs.ErrNotExist
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: err}
}

// entriesOf lists a folder of static/. The manifest has the files of one folder together.
func (f *Folder) entriesOf(folder string) (entries []fs.DirEntry) {
	prefix := strings.TrimPrefix(folder+"/", "./")
	for _, file := range f.files {
		rest, inside := strings.CutPrefix(file.Name, prefix)
		name, _, deeper := strings.Cut(rest, "/")
		switch {
		case inside && !deeper:
			entries = append(entries, fs.FileInfoToDirEntry(file.info()))
		case inside && (entries == nil || entries[len(entries)-1].Name() != name):
			entries = append(entries, fs.FileInfoToDirEntry(info{name: name, folder: true}))
		}
	}
	return entries
}

// inUse is whether the program has ever called Load. One that has not may pass files that offer only ReadFile.
var inUse atomic.Bool

// Decoded returns a file's image and its sound, if it has been loaded as one. The files may be an [fs.Sub] of a Folder.
func Decoded(files fs.FS, name string) (*images.Image, *sound.Decoded) {
	if !inUse.Load() {
		return nil, nil
	}
	opened, err := files.Open(name)
	if err != nil {
		return nil, nil
	}
	defer opened.Close()
	if f, ok := opened.(*openFile); ok {
		return f.file.image, f.file.sound
	}
	return nil, nil
}

type openFile struct {
	file *file
	*io.SectionReader
}

func (f *openFile) Stat() (fs.FileInfo, error) {
	return info{name: path.Base(f.file.Name), size: f.Size()}, nil
}
func (*openFile) Close() error { return nil }

func (f *file) info() info { return info{name: path.Base(f.Name), size: f.contents.Size()} }

type openFolder struct {
	info    info
	entries []fs.DirEntry // that have yet to be read
}

func (f *openFolder) Stat() (fs.FileInfo, error) { return f.info, nil }
func (*openFolder) Close() error                 { return nil }

func (f *openFolder) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: f.info.name, Err: errors.New("is a directory")}
}

func (f *openFolder) ReadDir(most int) ([]fs.DirEntry, error) {
	count := len(f.entries)
	if most > 0 && count == 0 {
		return nil, io.EOF
	}
	if most > 0 {
		count = min(count, most)
	}
	read := slices.Clip(f.entries[:count])
	f.entries = f.entries[count:]
	return read, nil
}

type info struct {
	name   string
	size   int64
	folder bool
}

func (i info) Name() string     { return i.name }
func (i info) Size() int64      { return i.size }
func (i info) IsDir() bool      { return i.folder }
func (info) ModTime() time.Time { return time.Time{} }
func (info) Sys() any           { return nil }

func (i info) Mode() fs.FileMode {
	if i.folder {
		return fs.ModeDir | 0o555
	}
	return 0o444
}

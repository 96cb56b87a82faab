package verifier

import (
	"bytes"
	"io/fs"
	"slices"

	"github.com/frameloop/frameloop/internal/service/assets"
	"github.com/frameloop/frameloop/internal/service/transfer"
)

// files answers the downloads of Load, one at a time, when the replay has to wait for them.
type files struct {
	static  fs.FS
	waiting []*download
}

type download struct {
	name string
	done func(transfer.Answer)
}

func (f *files) Send(r transfer.Request, _ func(int), done func(transfer.Answer)) (cancel func()) {
	d := &download{assets.NameIn(r.URL), done}
	f.waiting = append(f.waiting, d)
	return func() { f.waiting = slices.DeleteFunc(f.waiting, func(other *download) bool { return other == d }) }
}

// answerOne reports false if nothing waits.
func (f *files) answerOne() bool {
	if len(f.waiting) == 0 {
		return false
	}
	d := f.waiting[0]
	f.waiting = f.waiting[1:]
	if info, err := fs.Stat(f.static, d.name); err != nil {
		d.done(transfer.Answer{Status: 404})
	} else {
		d.done(transfer.Answer{Status: 200, Body: &lazyFile{files: f.static, name: d.name, size: info.Size()}})
	}
	return true
}

// A lazyFile is read only if it is needed. Images and sounds seldom are.
type lazyFile struct {
	files    fs.FS
	name     string
	size     int64
	contents *bytes.Reader
}

func (f *lazyFile) Size() int64 { return f.size }

func (f *lazyFile) ReadAt(into []byte, offset int64) (int, error) {
	if f.contents == nil {
		data, err := fs.ReadFile(f.files, f.name)
		if err != nil {
			return 0, err
		}
		f.contents = bytes.NewReader(data)
	}
	return f.contents.ReadAt(into, offset)
}

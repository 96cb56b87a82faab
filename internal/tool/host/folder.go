package host

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/frameloop/frameloop/internal/service/assets/manifest"
	"github.com/frameloop/frameloop/internal/tool/bundle"
	"github.com/frameloop/frameloop/internal/tool/serve"
)

// A larger file is sent as it is, as gzipped copies are kept in memory.
const maxGzippedBytes = 64 << 20

// A folder serves the files of a build, and sees a new build at once.
type folder struct {
	dir string
	log *slog.Logger

	mu       sync.Mutex
	versions map[string]*version // by the file's name
}

// A version is what is known of a file for as long as that does not change. It is worked out once, as compressing a
// program for each player would take the processor from the relay.
type version struct {
	info fs.FileInfo

	once     sync.Once
	checksum string // as Load puts it in an address
	gzipped  []byte // nil if that saves too little
	err      error
}

func (f *folder) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	name := serve.NameOf(r)
	switch err := f.send(w, r, name); {
	case err == nil:
	case !errors.Is(err, fs.ErrNotExist):
		f.log.Error("a file cannot be read", "error", err)
		http.Error(w, "the file cannot be read", http.StatusInternalServerError)
	case f.has(name + "/" + bundle.PageName):
		http.Redirect(w, r, (&url.URL{Path: "/" + name + "/", RawQuery: r.URL.RawQuery}).String(), http.StatusFound)
	default:
		http.NotFound(w, r)
	}
}

func (f *folder) has(name string) bool {
	file, err := bundle.OpenPublic(f.dir, name)
	return err == nil && file.Close() == nil
}

func (f *folder) send(w http.ResponseWriter, r *http.Request, name string) error {
	file, err := bundle.OpenPublic(f.dir, name)
	if err != nil {
		return err
	}
	defer file.Close()
	v, err := f.versionOf(file)
	if err != nil {
		return err
	}
	// While builds change, an address may ask for other contents than the file has. No cache may keep that answer.
	if r.URL.Query().Get("v") == v.checksum {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	w.Header().Set("Vary", "Accept-Encoding")
	w.Header().Set("Content-Type", serve.ContentType(name))
	var content io.ReadSeeker = io.NewSectionReader(file, 0, v.info.Size())
	tag := v.checksum + "-" + strconv.FormatInt(v.info.Size(), 36)
	if v.gzipped != nil && acceptsGzip(r) && r.Header.Get("Range") == "" {
		w.Header().Set("Content-Encoding", "gzip")
		content, tag = bytes.NewReader(v.gzipped), tag+"-gzip"
	}
	w.Header().Set("ETag", strconv.Quote(tag))
	http.ServeContent(w, r, name, time.Time{}, content)
	return nil
}

func (f *folder) versionOf(file *os.File) (*version, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	name := strings.ToLower(file.Name()) // where case does not matter, a client could ask for many spellings
	f.mu.Lock()
	v := f.versions[name]
	if v == nil || !os.SameFile(v.info, info) || v.info.Size() != info.Size() || !v.info.ModTime().Equal(info.ModTime()) {
		v = &version{info: info}
		f.versions[name] = v
	}
	f.mu.Unlock()
	if v.once.Do(func() { v.err = v.read(file) }); v.err != nil {
		f.mu.Lock()
		defer f.mu.Unlock()
		delete(f.versions, name) // so that the next request tries again
	}
	return v, v.err
}

func (v *version) read(file io.Reader) error {
	var data bytes.Buffer
	if v.info.Size() <= maxGzippedBytes {
		file = io.TeeReader(file, &data)
	}
	sum, _, err := manifest.Checksum(file, nil)
	v.checksum = strconv.FormatUint(uint64(sum), 36)
	if gzipped := bundle.Gzip(data.Bytes()); len(gzipped) < data.Len()*9/10 {
		v.gzipped = gzipped
	}
	return err
}

func acceptsGzip(r *http.Request) bool {
	for item := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		coding, weight, _ := strings.Cut(strings.ReplaceAll(item, " ", ""), ";q=")
		if strings.EqualFold(coding, "gzip") {
			q, err := strconv.ParseFloat(weight, 64)
			return err != nil || q > 0
		}
	}
	return false
}

package serve

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/frameloop/frameloop/internal/tool/bundle"
)

// A liveSite serves the last good build and the static folder, and tells its
// pages which edition is the latest. web/src/dev/reload.ts asks.
type liveSite struct {
	reloader  []byte
	mountHook []byte // follows the loader
	recording string // for a page to begin with, or ""
	static    bundle.Static
	latest    atomic.Pointer[edition]
}

// An edition is the state of the site after one change.
type edition struct {
	Build string `json:"build"` // identifies the files, also across runs of the server
	Error string `json:"error"`

	files bundle.Files
}

func newLiveSite(reloader []byte, static bundle.Static) *liveSite {
	s := &liveSite{reloader: reloader, static: static}
	blank := bundle.Files{bundle.PageName: []byte("<!doctype html><title>Frameloop</title><link rel=icon href=data:,><body>")}
	s.latest.Store(&edition{files: blank})
	return s
}

// publish takes a build's files, or an error, which keeps the files before. Calls must not overlap.
func (s *liveSite) publish(files bundle.Files, staticFingerprint string, err error) {
	if err != nil {
		old := s.latest.Load()
		s.latest.Store(&edition{Build: old.Build, Error: err.Error(), files: old.files})
		return
	}
	build := fmt.Sprintf("%.8x%.8x%s", sha256.Sum256(files["main.wasm"]), sha256.Sum256(files[bundle.PageName]), staticFingerprint)
	s.latest.Store(&edition{Build: build, files: files})
}

func (s *liveSite) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	e := s.latest.Load()
	name := strings.TrimPrefix(r.URL.Path, "/")
	if strings.HasSuffix(r.URL.Path, "/") {
		name += bundle.PageName
	}
	data, found := e.files[name]
	switch {
	case name == ".frameloop/build.json":
		data, _ = json.Marshal(e) // two strings cannot fail
	case name == ".frameloop/reload.js":
		data = s.reloader
	case name == ".frameloop/run.txt":
		data = []byte(s.recording)
	case name == bundle.PageName:
		const script = `<script src="/.frameloop/reload.js" data-build="%s" data-replay="%t"></script>`
		data = fmt.Appendf(bytes.Clone(data), script, e.Build, s.recording != "")
	case name == "frameloop.js" && found:
		data = slices.Concat(data, s.mountHook)
	case !found:
		s.serveStatic(w, r, name)
		return
	}
	send(w, r, name, bytes.NewReader(data))
}

// serveStatic answers as a static host does, but never lists a folder.
func (s *liveSite) serveStatic(w http.ResponseWriter, r *http.Request, name string) {
	file, err := s.static.Open(name)
	switch {
	case err == nil:
		defer file.Close()
		send(w, r, name, file)
	case !errors.Is(err, fs.ErrNotExist):
		http.Error(w, name+" cannot be read; check its permissions", http.StatusInternalServerError)
	case s.hasPage(name):
		folder := url.URL{Path: "/" + name + "/", RawQuery: r.URL.RawQuery}
		http.Redirect(w, r, folder.String(), http.StatusFound)
	default:
		http.NotFound(w, r)
	}
}

func (s *liveSite) hasPage(folder string) bool {
	page, err := s.static.Open(folder + "/" + bundle.PageName)
	if err != nil {
		return false
	}
	_ = page.Close()
	return true
}

// contentTypes has those that a game depends on. Go's own table lacks some,
// and gives way to the system's, which differs from one computer to the next.
var contentTypes = map[string]string{
	".aac": "audio/aac", ".flac": "audio/flac", ".m4a": "audio/mp4", ".mp3": "audio/mpeg", ".oga": "audio/ogg",
	".ogg": "audio/ogg", ".opus": "audio/ogg", ".wav": "audio/wav", ".weba": "audio/webm", ".webm": "video/webm",
	".otf": "font/otf", ".ttf": "font/ttf", ".woff": "font/woff", ".woff2": "font/woff2",
	".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".mjs": "text/javascript; charset=utf-8",
	".json": "application/json", ".svg": "image/svg+xml", ".wasm": "application/wasm", ".webmanifest": "application/manifest+json",
}

// send also answers a request for a range, by which a browser streams and seeks in music.
func send(w http.ResponseWriter, r *http.Request, name string, content io.ReadSeeker) {
	if kind, known := contentTypes[strings.ToLower(path.Ext(name))]; known {
		w.Header().Set("Content-Type", kind)
	}
	http.ServeContent(w, r, name, time.Time{}, content)
}

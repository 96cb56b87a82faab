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

// A handler serves the last good build and the static folder, and tells its
// pages which version is the latest. web/src/dev/reload.ts asks.
type handler struct {
	reloadScript []byte
	mountScript  []byte // follows the loader
	recording    string // for a page to begin with, or ""
	static       bundle.Static
	latest       atomic.Pointer[version]
}

// A version is what is served after one change.
type version struct {
	Build string `json:"build"` // identifies the files, also across runs of the server
	Error string `json:"error"`

	files bundle.Files
}

func newHandler(tools bundle.Toolchain, static bundle.Static) (*handler, error) {
	reload, reloadErr := tools.Script("dev/reload.ts")
	mount, mountErr := tools.Script("dev/mount.ts")
	h := &handler{reloadScript: reload, mountScript: mount, static: static}
	blank := bundle.Files{bundle.PageName: []byte("<!doctype html><title>Frameloop</title><link rel=icon href=data:,><body>")}
	h.latest.Store(&version{files: blank})
	return h, errors.Join(reloadErr, mountErr)
}

// update takes a build's files, or an error, which keeps the files before. Calls must not overlap.
func (h *handler) update(files bundle.Files, staticFingerprint string, err error) {
	if err != nil {
		old := h.latest.Load()
		h.latest.Store(&version{Build: old.Build, Error: err.Error(), files: old.files})
		return
	}
	build := fmt.Sprintf("%.8x%.8x%s", sha256.Sum256(files["main.wasm"]), sha256.Sum256(files[bundle.PageName]), staticFingerprint)
	h.latest.Store(&version{Build: build, files: files})
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	latest := h.latest.Load()
	name := strings.TrimPrefix(r.URL.Path, "/")
	if strings.HasSuffix(r.URL.Path, "/") {
		name += bundle.PageName
	}
	data, found := latest.files[name]
	switch {
	case name == ".frameloop/build.json":
		data, _ = json.Marshal(latest) // two strings cannot fail
	case name == ".frameloop/reload.js":
		data = h.reloadScript
	case name == ".frameloop/run.txt":
		data = []byte(h.recording)
	case name == bundle.PageName:
		const script = `<script src="/.frameloop/reload.js" data-build="%s" data-replay="%t"></script>`
		data = fmt.Appendf(bytes.Clone(data), script, latest.Build, h.recording != "")
	case name == "frameloop.js" && found:
		data = slices.Concat(data, h.mountScript)
	case !found:
		h.serveStatic(w, r, name)
		return
	}
	send(w, r, name, bytes.NewReader(data))
}

// serveStatic answers as a static host does, but never lists a folder.
func (h *handler) serveStatic(w http.ResponseWriter, r *http.Request, name string) {
	file, err := h.static.Open(name)
	switch {
	case err == nil:
		defer file.Close()
		send(w, r, name, file)
	case !errors.Is(err, fs.ErrNotExist):
		http.Error(w, name+" cannot be read; check its permissions", http.StatusInternalServerError)
	case h.hasPage(name):
		folder := url.URL{Path: "/" + name + "/", RawQuery: r.URL.RawQuery}
		http.Redirect(w, r, folder.String(), http.StatusFound)
	default:
		http.NotFound(w, r)
	}
}

func (h *handler) hasPage(folder string) bool {
	page, err := h.static.Open(folder + "/" + bundle.PageName)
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

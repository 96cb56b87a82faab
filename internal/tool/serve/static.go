package serve

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/tool/bundle"
)

// StaticFile answers a request for one of a program's static files as a host does, but never lists a folder.
func StaticFile(w http.ResponseWriter, r *http.Request, static bundle.Static, program bundle.Files) {
	name := NameOf(r)
	if name == bundle.ManifestName && program.CallsLoad() {
		serveManifest(w, r, static, program)
		return
	}
	file, err := static.Open(name)
	switch {
	case err == nil:
		defer file.Close()
		send(w, r, name, file)
	case !errors.Is(err, fs.ErrNotExist):
		http.Error(w, name+" cannot be read; check its permissions", http.StatusInternalServerError)
	case hasPage(static, name):
		folder := url.URL{Path: "/" + name + "/", RawQuery: r.URL.RawQuery}
		http.Redirect(w, r, folder.String(), http.StatusFound)
	default:
		http.NotFound(w, r)
	}
}

// NameOf returns the name of the file that a request asks for.
func NameOf(r *http.Request) string {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if strings.HasSuffix(r.URL.Path, "/") {
		name += bundle.PageName
	}
	return name
}

// serveManifest reads the files afresh, as a page asks for it only once.
func serveManifest(w http.ResponseWriter, r *http.Request, static bundle.Static, program bundle.Files) {
	m, err := static.Manifest(program)
	if err != nil {
		http.Error(w, "static/ cannot be read", http.StatusInternalServerError)
		return
	}
	send(w, r, bundle.ManifestName, bytes.NewReader(m.Text()))
}

func hasPage(static bundle.Static, folder string) bool {
	page, err := static.Open(folder + "/" + bundle.PageName)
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

// ContentType returns that of a file, by the end of its name.
func ContentType(name string) string {
	extension := strings.ToLower(path.Ext(name))
	return cmp.Or(contentTypes[extension], mime.TypeByExtension(extension), "application/octet-stream")
}

// send also answers a request for a range, by which a browser streams and seeks in music.
func send(w http.ResponseWriter, r *http.Request, name string, content io.ReadSeeker) {
	if kind, known := contentTypes[strings.ToLower(path.Ext(name))]; known {
		w.Header().Set("Content-Type", kind)
	}
	http.ServeContent(w, r, name, time.Time{}, content)
}

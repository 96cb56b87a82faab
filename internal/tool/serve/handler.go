package serve

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"

	"github.com/frameloop/frameloop/internal/tool/bundle"
	"github.com/frameloop/frameloop/internal/tool/serve/place"
)

// A handler serves the last good build and the static folder, and tells its
// pages which version is the latest. web/src/dev/reload.ts asks.
type handler struct {
	reloadScript []byte
	mountScript  []byte // follows the loader
	places       place.Keeper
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
	name := NameOf(r)
	data, found := latest.files[name]
	switch {
	case name == ".frameloop/build.json":
		data, _ = json.Marshal(latest) // two strings cannot fail
	case name == ".frameloop/reload.js":
		data = h.reloadScript
	case name == ".frameloop/public":
		hideSecrets(w, r)
		return
	case name == ".frameloop/place":
		hearReport(w, r, &h.places)
		return
	case name == bundle.PageName:
		const script = `<script src="/.frameloop/reload.js" data-build="%s"></script>`
		data = fmt.Appendf(bytes.Clone(data), script, latest.Build)
	case name == "frameloop.js" && found:
		data = slices.Concat(data, h.mountScript)
	case !found:
		StaticFile(w, r, h.static, latest.files)
		return
	}
	send(w, r, name, bytes.NewReader(data))
}

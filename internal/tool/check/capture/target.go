package capture

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/frameloop/frameloop/internal/tool/serve"
)

// A Target is where the page is.
type Target struct {
	address string
	files   *fileServer // nil if the page has a server of its own
}

// Advice returns a sentence to add to an error, if it is known why a file was not served. The target may be nil.
func (t *Target) Advice() string {
	if t == nil || t.files == nil || t.files.knownRemedy() == "" {
		return ""
	}
	return ". " + t.files.knownRemedy()
}

// Locate finds a target. A file is served on loopback until ctx ends, with the root folder or else its own.
func Locate(ctx context.Context, target, root string) (*Target, error) {
	path, query := target, ""
	if u, err := url.Parse(target); err == nil && strings.Contains(target, "://") {
		switch {
		case u.Scheme == "file":
			path, query = filePath(u, runtime.GOOS), u.RawQuery
		case u.Scheme != "http" && u.Scheme != "https":
			return nil, fmt.Errorf("cannot open %s; give a file, or an address that begins with http:// or https://", target)
		case root != "":
			return nil, fmt.Errorf("--root is for a file, and %s has a server of its own; leave one of them out", target)
		default:
			return &Target{address: target}, nil
		}
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, "index.html")
	}
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no file %s; build it first, or begin an address with http://", path)
	} else if err != nil {
		return nil, err
	}
	s := &fileServer{root: cmp.Or(root, filepath.Dir(path)), page: path}
	var inside bool
	if s.name, inside = relative(s.root, path); !inside || s.name == "." {
		return nil, fmt.Errorf("--root %s does not hold %s; name the page's folder, or one above it", root, path)
	}

	listener, err := serve.Listen("127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	go func() { _ = serve.Run(ctx, listener, s) }() // Chrome reports a server that fails
	address := url.URL{Scheme: "http", Host: listener.Addr().String(), Path: "/" + s.name, RawQuery: query}
	return &Target{address: address.String(), files: s}, nil
}

// filePath returns the path that a file: address names on a system.
func filePath(u *url.URL, goos string) string {
	if goos != "windows" {
		return u.Path
	}
	path := u.Path
	switch {
	case startsWithDrive(u.Host): // file://C:/game, as people type it
		path = u.Host + path
	case u.Host != "" && u.Host != "localhost": // a network share
		path = "//" + u.Host + path
	case startsWithDrive(strings.TrimPrefix(path, "/")):
		path = strings.TrimPrefix(path, "/")
	}
	return strings.ReplaceAll(path, "/", `\`)
}

func startsWithDrive(path string) bool { return len(path) >= 2 && path[1] == ':' }

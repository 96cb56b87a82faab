package site

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"io/fs"

	"github.com/frameloop/frameloop/internal/tool/bundle"
	"github.com/frameloop/frameloop/web"
)

// Version is that of the npm package and the zip.
const Version = "0.1.0"

// The names of the two archives.
const (
	Tarball = "frameloop-" + Version + ".tgz"
	Zip     = "frameloop-" + Version + ".zip"
)

const packageJSON = `{
  "name": "frameloop",
  "version": "` + Version + `",
  "description": "A game loop for the browser, written in Go and compiled to WebAssembly",
  "type": "module",
  "main": "./index.js",
  "types": "./index.d.ts",
  "exports": {
    ".": { "types": "./index.d.ts", "default": "./index.js" },
    "./*": "./*"
  }
}
`

// Packages returns the npm tarball and the zip of static files.
func Packages(ctx context.Context, tools bundle.Toolchain) (bundle.Files, error) {
	demo, err := tools.Game(ctx, bundle.Module+"/cmd/wasm")
	if err != nil {
		return nil, err
	}

	npm := bundle.Files{"package.json": []byte(packageJSON)}
	npm.Add("", demo)
	delete(npm, "index.html")
	if npm["index.js"], err = tools.Module("module.ts"); err != nil {
		return nil, err
	}
	for _, name := range []string{"index.d.ts", "api.d.ts"} {
		if npm[name], err = fs.ReadFile(web.Source, "src/"+name); err != nil {
			return nil, err
		}
	}

	tarball, tarErr := tarOf(npm)
	inFolder := bundle.Files{}
	inFolder.Add("frameloop/", demo)
	zipped, zipErr := inFolder.Zip(ctx)
	return bundle.Files{Tarball: bundle.Gzip(tarball), Zip: zipped}, errors.Join(tarErr, zipErr)
}

func tarOf(files bundle.Files) ([]byte, error) {
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	for _, name := range files.Names() {
		if err := w.WriteHeader(&tar.Header{Name: "package/" + name, Size: int64(len(files[name])), Mode: 0o644, ModTime: bundle.ArchiveTime}); err != nil {
			return nil, err
		}
		if _, err := w.Write(files[name]); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return archive.Bytes(), err
}

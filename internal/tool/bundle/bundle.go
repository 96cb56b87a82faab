// Package bundle builds a Go program into the files that a page needs, and publishes them with a game's static files.
package bundle

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/frameloop/frameloop/internal/tool/wasmopt"
)

// The files of every build.
const (
	PageName       = "index.html"
	NoticesName    = "THIRD-PARTY-NOTICES.txt"
	loaderName     = "frameloop.js"
	wasmName       = "main.wasm"
	wasmScriptName = "main.wasm.js"
)

var builtNames = []string{PageName, NoticesName, loaderName, wasmName, wasmScriptName}

// Program builds a main package, and returns the three files that run it on any page.
func (t Toolchain) Program(ctx context.Context, importPath string) (Files, error) {
	linked, err := t.Wasm(ctx, importPath)
	if err != nil {
		return nil, err
	}
	loader, err := t.Script("classic.ts")
	if err != nil {
		return nil, err
	}
	return interruptible(ctx, func() Files {
		program := nameBuild(t.optimize(linked, wasmopt.Optimize))
		// A page on disk may not fetch, but may run this script. It adds no global.
		fromDisk := `document.currentScript.frameloopWasm="` + base64.StdEncoding.EncodeToString(Gzip(program)) + "\";\n"
		return Files{loaderName: loader, wasmName: program, wasmScriptName: []byte(fromDisk)}
	})
}

// optimize returns the linker's own output if that was asked for, or if the optimizer fails.
func (t Toolchain) optimize(linked []byte, rewrite func(linked []byte, goVersion string) ([]byte, error)) []byte {
	if t.NoOptimize {
		return linked
	}
	program, err := rewrite(linked, t.version)
	if err != nil {
		fmt.Fprintf(t.Warnings, "The program was not optimized: %v.\nThe linker's own output is used, which does the same, but is larger and slower. --no-optimize skips the attempt.\n", err)
		return linked
	}
	return program
}

//go:embed index.html.tmpl
var pageTemplate string

// A Site is a game, compiled and ready to publish.
type Site struct {
	Built    Files // the program, the licences of what it contains, and the page
	Static   Static
	Verifier []byte // or nil
}

// Site builds the main package that pattern names.
func (t Toolchain) Site(ctx context.Context, pattern string) (Site, error) {
	pkg, err := t.FindGame(ctx, pattern)
	if err != nil {
		return Site{}, err
	}
	files, err := t.Program(ctx, pkg.ImportPath)
	if err != nil {
		return Site{}, err
	}
	if files[NoticesName], err = t.notices(ctx, pkg.ImportPath); err != nil {
		return Site{}, err
	}
	files[PageName], err = os.ReadFile(filepath.Join(pkg.Dir, PageName))
	if errors.Is(err, fs.ErrNotExist) {
		var page bytes.Buffer
		err = template.Must(template.New("").Parse(pageTemplate)).Execute(&page, path.Base(pkg.ImportPath))
		files[PageName] = page.Bytes()
	}
	return Site{Built: files, Static: pkg.Static()}, err
}

// Game builds the main package that pattern names, and returns all its files in memory, with the static ones.
func (t Toolchain) Game(ctx context.Context, pattern string) (Files, error) {
	site, err := t.Site(ctx, pattern)
	if err != nil {
		return nil, err
	}
	static, err := site.Static.List()
	if err != nil {
		return nil, err
	}
	for _, file := range static.Files {
		if site.Built[file.Name], err = os.ReadFile(site.Static.path(file.source)); err != nil {
			return nil, err
		}
	}
	if site.Built.CallsLoad() {
		m, err := static.manifest(site.Built)
		site.Built[ManifestName] = m.Text()
		return site.Built, err
	}
	return site.Built, nil
}

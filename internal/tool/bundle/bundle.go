// Package bundle builds a Go program into the files that a page needs.
// It builds in memory, so a failed build has touched nothing.
package bundle

import (
	"bytes"
	"compress/gzip"
	"context"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/tool/wasmopt"
)

// Files maps slash-separated names to contents.
type Files map[string][]byte

// The files of every build. NoticesName holds the result of [Toolchain.Notices].
const (
	PageName       = "index.html"
	NoticesName    = "THIRD-PARTY-NOTICES.txt"
	loaderName     = "frameloop.js"
	wasmName       = "main.wasm"
	wasmScriptName = "main.wasm.js"
)

// A page on disk may not fetch, but may run a script that begins like this. It adds no global.
const wasmScriptStart = `document.currentScript.frameloopWasm="`

// Program builds a main package, and returns the three files that run it on any page.
func (t Toolchain) Program(ctx context.Context, importPath string) (Files, error) {
	linked, err := t.Wasm(ctx, importPath)
	if err != nil {
		return nil, err
	}
	program := t.optimize(linked)
	loader, err := t.Script("classic.ts")
	if err != nil {
		return nil, err
	}
	fromDisk := wasmScriptStart + base64.StdEncoding.EncodeToString(Gzip(program)) + "\";\n"
	return Files{loaderName: loader, wasmName: program, wasmScriptName: []byte(fromDisk)}, nil
}

// optimize returns the linker's own output if that was asked for, or if the optimizer fails.
func (t Toolchain) optimize(linked []byte) []byte {
	if t.NoOptimize {
		return linked
	}
	program, err := wasmopt.Optimize(linked, t.version)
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
	Built   Files // the program, the licences of what it contains, and the page
	OwnPage bool  // whether the page is the package's own index.html, and not the plain one
	Static  Static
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
	if files[NoticesName], err = t.Notices(ctx, pkg.ImportPath); err != nil {
		return Site{}, err
	}
	files[PageName], err = os.ReadFile(filepath.Join(pkg.Dir, PageName))
	site := Site{Built: files, OwnPage: err == nil, Static: pkg.Static()}
	if errors.Is(err, fs.ErrNotExist) {
		var page bytes.Buffer
		err = template.Must(template.New("").Parse(pageTemplate)).Execute(&page, path.Base(pkg.ImportPath))
		files[PageName] = page.Bytes()
	}
	return site, err
}

// Game builds the main package that pattern names, and returns all its files, with the static ones.
func (t Toolchain) Game(ctx context.Context, pattern string) (Files, error) {
	site, err := t.Site(ctx, pattern)
	if err != nil {
		return nil, err
	}
	static, _, err := site.Static.Read()
	return site.with(static), err
}

func (s Site) with(static Files) Files {
	files := maps.Clone(s.Built)
	files.Add("", static)
	return files
}

const noticesHeading = "frameloop.js and main.wasm contain the following software.\n"

// Notices returns the licences of Go and of the other modules in a program.
func (t Toolchain) Notices(ctx context.Context, importPath string) ([]byte, error) {
	// A vendored module has no folder of its own to list, so find it from a package's.
	const format = "{{with .Module}}{{if not .Main}}{{.Path}}\t{{slice $.ImportPath (len .Path)}}\t{{$.Dir}}{{end}}{{end}}"
	out, err := t.Go(ctx, "list", "-deps", "-f", format, "--", importPath)
	if err != nil {
		return nil, err
	}
	dirs := map[string]string{"Go": t.root}
	for line := range strings.SplitSeq(out, "\n") {
		if fields := strings.Split(line, "\t"); len(fields) == 3 {
			dirs[fields[0]] = strings.TrimSuffix(fields[2], filepath.FromSlash(fields[1]))
		}
	}
	notices := []byte(noticesHeading)
	for _, name := range slices.Sorted(maps.Keys(dirs)) {
		text, err := licence(dirs[name])
		if err != nil {
			return nil, err
		}
		if text == nil && name == "Go" { // Linux distributions move it
			text = []byte("Copyright The Go Authors. Licensed under the terms at https://go.dev/LICENSE\n")
		}
		if text != nil {
			notices = fmt.Appendf(notices, "\n==== %s ====\n\n%s", name, text)
		}
	}
	return notices, nil
}

// licence returns the licence file in a folder, or nil if there is none.
func licence(dir string) ([]byte, error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		name := strings.ToUpper(entry.Name())
		if !entry.IsDir() && (strings.HasPrefix(name, "LICEN") || strings.HasPrefix(name, "COPYING")) {
			return os.ReadFile(filepath.Join(dir, entry.Name()))
		}
	}
	return nil, err
}

// Gzip compresses as gzip -9 does.
func Gzip(data []byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // neither the level nor a Buffer can fail
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Bytes()
}

package bundle

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const noticesHeading = "frameloop.js and main.wasm contain the following software.\n"

// notices returns the licences of Go and of the other modules in a program.
func (t Toolchain) notices(ctx context.Context, importPath string) ([]byte, error) {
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

package bundle

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A Toolchain is the go command as it runs in one folder, whose module may choose its own version of Go.
type Toolchain struct {
	dir, root string
}

// FindToolchain returns the toolchain that builds in dir.
func FindToolchain(ctx context.Context, dir string) (Toolchain, error) {
	t := Toolchain{dir: dir}
	root, err := t.Go(ctx, "env", "GOROOT")
	t.root = root
	return t, err
}

// Go runs the go command for the browser, and returns its output. An error holds what it printed.
func (t Toolchain) Go(ctx context.Context, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Env, cmd.Stderr = t.dir, append(os.Environ(), "GOOS=js", "GOARCH=wasm"), &stderr
	out, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("the go command is not on PATH; install Go from https://go.dev/dl")
	case err != nil && stderr.Len() > 0:
		return "", errors.New(strings.TrimSpace(stderr.String()))
	}
	return strings.TrimSpace(string(out)), err
}

// Glue returns the toolchain's wasm_exec.js, which fits no other toolchain's programs.
func (t Toolchain) Glue() ([]byte, error) {
	return os.ReadFile(filepath.Join(t.root, "lib", "wasm", "wasm_exec.js"))
}

// A Package is a Go package as it builds for the browser.
type Package struct {
	Dir, ImportPath string
}

// MainPackage finds the one main package that pattern names. A folder may be named without "./".
func (t Toolchain) MainPackage(ctx context.Context, pattern string) (Package, error) {
	if info, err := os.Stat(filepath.Join(t.dir, pattern)); err == nil && info.IsDir() && !filepath.IsAbs(pattern) {
		pattern = "./" + filepath.ToSlash(filepath.Clean(pattern))
	}
	out, err := t.Go(ctx, "list", "-e", "-json=Name,Dir,ImportPath,Error", "--", pattern)
	if err != nil {
		return Package{}, err
	}
	var listed struct {
		Package
		Name  string
		Error *struct{ Pos, Err string }
	}
	const remedy = `name the folder of the game's main package, or start one with "frameloop new"`
	switch {
	case json.Unmarshal([]byte(out), &listed) != nil:
		return Package{}, fmt.Errorf("%s is not one Go package; %s", pattern, remedy)
	case listed.Name == "" && listed.Error != nil && listed.Error.Pos != "":
		return Package{}, fmt.Errorf("%s: %s", listed.Error.Pos, listed.Error.Err)
	case listed.Name == "" && listed.Error != nil:
		return Package{}, fmt.Errorf("%s; %s", listed.Error.Err, remedy)
	case listed.Name != "main":
		return Package{}, fmt.Errorf("%s is package %s; %s", pattern, listed.Name, remedy)
	}
	return listed.Package, nil
}

// Wasm compiles a main package.
func (t Toolchain) Wasm(ctx context.Context, importPath string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "frameloop-build-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	wasm := filepath.Join(scratch, "main.wasm")
	if _, err := t.Go(ctx, "build", "-trimpath", "-ldflags=-s -w", "-o", wasm, "--", importPath); err != nil {
		return nil, err
	}
	return os.ReadFile(wasm)
}

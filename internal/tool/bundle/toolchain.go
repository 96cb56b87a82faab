package bundle

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Module is the path of this module.
const Module = "github.com/frameloop/frameloop"

// A Toolchain is the go command as it runs in one folder, whose module may choose its own version of Go.
type Toolchain struct {
	NoOptimize bool      // whether programs are left as the linker wrote them
	Names      bool      // whether they keep their functions' names, for a browser's profiler
	Inspect    bool      // whether they have package inspect, for fast seeks and for listing their fields
	Warnings   io.Writer // standard error by default

	dir, goos              string
	root, version, tempDir string // GOROOT, GOVERSION and GOTMPDIR
}

// FindToolchain returns the toolchain that builds in dir.
func FindToolchain(ctx context.Context, dir string) (Toolchain, error) {
	// Only an absolute path still leads to a folder that was deleted and restored.
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Toolchain{}, err
	}
	t := Toolchain{Warnings: os.Stderr, dir: dir, goos: "js"}
	out, err := t.Go(ctx, "env", "GOROOT", "GOVERSION", "GOTMPDIR")
	t.root, out, _ = strings.Cut(out, "\n")
	t.version, t.tempDir, _ = strings.Cut(out, "\n")
	return t, err
}

// Go runs the go command for the browser, and returns its output. An error holds what it printed.
func (t Toolchain) Go(ctx context.Context, args ...string) (string, error) {
	if _, err := os.Stat(t.dir); errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("the folder %s is gone; put it back", t.dir)
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = t.dir, &stderr
	cmd.Env = append(os.Environ(), "GOOS="+t.goos, "GOARCH=wasm")
	if t.tempDir != "" {
		cmd.Env = append(cmd.Env, "GOTMPDIR="+t.tempDir)
	}
	out, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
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

// Pattern returns a package pattern as the go command wants it, so that a folder may be named without "./".
func (t Toolchain) Pattern(pattern string) string {
	if info, err := os.Stat(filepath.Join(t.dir, pattern)); err == nil && info.IsDir() && filepath.IsLocal(pattern) && pattern != "." {
		return "./" + filepath.ToSlash(filepath.Clean(pattern))
	}
	return pattern
}

// A Package is a game's main package.
type Package struct {
	Dir, ImportPath string
}

// Static returns the package's static folder.
func (p Package) Static() Static { return Static(filepath.Join(p.Dir, StaticName)) }

// FindGame finds the one game that pattern names. A game that does not compile is still one.
func (t Toolchain) FindGame(ctx context.Context, pattern string) (Package, error) {
	out, err := t.Go(ctx, "list", "-e", "-json=Name,Dir,ImportPath,Deps,DepsErrors,InvalidGoFiles,Error", "--", t.Pattern(pattern))
	if err != nil {
		return Package{}, err
	}
	var listed struct {
		Package
		Name                 string
		Deps, InvalidGoFiles []string
		DepsErrors           []struct{}
		Error                *struct{ Err string }
	}
	const remedy = `name the folder of the game's main package, or start one with "frameloop new"`
	switch {
	case json.Unmarshal([]byte(out), &listed) != nil:
		return Package{}, fmt.Errorf("%s is not one Go package; %s", pattern, remedy)
	case listed.ImportPath == "command-line-arguments", listed.Dir == "" && t.namesFile(pattern):
		return Package{}, fmt.Errorf("%s names a file, and a game is a whole package; name its folder, which is %q", pattern, filepath.Dir(pattern))
	case listed.Error != nil && len(listed.InvalidGoFiles) > 0:
		// The compiler will say what is wrong, and where.
	case listed.Name == "" && listed.Error != nil:
		return Package{}, fmt.Errorf("%s; %s", listed.Error.Err, remedy)
	case listed.Name != "main":
		return Package{}, fmt.Errorf("%s is package %s; %s", pattern, listed.Name, remedy)
	case listed.Error == nil && len(listed.DepsErrors) == 0 && !slices.Contains(listed.Deps, Module):
		return Package{}, fmt.Errorf("%s does not import %s; %s", pattern, Module, remedy)
	}
	return listed.Package, nil
}

// namesFile reports whether a name is that of a file, or is meant as that of a Go file.
func (t Toolchain) namesFile(name string) bool {
	if !filepath.IsAbs(name) {
		name = filepath.Join(t.dir, name)
	}
	info, err := os.Stat(name)
	if err != nil {
		return filepath.Ext(name) == ".go"
	}
	return !info.IsDir()
}

// Wasm compiles a main package, and returns the file as the linker wrote it.
func (t Toolchain) Wasm(ctx context.Context, importPath string) ([]byte, error) {
	goflags, err := t.Go(ctx, "env", "GOFLAGS") // which also has what "go env -w" set
	if err != nil {
		return nil, err
	}
	temp, removeTemp, err := makeTemp(cmp.Or(t.tempDir, os.TempDir()))
	if err != nil {
		return nil, err
	}
	defer removeTemp()
	t.tempDir = temp // an interrupted go command does not remove its own files
	wasm := filepath.Join(temp, wasmName)
	args := slices.Concat([]string{"build"}, t.buildFlags(goflags), []string{"-o", wasm, "--", importPath})
	if _, err := t.Go(ctx, args...); err != nil {
		return nil, err
	}
	return os.ReadFile(wasm)
}

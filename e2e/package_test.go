package e2e

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/dev/site"
	"github.com/frameloop/frameloop/internal/tool/bundle"
)

// nodeModule returns the path of something that npm ci installed.
func nodeModule(t *testing.T, name string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("../node_modules", name))
	if err == nil {
		_, err = os.Stat(path)
	}
	if err != nil {
		t.Fatalf("%v; make test-all installs it", err)
	}
	return path
}

func command(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", name, strings.Join(args, " "), err, out)
	}
	return string(out)
}

func write(t *testing.T, dir string, texts map[string]string) {
	t.Helper()
	files := bundle.Files{}
	for name, text := range texts {
		files[name] = []byte(text)
	}
	if err := files.Write(dir); err != nil {
		t.Fatal(err)
	}
}

func hasNotices(t *testing.T, files fs.FS) {
	t.Helper()
	notices, err := fs.ReadFile(files, bundle.NoticesName)
	for _, want := range []string{"The Go Authors", "agnivade/levenshtein", "Permission is hereby granted"} {
		if !bytes.Contains(notices, []byte(want)) {
			t.Errorf("the notices lack %q (%v)", want, err)
		}
	}
}

func TestExtended_TheZipRunsFromDisk(t *testing.T) {
	t.Parallel()
	packages, err := site.Packages(t.Context(), tools)
	if err != nil {
		t.Fatal(err)
	}
	p, dir := newPage(t), t.TempDir()
	archive, err := zip.NewReader(bytes.NewReader(packages[site.Zip]), int64(len(packages[site.Zip])))
	p.must(err)
	p.must(os.CopyFS(dir, archive))
	hasNotices(t, os.DirFS(filepath.Join(dir, "frameloop")))
	p.visit(fileURL(dir, "frameloop", "index.html")).run(`await until(() => el.values.x > 0)`)
}

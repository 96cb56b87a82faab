// Package testmodule makes users' folders for the native tests of the frameloop tool.
package testmodule

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/frameloop/frameloop/internal/tool/bundle"
)

// Texts maps slash-separated names to contents.
type Texts = map[string]string

// Main is the smallest program that the tool takes for a game.
const Main = "package main\n\nimport _ \"" + bundle.Module + "\"\n\nfunc main() {}\n"

// Enter makes a module with one game the current folder, and returns its path.
// An empty package stands in for Frameloop, so that the game builds quickly.
func Enter(t *testing.T) string {
	home := t.TempDir()
	Write(t, home, Texts{
		"frameloop/go.mod":       "module " + bundle.Module + "\n",
		"frameloop/frameloop.go": "package frameloop\n",
		"my game/go.mod":         "module example.com/game\n\ngo 1.26\n\nrequire " + bundle.Module + " v0.0.0\n\nreplace " + bundle.Module + " => ../frameloop\n",
		"my game/main.go":        Main,
	})
	dir := filepath.Join(home, "my game")
	t.Chdir(dir)
	return dir
}

// CutLinkerOutput makes each program that the test links end in the middle of its code, which no optimizer can read.
func CutLinkerOutput(t *testing.T) {
	dir := t.TempDir()
	Write(t, dir, Texts{"cut.sh": `"$@" || exit
if [ "${1##*/} $2" = "link -o" ]; then dd if=/dev/null of="$3" bs=1 seek=100000 2>/dev/null; fi
`})
	t.Setenv("GOFLAGS", `"-toolexec=sh '`+filepath.Join(dir, "cut.sh")+`'"`)
}

// Write puts files in dir.
func Write(t *testing.T, dir string, texts Texts) {
	t.Helper()
	for name, text := range texts {
		file := filepath.Join(dir, filepath.FromSlash(name))
		Must(t, os.MkdirAll(filepath.Dir(file), 0o777))
		Must(t, os.WriteFile(file, []byte(text), 0o666))
	}
}

// Read returns all the files of a folder or an archive.
func Read(t *testing.T, files fs.FS) Texts {
	t.Helper()
	texts := Texts{}
	Must(t, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		texts[name] = string(data)
		return err
	}))
	return texts
}

// Must ends the test on an error.
func Must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

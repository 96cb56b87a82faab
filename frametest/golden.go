package frametest

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// The flag has a prefix, as many tests have an -update of their own.
var update = flag.Bool("frametest.update", false, "write the files of Game.Golden, and do not compare them")

// maxDiffLines keeps a changed camera, which moves every shape, from filling the terminal.
const maxDiffLines = 60

// Golden fails the test unless the latest picture's text is that of a file, such as "testdata/title.txt".
// To write the file, run "go test -frametest.update", or set FRAMETEST_UPDATE=1. See [Picture.String].
func (g *Game[S]) Golden(file string) {
	g.t.Helper()
	const remedy = "run go test -frametest.update"
	got := g.Picture().String()
	if *update || os.Getenv("FRAMETEST_UPDATE") != "" {
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(got), 0o666)); err != nil {
			g.fail(err.Error())
		}
		return
	}
	data, err := os.ReadFile(file)
	switch want := strings.ReplaceAll(string(data), "\r\n", "\n"); {
	case errors.Is(err, fs.ErrNotExist):
		g.fail("there is no " + file + "; to write it, " + remedy)
	case err != nil:
		g.fail(err.Error())
	case got != want:
		diff := strings.SplitAfterN(udiff.Unified(file, "this picture", want, got), "\n", maxDiffLines+1)
		if len(diff) > maxDiffLines {
			diff[maxDiffLines] = "…\n"
		}
		g.fail("the picture has changed. If that is right, " + remedy + "\n" + strings.Join(diff, ""))
	}
}

package frametest

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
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
		g.fail("the picture differs from " + file + ". If that is right, " + remedy + "\n" + diff(want, got))
	}
}

// diff lists the lines that have gone and come, each with its number. It is not a library's,
// as a module that this package imports must be added to every game's go.sum.
func diff(before, after string) string {
	old, now := strings.Split(before, "\n"), strings.Split(after, "\n")
	var lines []string
	for i, j := 0, 0; i < len(old) || j < len(now); {
		gone, come := nextMatch(old[i:], now[j:])
		for ; gone > 0; gone, i = gone-1, i+1 {
			lines = append(lines, fmt.Sprintf("%4d -%s", i+1, old[i]))
		}
		for ; come > 0; come, j = come-1, j+1 {
			lines = append(lines, fmt.Sprintf("%4d +%s", j+1, now[j]))
		}
		if len(lines) > maxDiffLines {
			return strings.Join(append(lines[:maxDiffLines], "…"), "\n")
		}
		i, j = min(i+1, len(old)), min(j+1, len(now))
	}
	return strings.Join(lines, "\n")
}

// nextMatch returns the fewest lines to skip in a and b so that they begin alike, or all of both.
func nextMatch(a, b []string) (i, j int) {
	for skipped := range len(a) + len(b) {
		for i := max(0, skipped-len(b)+1); i <= min(skipped, len(a)-1); i++ {
			if a[i] == b[skipped-i] {
				return i, skipped - i
			}
		}
	}
	return len(a), len(b)
}

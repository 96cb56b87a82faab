package bundle

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Destination is where a game is written.
type Destination struct {
	Dir string
	Zip string // an archive of the same files, or "" for none
}

// check refuses to write where the next build would read, to write two things in one place, or to replace a zip of the user's.
func (to Destination) check(static Static, names []string) error {
	source, dir, archive := realPath(string(static)), realPath(to.Dir), realPath(to.Zip)
	const insideStatic = "%s is inside %s, all of which goes into each build; choose another place with %s"
	if _, inside := within(source, archive); inside && to.Zip != "" {
		return fmt.Errorf(insideStatic, to.Zip, static, "--zip")
	}
	for _, name := range slices.Concat(names, []string{recordName}) {
		if _, inside := within(source, pathIn(dir, name)); inside {
			return fmt.Errorf(insideStatic, pathIn(to.Dir, name), static, "-o")
		}
		if to.Zip != "" && overlaps(strings.ToLower(archive), strings.ToLower(pathIn(dir, name))) {
			return fmt.Errorf("%s collides with %s, which the build writes too; name another file with --zip", to.Zip, pathIn(to.Dir, name))
		}
	}
	if info, err := os.Stat(to.Dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file; name a folder with -o", to.Dir)
	}
	if to.Zip != "" {
		return checkZip(to.Zip)
	}
	return nil
}

// overlaps reports whether either path is the other, or is inside it.
func overlaps(a, b string) bool {
	_, aHoldsB := within(a, b)
	_, bHoldsA := within(b, a)
	return aHoldsB || bHoldsA
}

// realPath makes a path absolute, and follows the links in as much of it as exists.
func realPath(path string) string {
	path, _ = filepath.Abs(path) // without a current folder, the build has already failed
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(realPath(parent), filepath.Base(path))
	}
	return path
}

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
	Dir      string
	Zip      string // an archive of the same files, or "" for none
	Verifier string // the program for package verify, or "" for none
}

// check refuses to write where the next build would read, to write two things in one place, or to replace a zip of the user's.
func (to Destination) check(static Static, names []string) error {
	source, dir := realPath(string(static)), realPath(to.Dir)
	const insideStatic = "%s is inside %s, all of which goes into each build; choose another place with %s"
	var written []string
	for _, name := range slices.Concat(names, []string{recordName}) {
		if _, inside := within(source, pathIn(dir, name)); inside {
			return fmt.Errorf(insideStatic, pathIn(to.Dir, name), static, "-o")
		}
		written = append(written, pathIn(dir, name))
	}
	for _, extra := range [...]struct{ file, flag string }{{to.Zip, "--zip"}, {to.Verifier, "--verifier"}} {
		if extra.file == "" {
			continue
		}
		path := realPath(extra.file)
		if _, inside := within(source, path); inside {
			return fmt.Errorf(insideStatic, extra.file, static, extra.flag)
		}
		if i := slices.IndexFunc(written, func(other string) bool { return overlaps(strings.ToLower(path), strings.ToLower(other)) }); i >= 0 {
			return fmt.Errorf("%s collides with %s, which the build writes too; name another file with %s", extra.file, filepath.Base(written[i]), extra.flag)
		}
		written = append(written, path)
	}
	if info, err := os.Stat(to.Dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file; name a folder with -o", to.Dir)
	}
	if to.Verifier != "" {
		if err := checkVerifier(to.Verifier); err != nil {
			return err
		}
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

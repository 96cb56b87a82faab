package bundle

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/text/nfc"
)

// StaticName is the folder beside a game's Go files whose contents are published with it.
const StaticName = "static"

// Static is the path of a game's static folder, which need not exist and may be a link.
// Its methods show what is published: no dotfile, and nothing that lies outside it.
type Static string

// A Listing is what a static folder held at one moment.
type Listing struct {
	Files   []StaticFile
	LeftOut []string // each a path, with the reason

	static Static
}

// A StaticFile has the slash-separated name under which it is published. That has its accents composed, as code has.
type StaticFile struct {
	Name string
	Info fs.FileInfo

	source string // its name on disk
}

// List finds the files to publish. A name that cannot be published is an error.
func (s Static) List() (Listing, error) {
	found := Listing{static: s}
	info, err := os.Stat(string(s))
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() {
		return found, nil
	}
	if err != nil {
		return found, err
	}
	err = s.list(&found, ".", []fs.FileInfo{info})
	return found, err
}

// list adds one folder. The parents are that folder and those that lead to it.
func (s Static) list(found *Listing, folder string, parents []fs.FileInfo) error {
	entries, err := os.ReadDir(s.path(folder))
	if err != nil {
		return err
	}
	published := map[string]bool{}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		info, err := s.stat(name, entry, parents)
		if reason, ok := errors.AsType[leftOut](err); ok {
			found.LeftOut = append(found.LeftOut, s.path(name)+": "+reason.Error())
			continue
		}
		if err != nil {
			return err
		}
		if err := s.checkName(name); err != nil {
			return err
		}
		if published[nfc.String(name)] {
			return fmt.Errorf("%s is there twice, with its accents spelt in two ways; delete or rename one", s.path(name))
		}
		published[nfc.String(name)] = true
		if !info.IsDir() {
			found.Files = append(found.Files, StaticFile{nfc.String(name), info, name})
		} else if err := s.list(found, name, append(parents, info)); err != nil {
			return err
		}
	}
	return nil
}

// leftOut is the reason why something is not published.
type leftOut string

func (l leftOut) Error() string { return string(l) }

// stat describes the file or folder that an entry is or leads to.
func (s Static) stat(name string, entry fs.DirEntry, parents []fs.FileInfo) (fs.FileInfo, error) {
	if hasDotfile(name) {
		return nil, leftOut("its name begins with a dot")
	}
	if entry.Type() == fs.ModeSymlink {
		if _, err := s.resolve(name); err != nil {
			return nil, err
		}
	}
	info, err := os.Stat(s.path(name))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, leftOut("it was deleted just now")
	case err != nil:
		return nil, err
	case info.Mode().IsRegular():
		return info, nil
	case !info.IsDir() || entry.Type() == fs.ModeIrregular: // which a junction is, on Windows
		return nil, leftOut("it is neither a file nor a folder")
	case slices.ContainsFunc(parents, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }):
		return nil, leftOut("it is a link to a folder that holds it")
	}
	return info, nil
}

// resolve follows the links in a name, and returns the path within the folder at which they end.
func (s Static) resolve(name string) (string, error) {
	root, rootErr := filepath.EvalSymlinks(string(s))
	target, err := filepath.EvalSymlinks(s.path(name))
	if rootErr != nil || err != nil {
		return "", leftOut("it is a broken link")
	}
	inside, ok := within(root, target)
	if !ok {
		return "", leftOut("it is a link that leads out of " + StaticName)
	}
	if inside != "." && hasDotfile(filepath.ToSlash(inside)) {
		return "", leftOut("it is a link to a name that begins with a dot")
	}
	return inside, nil
}

// checkName refuses a name that would fail on some host. Many hosts ignore case, as macOS and Windows do.
func (s Static) checkName(name string) error {
	for _, own := range builtNames {
		if !strings.EqualFold(name, own) {
			continue
		}
		remedy := "rename it"
		if own == PageName {
			remedy = "rename it, or make it the game's page by moving it beside the Go files as " + PageName
		}
		return fmt.Errorf("%s collides with the %s that every build has; %s", s.path(name), own, remedy)
	}
	if !isPortable(name) {
		return fmt.Errorf("the name %q has a backslash or is not UTF-8, so a zip or an address cannot hold it; rename it", s.path(name))
	}
	return nil
}

// Open opens a file that is published, and never a folder.
func (s Static) Open(name string) (*os.File, error) {
	if s.checkName(name) != nil {
		return nil, &fs.PathError{Op: "open", Path: s.path(name), Err: fs.ErrNotExist}
	}
	return OpenPublic(string(s), nfc.Find(os.DirFS(string(s)), name))
}

// OpenPublic opens a plain file in a folder. It finds no name that begins with a dot, and follows no link to one or out of the folder.
func OpenPublic(folder, name string) (*os.File, error) {
	missing := &fs.PathError{Op: "open", Path: pathIn(folder, name), Err: fs.ErrNotExist}
	inside, err := Static(folder).resolve(name)
	if err != nil || hasDotfile(name) {
		return nil, missing
	}
	info, err := os.Stat(missing.Path) // first, as opening a pipe would wait
	if err != nil || !info.Mode().IsRegular() {
		return nil, missing
	}
	return os.OpenInRoot(folder, inside)
}

// isPortable reports whether a zip and an address can hold a name, and whether it stays inside its folder on any system.
func isPortable(name string) bool { return fs.ValidPath(name) && !strings.Contains(name, `\`) }

func (s Static) path(name string) string { return pathIn(string(s), name) }

func hasDotfile(name string) bool { return strings.Contains("/"+name, "/.") }

// within returns the path from a folder to a target, and whether the target is in the folder or is the folder.
func within(folder, target string) (string, bool) {
	relative, err := filepath.Rel(folder, target)
	return relative, err == nil && filepath.IsLocal(relative)
}

package bundle

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

// An update makes a folder hold the files of a new build, and no others from earlier builds.
type update struct {
	dir    string
	remove []string // an earlier build's files that have changed or are gone
	write  digests
}

// planUpdate fails if a file of the user's is in the way.
func planUpdate(ctx context.Context, dir string, files digests) (update, error) {
	out, err := readOutput(ctx, dir)
	if err != nil {
		return update{}, err
	}
	plan := update{dir: dir, write: digests{}}
	var obstacles []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		switch obstacle := out.obstacle(name); {
		case obstacle == "":
			plan.write[name] = files[name]
		case digestOf(ctx, pathIn(dir, name)) != files[name]: // if it is the same, it can stay, and stays the user's
			obstacles = append(obstacles, obstacle)
		}
	}
	if len(obstacles) > 0 {
		return update{}, out.inTheWay(slices.Compact(obstacles))
	}
	for name, sum := range out.ours {
		if files[name] != sum {
			plan.remove = append(plan.remove, name)
		}
	}
	return plan, nil
}

// apply moves the files in from temp, which also holds their record.
// In this order, the record in the folder is true of all our files there even if the build is killed.
func (u update) apply(temp string) error {
	for _, name := range u.remove {
		if err := os.Remove(pathIn(u.dir, name)); err != nil {
			return err
		}
		if _, replaced := u.write[name]; !replaced {
			removeEmptyFolders(u.dir, path.Dir(name))
		}
	}
	for _, name := range slices.AppendSeq([]string{recordName}, maps.Keys(u.write)) {
		if err := makeFolderFor(pathIn(u.dir, name)); err != nil {
			return err
		}
		if err := os.Rename(pathIn(temp, name), pathIn(u.dir, name)); err != nil {
			return err
		}
	}
	return nil
}

// removeEmptyFolders removes a folder of dir and then its parents, up to the first that holds something.
func removeEmptyFolders(dir, folder string) {
	for ; folder != "."; folder = path.Dir(folder) {
		info, err := os.Lstat(pathIn(dir, folder))
		if err != nil || !info.IsDir() {
			return
		}
		_ = os.Remove(pathIn(dir, folder)) // it fails unless the folder is empty
	}
}

// An output is a folder to build into.
type output struct {
	dir       string
	hasRecord bool
	ours      digests // the files that a build wrote, and that are still as it left them
}

func readOutput(ctx context.Context, dir string) (output, error) {
	recorded, err := readRecord(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return output{dir: dir}, nil
	}
	out := output{dir: dir, hasRecord: true, ours: digests{}}
	for name, sum := range recorded {
		if !isPortable(name) {
			continue // no build wrote it, and it may lead out of the folder
		}
		if file := pathIn(dir, name); sum != "" && isPlainFile(file) && digestOf(ctx, file) == sum {
			out.ours[name] = sum
		}
	}
	return out, err
}

// obstacle returns the name of something of the user's that writing a file would replace, or "".
func (o output) obstacle(name string) string {
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if info, err := os.Stat(pathIn(o.dir, folder)); err == nil && info.IsDir() {
			break
		}
		if !o.isFree(folder) {
			return folder
		}
	}
	if !o.isFree(name) {
		return name
	}
	return ""
}

// isFree reports whether nothing will have a name once the earlier build's files are gone.
func (o output) isFree(name string) bool {
	info, err := os.Lstat(pathIn(o.dir, name))
	if err != nil || o.ours[name] != "" {
		return true
	}
	if info.IsDir() {
		entries, _ := os.ReadDir(pathIn(o.dir, name)) // one that cannot be read is not ours
		taken := func(entry fs.DirEntry) bool { return !o.isFree(path.Join(name, entry.Name())) }
		return len(entries) > 0 && !slices.ContainsFunc(entries, taken)
	}
	// Where the disk ignores case, it may be one of ours under another spelling.
	for own := range o.ours {
		if !strings.EqualFold(own, name) {
			continue
		}
		if ownInfo, err := os.Lstat(pathIn(o.dir, own)); err == nil && os.SameFile(ownInfo, info) {
			return true
		}
	}
	return false
}

func (o output) inTheWay(names []string) error {
	var message strings.Builder
	for _, name := range names {
		fmt.Fprintf(&message, "%s is not from an earlier build, or has changed since, and would be replaced.\n", pathIn(o.dir, name))
	}
	if !o.hasRecord {
		message.WriteString("The folder has no " + recordName + ", by which a build knows its own files.\n")
	}
	message.WriteString("Nothing was written. Move or delete what is in the way, or choose another folder with -o.")
	if slices.Contains(names, PageName) {
		message.WriteString("\nTo use a page of your own, put it beside the game's Go files as " + PageName + ".")
	}
	return errors.New(message.String())
}

// isPlainFile is false for a link.
func isPlainFile(file string) bool {
	info, err := os.Lstat(file)
	return err == nil && info.Mode().IsRegular()
}

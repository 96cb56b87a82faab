package serve

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/tool/bundle"
)

// sources are the files that a game is built from and that a user can edit.
// They are polled: that sees an editor's rename, a new folder and a network drive alike.
type sources struct {
	files []string // go.mod files, and embedded ones
	dirs  []string // of packages and of embedded files
}

// sourcesFormat lists the folder, the go.mod and the embedded files of each package outside the module cache.
const sourcesFormat = `{{with .Module}}{{if or .Main .Replace}}{{$.Dir}}` + "\t" + `{{.GoMod}}{{range $.EmbedFiles}}` + "\t" + `{{.}}{{end}}{{end}}{{end}}`

// find adds to what was known, as a broken file hides the packages that it imports.
func (s *sources) find(ctx context.Context, tools bundle.Toolchain, pattern string) error {
	out, err := tools.Go(ctx, "list", "-e", "-deps", "-f", sourcesFormat, "--", tools.Pattern(pattern))
	for line := range strings.SplitSeq(out, "\n") {
		fields := strings.Split(line, "\t")
		if len(fields) < 2 {
			continue
		}
		dir, goMod := fields[0], fields[1]
		s.dirs, s.files = append(s.dirs, dir), append(s.files, goMod, strings.TrimSuffix(goMod, ".mod")+".sum")
		for _, embedded := range fields[2:] {
			file := filepath.Join(dir, embedded)
			s.dirs, s.files = append(s.dirs, filepath.Dir(file)), append(s.files, file)
		}
	}
	slices.Sort(s.dirs)
	slices.Sort(s.files)
	s.files, s.dirs = slices.Compact(s.files), slices.Compact(s.dirs)
	return err
}

// fingerprint changes when a source does, or when a file comes or goes beside one.
// Writing to any other file, such as a log of this very server, does not change it.
// An error is a change too, so the build that follows reports it.
func (s *sources) fingerprint() string {
	var all strings.Builder
	stamp := func(file string) {
		if info, err := os.Stat(file); err != nil {
			fmt.Fprintln(&all, err)
		} else {
			fmt.Fprintln(&all, file, info.Size(), info.ModTime().UnixNano())
		}
	}
	for _, file := range s.files {
		stamp(file)
	}
	for _, dir := range s.dirs {
		entries, err := os.ReadDir(dir)
		fmt.Fprintln(&all, dir, err)
		for _, entry := range entries {
			switch name := entry.Name(); {
			case strings.HasPrefix(name, "."), strings.HasSuffix(name, "~"), strings.HasSuffix(name, "_test.go"):
			case name == bundle.StaticName: // it is watched separately, as it needs no build
			case strings.HasSuffix(name, ".go"), name == bundle.PageName:
				stamp(filepath.Join(dir, name))
			default:
				fmt.Fprintln(&all, dir, name)
			}
		}
	}
	return all.String()
}

package bundle

import (
	"fmt"
	"os"
	"regexp"
	"slices"
)

// noJekyllName is an empty file that has GitHub Pages publish a folder as it is.
const noJekyllName = ".nojekyll"

// jekyllDrops matches the names that Jekyll leaves out of a site.
var jekyllDrops = regexp.MustCompile(`(^|/)[_#~]|~($|/)|^(node_modules|vendor)/`)

// needsNoJekyll is true only if it must be, as the folder may also hold a site that Jekyll renders.
func needsNoJekyll(static Listing, dir string) bool {
	if own, err := os.Stat(pathIn(dir, noJekyllName)); err == nil && own.Size() > 0 {
		return false
	}
	return slices.ContainsFunc(static.Files, func(f StaticFile) bool { return jekyllDrops.MatchString(f.Name) })
}

// itchWarning returns "" if itch.io takes a zip of so many files.
func itchWarning(files int) string {
	const most = 1000
	if files <= most {
		return ""
	}
	return fmt.Sprintf("Warning: the zip has %d files, and itch.io refuses more than %d. Join small files, as into sprite sheets, or embed them.\n", files, most)
}

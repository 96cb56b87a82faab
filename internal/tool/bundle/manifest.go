package bundle

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/frameloop/frameloop/internal/service/assets/manifest"
	"github.com/frameloop/frameloop/internal/service/transfer"
)

// ManifestName is that of the list of static files, which only a game that calls Load has.
const ManifestName = manifest.Name

// buildName matches [manifest.Build] in a program. The linker drops it from one that does not call Load.
var buildName = regexp.MustCompile(`frameloop build [-0-9a-f]{16}`)

// nameBuild gives a program a name that follows from its code, so that it knows a manifest or a player of another build.
func nameBuild(program []byte) []byte {
	sum := sha256.Sum256(program)
	program = bytes.ReplaceAll(program, []byte(transfer.Program), fmt.Appendf(nil, "frameloop program %.8x", sum))
	return bytes.ReplaceAll(program, []byte(manifest.Build), fmt.Appendf(nil, "frameloop build %.8x", sum))
}

// BuildOf returns the name that a program expects in its manifest.
func BuildOf(program []byte) string { return string(buildName.Find(program)) }

// CallsLoad reports whether the program among the files does.
func (f Files) CallsLoad() bool { return buildName.Match(f[wasmName]) }

// Manifest reads all the files that are published, and describes them for the program among some files.
func (s Static) Manifest(program Files) (manifest.Manifest, error) {
	listing, err := s.List()
	if err != nil {
		return manifest.Manifest{}, err
	}
	return listing.manifest(program)
}

func (l Listing) manifest(program Files) (manifest.Manifest, error) {
	var names []string
	for _, file := range l.Files {
		if strings.EqualFold(file.Name, ManifestName) {
			return manifest.Manifest{}, fmt.Errorf("%s collides with the list of files that Load needs; rename it", l.static.path(file.source))
		}
		names = append(names, file.source)
	}
	m, err := manifest.Describe(os.DirFS(string(l.static)), names)
	m.Build = BuildOf(program[wasmName])
	return m, err
}

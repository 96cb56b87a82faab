package bundle

import (
	"bytes"
	"fmt"
	"os"
	"strings"

	"github.com/frameloop/frameloop/internal/service/assets/manifest"
)

// ManifestName is that of the list of static files, which only a game that calls Load has.
const ManifestName = manifest.Name

// CallsLoad reports whether the program among the files does. The linker drops the manifest's name from any other.
func (f Files) CallsLoad() bool { return bytes.Contains(f[wasmName], []byte(ManifestName)) }

// Manifest reads all the files that are published, and describes them.
func (s Static) Manifest() ([]byte, error) {
	listing, err := s.List()
	if err != nil {
		return nil, err
	}
	var names []string
	for _, file := range listing.Files {
		if strings.EqualFold(file.Name, ManifestName) {
			return nil, fmt.Errorf("%s collides with the list of files that Load needs; rename it", s.path(file.Name))
		}
		names = append(names, file.Name)
	}
	return manifest.Write(os.DirFS(string(s)), names)
}

func (s Site) addManifest() (err error) {
	if s.Built.CallsLoad() {
		s.Built[ManifestName], err = s.Static.Manifest()
	}
	return err
}

package capture

import (
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/frameloop/frameloop/internal/tool/bundle"
)

// A fileServer serves the folder of a page that was given as a file.
type fileServer struct {
	root string // the folder that is served, as the user would write it
	page string // the file
	name string // the page's path in the address, with no first slash

	mu     sync.Mutex
	remedy string // for the first request that was refused, if one is known
	above  int    // how many folders up the remedy's root is
}

// ServeHTTP serves the page, and the files that a public host would: no listing, no dotfile, and no link that leads out.
func (s *fileServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(path.Clean("/"+r.URL.Path), "/")
	if strings.HasSuffix(r.URL.Path, "/") {
		name = path.Join(name, bundle.PageName)
	}
	file, err := s.open(name)
	if err == nil {
		defer file.Close()
		http.ServeContent(w, r, name, time.Time{}, file)
		return
	}
	if index, err := s.open(path.Join(name, bundle.PageName)); err == nil {
		_ = index.Close()
		folder := *r.URL
		folder.Path = "/" + name + "/"
		http.Redirect(w, r, folder.String(), http.StatusFound)
		return
	}
	s.findRemedy(name)
	http.NotFound(w, r)
}

func (s *fileServer) open(name string) (*os.File, error) {
	if name == s.name {
		return os.Open(s.page) // the user named it, wherever it leads
	}
	return bundle.OpenPublic(s.root, name)
}

// findRemedy looks for a missing file in the folders above. A browser turns ../lib.js into /lib.js at the top.
func (s *fileServer) findRemedy(name string) {
	const mostAbove = 4
	s.mu.Lock()
	defer s.mu.Unlock()
	if strings.HasPrefix(name, "favicon.") {
		return
	}
	folder := s.root
	for above := 1; above <= mostAbove; above++ {
		folder = filepath.Join(folder, "..")
		// A link in the folder may also lead to a place that is within a higher one.
		inside, _ := relative(folder, filepath.Join(s.root, filepath.FromSlash(name)))
		for _, candidate := range []string{name, inside} {
			file, err := bundle.OpenPublic(folder, candidate)
			if err != nil {
				continue
			}
			_ = file.Close()
			if above > s.above {
				s.above, s.remedy = above, fmt.Sprintf("%s lies outside the folder that is served; add --root %q", firstLine(name), folder)
			}
			return
		}
	}
	if info, err := os.Stat(filepath.Join(s.root, filepath.FromSlash(name))); err == nil && !info.IsDir() && s.remedy == "" {
		s.remedy = firstLine(name) + " is not served, as it has a name that begins with a dot or is a link out of the folder; copy it there, or give the address of a server of your own"
	}
}

func (s *fileServer) knownRemedy() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.remedy
}

// relative returns the path from a folder to a file, with slashes, and whether the file is in the folder.
func relative(folder, file string) (string, bool) {
	folder, _ = filepath.Abs(folder) // with no current folder, nothing was found to begin with
	file, _ = filepath.Abs(file)
	name, err := filepath.Rel(folder, file)
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name)
}

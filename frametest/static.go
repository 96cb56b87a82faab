package frametest

import (
	"bytes"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/canvas/images"
	"github.com/frameloop/frameloop/internal/service/assets"
	"github.com/frameloop/frameloop/internal/service/assets/manifest"
	"github.com/frameloop/frameloop/internal/service/transfer"
	"github.com/frameloop/frameloop/internal/text/nfc"
)

// Static gives [frameloop.Env.Load] other files than those in the static folder of the test's package.
func Static(files fs.FS) Option { return func(s *setup) { s.network.static = files } }

// DelayLoads has each load take some of the display's time. Without it, one ends with the next frame.
func DelayLoads(d time.Duration) Option { return func(s *setup) { s.network.loadDelay = d } }

// FailLoads cuts the connection for some files or folders of static/, or with "." for all.
// The bad-asset error that follows does not end the test.
func FailLoads(names ...string) Option { return func(s *setup) { s.network.failing = names } }

// SetFailLoads replaces the names of [FailLoads]. With none, all files arrive.
func (g *Game[S]) SetFailLoads(names ...string) { g.page.network.failing = names }

// staticDue has all the files of a load arrive together, although only a few are asked for at a time.
func (n *network) staticDue(e *exchange) time.Duration {
	if assets.NameIn(e.URL) == manifest.Name {
		return e.began
	}
	if !slices.ContainsFunc(n.exchanges, func(other *exchange) bool { return other.Static && assets.NameIn(other.URL) != manifest.Name }) {
		n.loadsDue = e.began + n.loadDelay
	}
	return n.loadsDue
}

func (n *network) answerStatic(name string) transfer.Answer {
	for _, failing := range n.failing {
		if failing == "." || strings.HasPrefix(name+"/", nfc.String(failing)+"/") {
			return transfer.Answer{Fault: transfer.Unreachable}
		}
	}
	data, err := nfc.ReadFile(n.static, name)
	if name == manifest.Name {
		data, err = manifest.Write(n.static, publishedNames(n.static))
	}
	if err != nil {
		return transfer.Answer{Status: http.StatusNotFound}
	}
	return transfer.Answer{Status: http.StatusOK, Body: bytes.NewReader(data)}
}

// publishedNames leaves out dotfiles, as a build does.
func publishedNames(files fs.FS) (names []string) {
	var add func(folder string)
	add = func(folder string) {
		entries, _ := fs.ReadDir(files, folder) // a folder that is not there has none
		for _, entry := range entries {
			name := path.Join(folder, entry.Name())
			switch info, err := fs.Stat(files, name); {
			case err != nil || strings.HasPrefix(entry.Name(), "."):
			case info.IsDir():
				add(name)
			default:
				names = append(names, name)
			}
		}
	}
	add(".")
	return names
}

// DecodeImage implements stage.Devices.
func (p *page) DecodeImage(id images.ImageID, name string, file transfer.Blob, done func(fault string)) {
	p.Load(id, name, transfer.Bytes(file), done)
}

// DecodeSound implements stage.Devices. Of a sound, only its length is kept.
func (*page) DecodeSound(file transfer.Blob, done func(samples any, fault string)) {
	if data := transfer.Bytes(file); isAudio(string(data)) {
		done(lengthInSeconds(data), "")
	} else {
		done(nil, "it is not a sound file")
	}
}

// Collect implements stage.Devices.
func (*page) Collect() {}

package assets

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/canvas/images"
	"github.com/frameloop/frameloop/internal/service/assets/manifest"
	"github.com/frameloop/frameloop/internal/service/fonts"
	"github.com/frameloop/frameloop/internal/service/sound"
	"github.com/frameloop/frameloop/internal/service/transfer"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/text/percent"
)

const (
	// maxDownloads is what a browser allows one server over HTTP/1.1.
	maxDownloads = 6
	maxSilence   = 30 * time.Second
)

// A library is the files that a stage has, or is getting.
type library struct {
	entries        []manifest.Entry // nil until the manifest has come
	cancelManifest func()           // while it is on its way

	files     map[string]*file
	queue     []*file
	downloads int
	buffer    []byte // for checksums

	released   []*file // in this turn
	collectDue bool
}

type state uint8

const (
	queued state = iota
	downloading
	decoding
	decoded
	failed
	freed
)

type file struct {
	manifest.Entry
	state    state
	received int
	fault    string
	retried  bool

	cancel   func() // while it is downloading
	contents transfer.Blob
	image    *images.Image
	sound    *sound.Decoded
	freeFont func()
}

func (s *service) get(url string, progress func(int), done func(transfer.Answer)) (cancel func()) {
	return s.link.Download(transfer.Request{URL: url, Static: true, MaxSilence: maxSilence}, progress, done)
}

// uncached is a query that no cache has seen.
func uncached() string { return strconv.FormatUint(rand.Uint64(), 36) }

func (s *service) fetchManifest() {
	if s.cancelManifest != nil {
		return
	}
	over := false
	cancel := s.get(manifest.Name+"?"+uncached(), func(int) {}, func(a transfer.Answer) {
		over, s.cancelManifest = true, nil
		s.takeManifest(a)
		s.link.Do(s.report)
	})
	if !over {
		s.cancelManifest = cancel
	}
}

func (s *service) takeManifest(a transfer.Answer) {
	fault := explainAnswer(manifest.Name, a)
	if fault == "" {
		switch m, ok := manifest.Parse(string(transfer.Bytes(a.Body))); {
		case !ok:
			fault = explainDamage(manifest.Name, a.Body)
		case !m.IsForThisProgram():
			fault = otherBuild
			s.refreshProgram()
		default:
			s.entries = append([]manifest.Entry{}, m.Entries...) // not nil, even if there are none
		}
	}
	for _, f := range s.folders {
		if f.fault = fault; fault == "" {
			f.list()
		}
	}
}

// refreshProgram replaces the program in the browser's cache, from which a reload would take it again.
func (s *service) refreshProgram() {
	request := transfer.Request{Header: map[string]string{"Cache-Control": "no-cache"}, MaxSilence: maxSilence}
	s.link.Download(request, func(int) {}, func(transfer.Answer) {})
}

// want returns a file, and queues it unless it is there or on its way.
func (s *service) want(entry manifest.Entry) *file {
	f := s.files[entry.Name]
	switch {
	case f == nil:
		f = &file{Entry: entry}
		s.files[entry.Name] = f
	case f.state == failed:
		f.state, f.received, f.retried = queued, 0, true
	default:
		return f
	}
	s.queue = append(s.queue, f)
	return f
}

func (s *service) startDownloads() {
	for s.downloads < maxDownloads && len(s.queue) > 0 {
		f := s.queue[0]
		s.queue = s.queue[1:]
		if f.state == queued {
			s.download(f)
		}
	}
}

func (s *service) download(f *file) {
	// With the checksum in it, no cache has another version at this address. One may have a failure.
	url := "./" + string(percent.Escape(nil, cmp.Or(f.Copy, f.Name), isReserved)) + "?v=" + strconv.FormatUint(uint64(f.Checksum), 36)
	if f.retried {
		url += "&" + uncached()
	}
	f.state = downloading
	s.downloads++
	f.cancel = s.get(url, func(bytes int) {
		f.received = bytes
		s.link.Do(s.link.Refresh)
	}, func(a transfer.Answer) {
		f.state = decoding
		s.downloads--
		s.take(f, a)
		s.startDownloads()
	})
}

// NameIn returns the file that one of this package's URLs asks for. It is for the hosts that have no server.
func NameIn(url string) string {
	escaped, _, _ := strings.Cut(url, "?")
	return percent.Unescape(strings.TrimPrefix(escaped, "./"))
}

func isReserved(r rune) bool {
	isPlain := 'a' <= r|0x20 && r|0x20 <= 'z' || '-' <= r && r <= '9' || r == '_'
	return !isPlain
}

func (s *service) take(f *file, a transfer.Answer) {
	fault := explainAnswer(f.Name, a)
	if fault == "" {
		if f.contents = s.original(&f.Entry, a.Body); f.contents == nil {
			fault = explainDamage(f.Name, a.Body)
		}
	}
	if a.Fault == transfer.TimedOut { // or each of the others would wait as long
		for _, other := range s.queue {
			if other.state == queued {
				other.state, other.fault = failed, explainAnswer(other.Name, a)
			}
		}
		s.queue = nil
	}
	if fault != "" {
		s.finish(f, fault)
		return
	}
	f.received = f.Size
	s.decode(f, func(fault string) {
		if f.state != freed {
			s.finish(f, explainUndecoded(&f.Entry, fault))
		}
	})
}

func (s *service) decode(f *file, done func(fault string)) {
	media, open := s.link.Media()
	switch kind := f.Kind(); {
	case kind == manifest.Image:
		cache := s.list.Images
		image := &images.Image{ID: cache.NewID(), Width: f.Width, Height: f.Height}
		f.image = image
		if !open {
			done("")
			return
		}
		media.DecodeImage(image.ID, f.Name, f.contents, func(fault string) {
			if fault == "" {
				fault = cache.Measure(image)
			}
			done(fault)
		})
	case kind == manifest.Sound && !open:
		f.sound = new(sound.Decoded) // or the scene would read the file
		done("")
	case kind == manifest.Sound:
		media.DecodeSound(f.contents, func(samples any, fault string) {
			if f.state != freed {
				f.sound = &sound.Decoded{Samples: samples, Fault: fault}
			}
			done("") // browsers differ in their formats, so only using it is an error
		})
	case kind == manifest.Font && open:
		f.freeFont = fonts.Hold(s.link, media, transfer.Bytes(f.contents), done)
	default:
		done("")
	}
}

func (s *service) finish(f *file, fault string) {
	f.state, f.fault = decoded, fault
	if fault != "" {
		s.empty(f)
		f.state = failed
	}
	s.link.Do(s.report)
}

// empty frees all that a file holds.
func (s *service) empty(f *file) {
	if f.state == downloading {
		f.cancel()
		s.downloads--
	}
	if f.image != nil {
		s.list.Renderer.Free(f.image.ID)
		s.list.Repaint()
	}
	if f.sound != nil {
		*f.sound = sound.Decoded{}
	}
	if f.freeFont != nil {
		f.freeFont()
	}
	f.cancel, f.contents, f.image, f.sound, f.freeFont = nil, nil, nil, nil, nil
}

// sweep frees the files that were released, and that no folder has.
func (s *service) sweep() {
	if len(s.released) > 0 {
		kept := map[*file]bool{}
		for _, folder := range s.folders {
			for _, f := range folder.files {
				kept[f] = true
			}
		}
		for _, f := range slices.DeleteFunc(s.released, func(f *file) bool { return kept[f] }) {
			s.free(f)
		}
		s.released = nil
		s.link.Do(func() { s.link.Notify(stage.FilesFreed) })
		s.startDownloads()
	}
	if media, open := s.link.Media(); open && s.collectDue {
		s.collectDue = false
		media.Collect()
	}
}

func (s *service) free(f *file) {
	s.empty(f)
	f.state, s.collectDue = freed, true
	delete(s.files, f.Name)
}

func (s *service) close() {
	if s.cancelManifest != nil {
		s.cancelManifest()
	}
	for _, f := range s.files {
		s.free(f)
	}
	s.queue = nil
	s.sweep()
}

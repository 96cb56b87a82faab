package sound

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
)

// A stream is music, which a media element fetches as it plays.
type stream struct {
	out   *webAudio
	url   string
	other string // a URL to try if that one fails, or ""
	done  func(bytes int, fault string)

	// A file from disk or from another origin plays, but Web Audio would get only silence from it.
	sameOrigin bool
	probe      dom.Scope
}

// loadStream reads only the file's first bytes, so that a bad one is reported before it is needed.
func loadStream(out *webAudio, path string, done func(bytes int, fault string)) *stream {
	s := &stream{out: out, done: done}
	err := dom.Try(func() {
		likely, other := addresses(path)
		if other != "" {
			s.other = dom.Window.Get("URL").New(other, out.programURL).Get("href").String()
		}
		url := dom.Window.Get("URL").New(likely, out.programURL)
		s.url = url.Get("href").String()
		s.sameOrigin = url.Get("protocol").String() != "file:" && url.Get("origin").Equal(dom.Window.Get("origin"))
		element := s.newElement("metadata", &s.probe, 0)
		s.probe.Listen(element, "loadedmetadata", func(js.Value) { s.probe.Close() })
	})
	if err != nil {
		done(0, err.Error())
	}
	return s
}

// newElement returns a media element that lets go of its connection some time after the scope has closed.
func (s *stream) newElement(preload string, scope *dom.Scope, lingerMs float64) js.Value {
	element := dom.Document.Call("createElement", "audio")
	element.Set("preload", preload)
	if s.sameOrigin {
		element.Set("crossOrigin", "anonymous") // so that a redirect to another origin gives sound or an error, and not silence
	}
	element.Set("src", s.url)
	scope.DeferCall(dom.Window, "setTimeout", bound(element, "load"), lingerMs)
	scope.DeferCall(dom.Window, "setTimeout", bound(element, "removeAttribute"), lingerMs, "src")
	scope.Listen(element, "error", func(js.Value) {
		if s.other != "" && element.Get("src").String() != s.other {
			wasPlaying := !element.Get("paused").Bool()
			if element.Set("src", s.other); wasPlaying {
				dom.Then(element.Call("play"), func(js.Value) {}, func(js.Value) {})
			}
			return
		}
		s.done(0, s.url+" was not found, was refused, or is not in a format that this browser knows")
	})
	return element
}

func (s *stream) Free() { s.probe.Close() }

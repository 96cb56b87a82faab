package stage

import (
	"strings"

	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/suggest"
)

// A Setting gives text to an option or, with a name such as "data-count", to a
// parameter of the scene. Nil text removes what was given.
type Setting struct {
	Name string
	Text *string
}

const paramPrefix = "data-"

// Open applies the first settings, builds the scene, and runs the commands
// that the page gave while it waited, all before any event goes out.
func (s *Stage) Open(settings []Setting, commands ...func()) {
	s.do(func() {
		s.apply(settings)
		s.syncHost() // the canvas takes its size on the page from the scene's
		s.load()
		for _, command := range commands {
			command()
		}
	})
}

// Configure changes settings. A bad one is reported and keeps its last good value.
// The scene is built afresh if its constructor relied on one that changed.
func (s *Stage) Configure(settings ...Setting) {
	s.do(func() {
		before := s.options
		stale, redraw := s.apply(settings)
		now := &s.options
		resized := now.Width != before.Width || now.Height != before.Height
		s.dirty = s.dirty || s.state != loop.Running && redraw || resized || now.Overlay != before.Overlay
		switch {
		case suggest.Fold(now.Scene) != suggest.Fold(before.Scene):
			s.load()
			return
		case s.env == nil:
			return
		case stale || resized && s.env.builtOnSize:
			s.rebuild()
		}
		if now.Autoplay && !before.Autoplay && s.run.State() == loop.Stopped {
			s.autoplay()
		}
	})
}

// apply reports whether a parameter changed that the constructor read, or that the scene read at all.
func (s *Stage) apply(settings []Setting) (stale, redraw bool) {
	for _, setting := range settings {
		name, isParam := strings.CutPrefix(setting.Name, paramPrefix)
		if isParam {
			read := s.setParam(name, setting.Text)
			stale, redraw = stale || read != nil && read.byConstructor, redraw || read != nil
		} else if err := s.options.Set(name, setting.Text); err != nil {
			s.warn(BadOption, err.Error())
		}
	}
	s.loop.Configure(s.options.Pace())
	return stale, redraw
}

// setParam returns how the scene has read the parameter, if it has and the value changed.
func (s *Stage) setParam(name string, text *string) *reading {
	var read *reading
	if s.env != nil {
		read = s.env.readings[name]
	}
	old, had := s.params[name]
	switch {
	case text == nil && had:
		delete(s.params, name)
	case text != nil && (!had || *text != old) && s.accepts(name, *text, read):
		s.params[name] = *text
	default:
		return nil
	}
	if read != nil {
		read.parsed = false
	}
	return read
}

func (s *Stage) accepts(name, text string, read *reading) bool {
	if read == nil || !read.numeric {
		return true
	}
	_, err := read.allowed.Parse(paramPrefix+name, text)
	if err != nil {
		s.warn(BadOption, err.Error())
	}
	return err == nil
}

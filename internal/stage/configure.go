package stage

import (
	"strings"

	"github.com/frameloop/frameloop/internal/stage/lifecycle"
	"github.com/frameloop/frameloop/internal/text/suggest"
	"github.com/frameloop/frameloop/internal/world"
	"github.com/frameloop/frameloop/internal/world/params"
)

// A Setting gives text to an option or, with a name such as "data-count", to a
// parameter of the scene. Nil text removes what was given.
type Setting struct {
	Name string
	Text *string
}

// Open applies the first settings, builds the scene, and runs the commands
// that the page gave while it waited, all before any event goes out.
func (s *Stage) Open(settings []Setting, early ...func()) {
	s.turns.do(func() {
		s.prepare(settings, early)
		s.build()
	})
}

// Prepare is Open for a Stage whose next command is Replay. It builds no scene, as
// that would be live for a moment, and could change the saved values that the replay has.
func (s *Stage) Prepare(settings []Setting, early ...func()) {
	s.turns.do(func() { s.prepare(settings, early) })
}

func (s *Stage) prepare(settings []Setting, early []func()) {
	s.setOptions(settings)
	s.setParams(settings)

	// The canvas takes its size on the page from the scene's, and the host answers with its view.
	s.syncHost()
	s.turns.catchUp()

	for _, command := range early {
		command() // it waits for this command to end, ahead of any that the constructor gives
	}
	s.chooseScene()
}

// Configure changes settings. A bad one is reported and keeps its last good value.
// The scene is built afresh if its constructor relied on one that changed.
func (s *Stage) Configure(settings ...Setting) {
	s.wakeBeforeCommand()
	s.turns.do(func() {
		before := s.options
		impact := s.setOptions(settings)
		if suggest.Fold(s.options.Scene) != suggest.Fold(before.Scene) {
			s.changeScene(settings)
			return
		}
		switch max(impact, s.setParams(settings), s.followRecord(before.Record)) {
		case world.Rebuild:
			s.rebuild()
		case world.Redraw:
			s.dirty = s.dirty || s.state != lifecycle.Running // a running loop draws soon enough
		}
		if s.options.Autoplay && !before.Autoplay && s.world.Built() && !s.cycle.Started() {
			s.autoplay()
		}
	})
}

// changeScene drops the old scene first, as it has no say in the parameters of the new one.
func (s *Stage) changeScene(settings []Setting) {
	values := s.paramValues()
	values.ForAnotherScene()
	s.cycle.Failed = false
	s.dropScene(values)
	s.setParams(settings)
	s.opening = nil
	s.chooseScene()
	s.build()
}

func (s *Stage) setOptions(settings []Setting) world.Impact {
	before := s.options
	for _, setting := range settings {
		if strings.HasPrefix(setting.Name, params.Prefix) {
			continue
		}
		if err := s.options.Set(setting.Name, setting.Text); err != nil {
			s.warn(BadOption, err.Error())
		}
	}
	s.configureLoop()
	s.cycle.WhenHidden, s.cycle.WhenBlurred = lifecycle.Policy(s.options.WhenHidden), lifecycle.Policy(s.options.WhenBlurred)
	if s.options.Overlay != before.Overlay {
		s.dirty = true
	}
	if s.options.Renderer != before.Renderer {
		s.list.Renderer.Choose(s.options.Renderer)
		s.list.Repaint()
		s.dirty = true
	}
	s.notify(OptionsChanged)

	impact := world.NoImpact
	width, height := s.options.PageSize()
	if oldWidth, oldHeight := before.PageSize(); width != oldWidth || height != oldHeight {
		s.dirty = true
		impact = s.send(world.Change{Kind: world.Resize, Width: width, Height: height})
	}
	if s.options.HasSeed && (!before.HasSeed || s.options.Seed != before.Seed) {
		impact = max(impact, s.send(world.Change{Kind: world.Reseed, Seed: uint32(s.options.Seed)}))
	}
	return impact
}

func (s *Stage) setParams(settings []Setting) (impact world.Impact) {
	for _, setting := range settings {
		if name, isParam := strings.CutPrefix(setting.Name, params.Prefix); isParam {
			impact = max(impact, s.send(world.Change{Kind: world.Param, Name: name, Text: setting.Text}))
		}
	}
	return impact
}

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
func (s *Stage) Open(settings []Setting, commands ...func()) {
	s.turns.do(func() {
		s.setOptions(settings)
		s.setParams(settings)

		// The canvas takes its size on the page from the scene's, and the host answers with its view.
		s.syncHost()
		s.turns.catchUp()

		for _, command := range commands {
			command() // it waits for this command to end, ahead of any that the constructor gives
		}
		s.load()
	})
}

// Prepare is Open for a Stage whose first scene will come from a recording.
func (s *Stage) Prepare(settings []Setting) {
	s.turns.do(func() {
		s.setOptions(settings)
		s.setParams(settings)
	})
}

// Configure changes settings. A bad one is reported and keeps its last good value.
// The scene is built afresh if its constructor relied on one that changed.
func (s *Stage) Configure(settings ...Setting) {
	s.wakeBeforeCommand()
	s.turns.do(func() {
		before := s.options
		effect := s.setOptions(settings)
		if suggest.Fold(s.options.Scene) != suggest.Fold(before.Scene) {
			s.changeScene(settings)
			return
		}
		switch max(effect, s.setParams(settings), s.followRecord(before.Record)) {
		case world.Rebuild:
			s.rebuild()
		case world.Redraw:
			s.dirty = s.dirty || s.state != lifecycle.Running // a running loop draws soon enough
		}
		if s.options.Autoplay && !before.Autoplay && s.world.Built() && !s.run.Started() {
			s.autoplay()
		}
	})
}

// followRecord acts on a change of the option record. A recording must have the whole of a run, so it waits for a fresh scene.
func (s *Stage) followRecord(before bool) world.Impact {
	switch {
	case !s.options.Record:
		s.recorder = nil
	case !before && !s.played && s.world.Built():
		return world.Rebuild
	}
	return world.NoImpact
}

// changeScene drops the old scene first, as it has no say in the parameters of the new one.
func (s *Stage) changeScene(settings []Setting) {
	values := s.paramValues()
	values.ForAnotherScene()
	s.run.Failed = false
	s.dropScene(values)
	s.setParams(settings)
	s.load()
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
	s.run.WhenHidden, s.run.WhenBlurred = lifecycle.Policy(s.options.WhenHidden), lifecycle.Policy(s.options.WhenBlurred)
	if s.options.Overlay != before.Overlay {
		s.dirty = true
	}
	s.notify(OptionsChanged)

	effect := world.NoImpact
	width, height := s.options.PageSize()
	if oldWidth, oldHeight := before.PageSize(); width != oldWidth || height != oldHeight {
		s.dirty = true
		effect = s.send(world.Change{Kind: world.Resize, Width: width, Height: height})
	}
	if s.options.HasSeed && (!before.HasSeed || s.options.Seed != before.Seed) {
		effect = max(effect, s.send(world.Change{Kind: world.Reseed, Seed: uint32(s.options.Seed)}))
	}
	return effect
}

func (s *Stage) setParams(settings []Setting) (effect world.Impact) {
	for _, setting := range settings {
		if name, isParam := strings.CutPrefix(setting.Name, params.Prefix); isParam {
			effect = max(effect, s.send(world.Change{Kind: world.Param, Name: name, Text: setting.Text}))
		}
	}
	return effect
}

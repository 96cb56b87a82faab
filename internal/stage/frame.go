package stage

import (
	"time"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/overlay"
)

// maxWork is the real time after which a frame gives up its remaining ticks, so
// that the page stays responsive when the clamp alone would allow thousands.
const maxWork = 100 * time.Millisecond

// Frame takes one browser frame: input, then updates, then one draw.
func (s *Stage) Frame(timestamp time.Duration) {
	if s.inScene || !s.enter() {
		return
	}
	switch {
	case s.state == loop.Running:
		s.env.used = true
		deadline := s.host.Now() + maxWork
		draw := s.loop.Advance(timestamp, func(t loop.Tick) bool {
			s.tick(t)
			s.catchUp()
			return s.host.Now() < deadline
		})
		s.dirty = s.dirty || draw
	case s.menuInput && s.inMenu():
		s.env.used = true
		s.input.Latch()
		s.menuInput = s.input.Waiting()
		s.call("UpdatePaused", s.env.scene.UpdatePaused)
		s.dirty = true
	}
	s.leave()
}

func (s *Stage) tick(t loop.Tick) {
	env := s.env
	env.used = true
	s.input.Latch()
	s.call("a timer", func() { env.timers.advance(t.End) })
	s.call("Update", func() { env.scene.Update(t) })
}

func (s *Stage) draw() {
	s.dirty = false
	if s.env == nil || s.env.waiting {
		return
	}
	width, height := s.view.Pixels(s.options.Width, s.options.Height)
	s.list.Begin(float64(width)/s.options.Width, float64(height)/s.options.Height)
	s.call("Draw", func() {
		s.env.scene.Draw(Frame{Tick: s.loop.Ticks(), Alpha: s.loop.Alpha(), FPS: s.loop.FPS(), Paused: s.run.State() == loop.Paused})
		if s.options.Overlay {
			cssWidth, cssHeight := s.view.size(s.options.Width, s.options.Height)
			s.list.Rebase(float64(width)/cssWidth, float64(height)/cssHeight)
			overlay.Draw(s.list, s.loop, cssWidth)
		}
		s.host.Resize(width, height)
		s.list.Play()
	})
}

// SetView records how the canvas is shown, and redraws if that changed.
func (s *Stage) SetView(v View) {
	s.do(func() {
		s.dirty = s.dirty || v != s.view
		s.view = v
	})
}

// Redraw draws the same picture again: the canvas lost it, or a font has arrived.
func (s *Stage) Redraw() {
	s.do(func() {
		s.list.Forget()
		s.dirty = true
	})
}

// Key takes a key event and reports whether the scene took it from the page.
func (s *Stage) Key(e input.KeyEvent) (taken bool) {
	taken = s.input.Key(e)
	s.heard()
	return taken
}

// Pointer takes a pointer event whose position is in CSS pixels from the canvas's top left.
func (s *Stage) Pointer(c input.Contact, began bool) {
	cssWidth, cssHeight := s.view.size(s.options.Width, s.options.Height)
	c.X, c.Y = c.X*s.options.Width/cssWidth, c.Y*s.options.Height/cssHeight
	s.input.Pointer(c, began)
	s.heard()
}

// Blur releases all input, because the canvas has lost the focus.
func (s *Stage) Blur() {
	s.input.ReleaseAll()
	s.heard()
}

// Takes reports whether the scene is listening for a key or a pointer button.
func (s *Stage) Takes(button string) bool { return s.input.Takes(button) }

// heard asks for one frame if a pause menu is waiting for input.
func (s *Stage) heard() {
	if s.inMenu() {
		s.do(func() { s.menuInput = true })
	}
}

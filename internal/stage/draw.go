package stage

import (
	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/canvas/overlay"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
	"github.com/frameloop/frameloop/internal/world"
)

func (s *Stage) draw() {
	s.dirty = false // the end of a seek and the end of loading each ask for a picture again
	if !s.world.Built() || !s.cycle.Loaded || !s.allows(pictures) {
		return
	}
	paused := s.cycle.State() == lifecycle.Paused
	if !s.live() || s.cycle.Held() {
		paused = s.world.Paused() // the viewer's pause is not the scene's
	}
	l := s.layout()
	wide, high := float64(l.pixelsWide), float64(l.pixelsHigh)
	s.list.Begin(l.pixelsWide, l.pixelsHigh)
	s.list.Translate(l.picture.X, l.picture.Y)
	s.list.Scale(l.picture.Width/l.width, l.picture.Height/l.height)
	s.world.Draw(world.Frame{
		Tick: s.loop.Ticks(), Alpha: s.loop.Alpha(), FPS: s.loop.FPS(), Paused: paused,
	})
	s.spend(&s.loop.Work().Draw)
	// If the browser refuses what the scene drew, that too fails this loop alone.
	s.world.Guard("Draw", func() {
		if !s.view.InUnits {
			s.eraseAround(l.picture, wide, high)
		}
		if s.options.Overlay {
			s.list.BeginOverlay(wide/l.store.Width, high/l.store.Height)
			overlay.Draw(s.list, s.loop, l.store.Width)
		}
		s.host.Resize(l.pixelsWide, l.pixelsHigh)
		s.list.Play()
	})
	s.spend(&s.loop.Work().Paint)
}

// eraseAround makes the margins of a picture transparent. A clip would not do, as Clear ignores it.
func (s *Stage) eraseAround(picture world.Box, wide, high float64) {
	opaque := canvas.Color{A: 0xff}
	right, bottom := picture.X+picture.Width, picture.Y+picture.Height
	s.list.Rebase(1, 1)
	s.list.Blend(canvas.Erase)
	if picture.Width < wide {
		s.list.FillRect(0, 0, picture.X, high, opaque)
		s.list.FillRect(right, 0, wide-right, high, opaque)
	}
	if picture.Height < high {
		s.list.FillRect(0, 0, wide, picture.Y, opaque)
		s.list.FillRect(0, bottom, wide, high-bottom, opaque)
	}
}

// Redraw draws the same picture again: the canvas lost it, or a font has arrived.
func (s *Stage) Redraw() {
	s.turns.do(func() {
		s.list.Forget()
		s.dirty = true
	})
}

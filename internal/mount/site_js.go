package mount

import (
	"syscall/js"
	"time"

	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/dom"
	"github.com/frameloop/frameloop/internal/raf"
	"github.com/frameloop/frameloop/internal/stage"
)

// A site is one stage on one canvas. It is the stage's host and the hub's client.
type site struct {
	stage   *stage.Stage
	hub     *raf.Hub
	element js.Value
	emit    func(stage.Event)
	scope   dom.Scope
	needs   stage.Needs

	layout
	ownsTabIndex bool
	touchAction  js.Value // the page's own
}

func newSite(hub *raf.Hub, catalog *stage.Catalog, element js.Value, player canvas.Player, emit func(stage.Event)) *site {
	s := &site{hub: hub, element: element, emit: emit}
	s.stage = stage.New(catalog, s, player)
	s.watchLayout()
	s.watchInput()
	s.scope.Listen(element, "contextrestored", func(js.Value) { s.stage.Redraw() })
	s.scope.Listen(dom.Document.Get("fonts"), "loadingdone", func(js.Value) { s.stage.Redraw() })
	hub.Add(s)
	s.scope.Defer(func() {
		s.needs.Frame = false
		hub.Remove(s)
	})
	return s
}

func (s *site) WantsFrame() bool              { return s.needs.Frame }
func (s *site) Frame(timestamp time.Duration) { s.stage.Frame(timestamp) }
func (s *site) SetHidden(hidden bool)         { s.stage.SetHidden(hidden) }

func (s *site) Emit(e stage.Event) { s.emit(e) }
func (s *site) Now() time.Duration { return raf.Now() }

func (s *site) ReducedMotion() bool {
	return dom.Window.Call("matchMedia", "(prefers-reduced-motion: reduce)").Get("matches").Bool()
}

func (s *site) Sync(needs stage.Needs) {
	before := s.needs
	s.needs = needs
	s.hub.Sync()
	s.syncInput()
	if needs.Width != before.Width || needs.Height != before.Height {
		s.syncLayout()
	}
}

package mount

import (
	"math/rand/v2"
	"syscall/js"
	"time"

	"github.com/frameloop/frameloop/internal/browser/dom"
	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/raf"
	"github.com/frameloop/frameloop/internal/stage"
)

// A site is one stage on one canvas. It is the stage's host and the hub's client.
//
// No call to the browser may end the program, or leave the stage in the middle of a turn.
// So each listener is guarded by its scope, and each method of the host guards itself.
type site struct {
	stage *stage.Stage
	hub   *raf.Hub
	alarm raf.Alarm
	emit  func(stage.Event)
	scope dom.Scope
	needs stage.Needs

	canvas  js.Value
	surface js.Value // takes the pointer: the canvas itself, or an element around it

	home
	layout
	fontWatch
	keys
	pads         pads
	watchesWheel bool
	gestureScope dom.Scope
}

func newSite(hub *raf.Hub, catalog *stage.Catalog, element, surface js.Value, newPlayer func(restored func()) canvas.Player, emit func(stage.Event)) *site {
	s := &site{hub: hub, emit: emit, canvas: element, surface: surface, layout: layout{zoom: 1}}
	s.stage = stage.New(catalog, s, newPlayer(func() { s.stage.Redraw() }))
	s.scope.Defer(s.homeScope.Close)
	s.scope.Defer(s.alarm.Stop)
	for _, setUp := range []func(){s.keepLayout, s.watchKeys, s.watchPointer, s.followDocument} {
		dom.Guard(setUp)
	}
	s.scope.Listen(element, "contextrestored", func(js.Value) { s.stage.Redraw() })
	s.scope.Listen(surface, "adopted", func(js.Value) { s.refresh() }) // see web/src/loader/protocol.ts
	hub.Add(s)
	s.scope.Defer(func() {
		s.needs.Frame = false
		s.fontTimer.Close()
		hub.Remove(s)
	})
	return s
}

func (s *site) WantsFrame() bool              { return s.needs.Frame }
func (s *site) Frame(timestamp time.Duration) { s.stage.Frame(timestamp) }
func (s *site) SetHidden(hidden bool)         { s.stage.SetHidden(hidden) }

func (s *site) Emit(e stage.Event) { dom.Guard(func() { s.emit(e) }) }
func (s *site) Now() time.Duration { return raf.Now() }

func (s *site) FreshSeed() uint32 { return rand.Uint32() }
func (s *site) Element() js.Value { return s.canvas }

func (s *site) ReducedMotion() (reduced bool) {
	dom.Guard(func() {
		reduced = dom.Window.Call("matchMedia", "(prefers-reduced-motion: reduce)").Get("matches").Bool()
	})
	return reduced
}

func (s *site) Sync(needs stage.Needs) {
	before := s.needs
	s.needs = needs
	dom.Guard(s.hub.Sync)
	if needs.Wakes != before.Wakes {
		dom.Guard(s.syncAlarm)
	}
	if needs.Hurry {
		dom.Guard(s.alarm.Hurry)
	}
	dom.Guard(s.syncKeys)
	if needs.Pointer != before.Pointer {
		dom.Guard(s.syncPointer)
	}
	if needs.Fonts != before.Fonts {
		dom.Guard(s.checkFonts)
	}
	if needs.Width != before.Width || needs.Height != before.Height {
		dom.Guard(s.syncLayout)
	}
}

func (s *site) syncAlarm() {
	s.alarm.Stop()
	if s.needs.Wakes {
		s.alarm.Start(s.wake)
	}
}

func (s *site) wake() {
	s.stage.Wake()
	if s.needs.Hurry {
		s.alarm.Hurry()
	}
}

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

// A host is one stage on one canvas. It is the stage's host and the hub's client.
//
// No call to the browser may end the program, or leave the stage in the middle of a turn.
// So each listener is guarded by its scope, and each method of the host guards itself.
type host struct {
	stage    *stage.Stage
	renderer canvas.BrowserRenderer
	hub      *raf.Hub
	alarm    raf.Alarm
	emit     func(stage.Event)
	scope    dom.Scope
	needs    stage.Needs

	canvas    js.Value
	inputArea js.Value // takes the pointer: the canvas itself, or an element around it

	ownerDocument
	layout
	fontWatch
	keys
	pads         pads
	watchesWheel bool
	gestureScope dom.Scope
	cursorScope  dom.Scope
}

func newHost(hub *raf.Hub, catalog *stage.Catalog, element, inputArea js.Value, newRenderer func(scope *dom.Scope, restored func()) canvas.BrowserRenderer, emit func(stage.Event)) *host {
	h := &host{hub: hub, emit: emit, canvas: element, inputArea: inputArea, layout: layout{zoom: 1}}
	h.renderer = newRenderer(&h.scope, func() { h.stage.Redraw() })
	h.stage = stage.New(catalog, h, h, h.renderer)
	if !inputArea.Equal(element) { // a page that mounts its own canvas brings its own buttons
		h.stage.LetPressesStart()
	}
	h.scope.Defer(h.documentScope.Close)
	h.scope.Defer(h.alarm.Stop)
	for _, setUp := range []func(){h.keepLayout, h.watchKeys, h.watchPointer, h.followDocument} {
		dom.Guard(setUp)
	}
	h.scope.Listen(element, "contextrestored", func(js.Value) { h.stage.Redraw() })
	h.scope.Listen(inputArea, "adopted", func(js.Value) { h.refresh() })        // see web/src/loader/protocol.ts
	h.scope.Listen(element, "frameloophold", func(js.Value) { h.stage.Hold() }) // see web/src/dev/served.ts
	h.offerInspection()
	hub.Add(h)
	h.scope.Defer(func() {
		h.needs.Frame = false
		h.fontTimer.Close()
		hub.Remove(h)
	})
	return h
}

func (h *host) WantsFrame() bool              { return h.needs.Frame }
func (h *host) Frame(timestamp time.Duration) { h.stage.Frame(timestamp) }
func (h *host) SetHidden(hidden bool)         { h.stage.SetHidden(hidden) }

func (h *host) Emit(e stage.Event) { dom.Guard(func() { h.emit(e) }) }
func (h *host) Now() time.Duration { return raf.Now() }

func (h *host) FreshSeed() uint32 { return rand.Uint32() }
func (h *host) Element() js.Value { return h.canvas }

func (h *host) ReducedMotion() bool { return mediaMatches("(prefers-reduced-motion: reduce)") }

func mediaMatches(query string) (matches bool) {
	dom.Guard(func() { matches = dom.Window.Call("matchMedia", query).Get("matches").Bool() })
	return matches
}

func (h *host) Sync(needs stage.Needs) {
	before := h.needs
	h.needs = needs
	dom.Guard(h.hub.Sync)
	if needs.Wakes != before.Wakes {
		dom.Guard(h.syncAlarm)
	}
	if needs.Hurry {
		dom.Guard(h.alarm.Hurry)
	}
	dom.Guard(h.syncKeys)
	if needs.Pointer != before.Pointer {
		dom.Guard(h.syncPointer)
	}
	if needs.Fonts != before.Fonts {
		dom.Guard(h.checkFonts)
	}
	if needs.Width != before.Width || needs.Height != before.Height || needs.Fill != before.Fill {
		dom.Guard(h.syncLayout)
	}
}

func (h *host) syncAlarm() {
	h.alarm.Stop()
	if h.needs.Wakes {
		h.alarm.Start(h.wake)
	}
}

func (h *host) wake() {
	h.stage.Wake()
	if h.needs.Hurry {
		h.alarm.Hurry()
	}
}

package stage

import (
	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/options"
	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
	"github.com/frameloop/frameloop/internal/world"
)

// A Service is something beyond the loop that a scene may use, such as sound or saved values.
// Each is a package that only its own Env method reaches, so a game that does not use it does not download it.
// One starts at its first use, and then lasts as long as its Stage, through restarts and changes of scene.
//
// To get replay right, it asks [Link.Allows] before each effect, and gives [Link.Send] all that it tells a scene.
type Service interface {
	// Notice is called during a turn, so it must not panic.
	Notice(Notice)
}

// A Loader is a Service that can hold back a scene's first picture, or a replay's next tick.
type Loader interface {
	// Loading reports whether it does. When that changes, the Loader calls Poke or Redraw.
	Loading() bool
}

// A Notice tells a Service what has just happened.
type Notice uint8

// The notices.
const (
	StateChanged   Notice = iota // before the scene hears of it
	OptionsChanged               // or they may have
	ViewChanged                  // see [Link.Screen]
	SceneEnded                   // after its Release, and before any fresh scene is built
	SceneBuilt                   // its constructor has returned
	WentLive                     // a replay has ended, and its scene plays on
	FilesFreed                   // so that what was made from them can go too
	TurnEnding                   // all that was asked for has happened, and the picture is drawn: at least once a frame
	Destroyed                    // the last notice
)

// Use returns the Stage's service of type S. If there is none yet, it calls start.
func Use[S Service](e Env, start func(Link) S) S { return UseFrom(Link{e.stage}, start) }

// UseFrom is Use for one service that needs another.
func UseFrom[S Service](l Link, start func(Link) S) S {
	for _, service := range l.stage.services {
		if found, ok := service.(S); ok {
			return found
		}
	}
	started := start(l)
	l.stage.services = append(l.stage.services, started)
	return started
}

// A Link is what a Service can reach of its Stage.
type Link struct{ stage *Stage }

// Host returns the Stage's host. A service asserts it to an interface of its own, which a page and
// package frametest both implement. The linker keeps those methods only if the service is used.
func (l Link) Host() Host { return l.stage.host }

// State returns the current state.
func (l Link) State() lifecycle.State { return l.stage.state }

// InBackground reports whether the page is hidden or the canvas is out of view, or the loop is still catching up after that.
// The state does not show it during a pause, or under when-hidden="run".
func (l Link) InBackground() bool { return l.stage.run.OutOfSight() || l.stage.loop.InBackground() }

// Listening reports whether the player's input goes to the scene.
func (l Link) Listening() bool { return l.stage.listening() }

// Screen returns how the canvas is shown now. Its size is 0 while it is not shown at all.
func (l Link) Screen() world.Screen { return l.stage.screen() }

// Allows reports whether the Stage's mode lets an effect out.
func (l Link) Allows(effect Effect) bool { return l.stage.allows(effect) }

// World returns the world of the current scene, or of the one that is being released.
func (l Link) World() *world.World { return l.stage.world }

// Send tells a live scene something, and has it recorded. A replay makes the same change by itself.
func (l Link) Send(c world.Change) { l.stage.send(c) }

// Live reports whether the scene hears from Send, and not from a recording.
func (l Link) Live() bool { return l.stage.mode == live }

// Do calls f between two ticks: now, or when the scene's current method has returned. It may be called at any time.
func (l Link) Do(f func()) { l.stage.turns.do(f) }

// Deliver is Send for the end of something that the scene waits for, so a pause menu runs too. Call it from Do.
func (l Link) Deliver(c world.Change) {
	l.stage.send(c)
	l.stage.input.Nudge()
	l.Refresh()
}

// Refresh has a loop that is not running draw again. Call it from Do.
func (l Link) Refresh() { l.stage.dirty = l.stage.dirty || l.stage.state != lifecycle.Running }

// Inbox returns the messages that wait for the scene. After adding one, call Notify.
func (l Link) Inbox() *input.Inbox { return &l.stage.inbox }

// Notify has the scene hear soon of a new message in its Inbox.
func (l Link) Notify() { l.stage.noteMessage() }

// Announce gives all the services a notice. Call it from Do.
func (l Link) Announce(n Notice) { l.stage.notify(n) }

// Recorder returns that of the current run, or nil.
func (l Link) Recorder() *recording.Recorder { return l.stage.recorder }

// List returns the list that Draw fills.
func (l Link) List() *canvas.List { return l.stage.list }

// Poke makes sure that a TurnEnding follows. It may be called at any time.
func (l Link) Poke() { l.stage.turns.poke() }

// Redraw draws the picture again, and measures its texts afresh. It may be called at any time.
func (l Link) Redraw() { l.stage.Redraw() }

// Options returns the page's settings.
func (l Link) Options() *options.Options { return &l.stage.options }

// Warn gives the page an error that is not fatal. It may be called at any time.
func (l Link) Warn(code, message string) { l.stage.warn(code, message) }

func (s *Stage) notify(n Notice) {
	for _, service := range s.services {
		service.Notice(n)
	}
}

func (s *Stage) servicesLoading() bool {
	for _, service := range s.services {
		if loader, ok := service.(Loader); ok && loader.Loading() {
			return true
		}
	}
	return false
}

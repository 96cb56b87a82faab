// Package screen tells a scene how it is shown, and lets it fill the screen, choose the cursor and lock the pointer.
package screen

import (
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/world"
)

// A Host is a stage's host that can tell what covers its canvas.
type Host interface {
	// WatchCovered has the stage's view say that, now and from now on.
	WatchCovered()
}

// A Part is one of the things that a scene can ask of its screen.
type Part uint8

// The parts of a [world.Screen].
const (
	Size Part = 1 << iota
	Covered
	Full
	Locked
)

// A watcher keeps a live scene up to date with the parts that it has asked about. No others are recorded.
type watcher struct {
	link  stage.Link
	asked Part
}

// Watch has a scene's [world.Screen] follow some parts, from now until the scene ends.
func Watch(env stage.Env, parts Part) {
	if !env.Current() {
		return
	}
	w := stage.Use(env, func(link stage.Link) *watcher { return &watcher{link: link} })
	// Only new parts: what a tick has read must not change before it ends.
	parts &^= w.asked
	w.asked |= parts
	if parts&Covered != 0 {
		w.link.Host().(Host).WatchCovered()
	}
	w.tell(parts)
}

// Notice implements [stage.Service].
func (w *watcher) Notice(n stage.Notice) {
	switch n {
	case stage.ViewChanged, stage.WentLive:
		w.tell(w.asked)
	case stage.SceneEnded:
		w.asked = 0
	}
}

func (w *watcher) tell(parts Part) {
	if parts == 0 || !w.link.Allows(stage.Screen) {
		return
	}
	now, told := w.link.Screen(), w.link.World().Screen
	shown := now.Width > 0 // a canvas with no box keeps the size that it had
	if parts&Size != 0 && shown && (now.Width != told.Width || now.Height != told.Height) {
		w.link.Send(world.Change{Kind: world.Shown, Width: now.Width, Height: now.Height})
	}
	if parts&Covered != 0 && shown && now.Covered != told.Covered {
		w.link.Send(world.Change{Kind: world.Covered, Insets: now.Covered})
	}
	if parts&Full != 0 && now.Full != told.Full {
		w.link.Send(world.Change{Kind: world.Fullscreen, On: now.Full})
	}
	if parts&Locked != 0 && now.Locked != told.Locked {
		w.link.Send(world.Change{Kind: world.Locked, On: now.Locked})
	}
}

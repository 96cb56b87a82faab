// Package screen tells a scene how it is shown, and lets it fill the screen, choose the cursor and lock the pointer.
package screen

import (
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/world"
)

// A watcher keeps a live scene up to date with the parts that it has asked about. No others are recorded.
type watcher struct{ link stage.Link }

// Watch has a scene's [world.Screen] follow some parts, from now until the scene ends.
func Watch(env stage.Env, parts world.ScreenParts) {
	if !env.Current() {
		return
	}
	w := stage.Use(env.Link(), func(link stage.Link) *watcher { return &watcher{link: link} })
	// Only new parts: what a tick has read must not change before it ends.
	parts &^= env.World.Watched
	env.World.Watched |= parts
	w.tell(parts)
}

// Notice implements [stage.Service].
func (w *watcher) Notice(n stage.Notice) {
	if n == stage.ViewChanged || n == stage.WentLive {
		w.tell(w.link.World().Watched)
	}
}

func (w *watcher) tell(parts world.ScreenParts) {
	host, open := w.link.Screen()
	if parts == 0 || !open {
		return
	}
	if parts&world.CoveredPart != 0 {
		host.WatchCovered()
	}
	now, told := w.link.Shown(), w.link.World().Screen
	shown := now.Width > 0 // a canvas with no box keeps the size that it had
	if parts&world.SizePart != 0 && shown && (now.Width != told.Width || now.Height != told.Height) {
		w.link.Send(world.Change{Kind: world.Shown, Width: now.Width, Height: now.Height})
	}
	if parts&world.CoveredPart != 0 && shown && now.Covered != told.Covered {
		w.link.Send(world.Change{Kind: world.Covered, Insets: now.Covered})
	}
	if parts&world.FullPart != 0 && now.Full != told.Full {
		w.link.Send(world.Change{Kind: world.Fullscreen, On: now.Full})
	}
	if parts&world.LockedPart != 0 && now.Locked != told.Locked {
		w.link.Send(world.Change{Kind: world.Locked, On: now.Locked})
	}
}

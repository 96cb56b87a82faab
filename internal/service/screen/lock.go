package screen

import "github.com/frameloop/frameloop/internal/stage"

// A LockHost is a stage's host that can lock the pointer.
type LockHost interface {
	GestureHost
	// LockPointer is like [FullscreenHost.EnterFullscreen].
	LockPointer(refused func())
	// UnlockPointer does nothing unless it is this game that has the lock.
	UnlockPointer()
}

// A lock holds the pointer only while the scene has the player's input.
type lock struct {
	request
	link stage.Link
	due  bool // the scene wants the lock, and is to get it once it has the input
}

// LockPointer locks or frees the pointer.
func LockPointer(env stage.Env, on bool) {
	if !env.Current() {
		return
	}
	l := stage.Use(env, func(link stage.Link) *lock {
		host := link.Host().(LockHost)
		l := &lock{request: request{enter: host.LockPointer, leave: host.UnlockPointer}, link: link}
		host.OnGesture(l.retry)
		return l
	})
	l.due = on
	if !on && l.wanted {
		l.set(false)
	}
	l.follow()
}

// Notice implements [stage.Service].
func (l *lock) Notice(n stage.Notice) {
	switch n {
	case stage.SceneEnded:
		l.due = false
		l.set(false)
	case stage.TurnEnding:
		l.follow()
	}
}

func (l *lock) follow() {
	switch listening := l.link.Listening(); {
	case listening && l.due:
		l.due = false
		if !l.waiting {
			l.set(true)
		}
	case !listening && l.wanted:
		l.due = l.waiting || l.link.Screen().Locked // not if the player has left it
		l.set(false)
	}
}

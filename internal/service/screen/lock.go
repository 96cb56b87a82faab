package screen

import "github.com/frameloop/frameloop/internal/stage"

// A lock holds the pointer only while the scene has the player's input.
type lock struct {
	request
	due bool // the scene wants the lock, and is to get it once it has the input
}

// LockPointer locks or frees the pointer.
func LockPointer(env stage.Env, on bool) {
	if !env.Current() {
		return
	}
	l := stage.Use(env.Link(), func(link stage.Link) *lock {
		return &lock{request: request{link: link, enter: stage.Screen.LockPointer, leave: stage.Screen.UnlockPointer}}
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
	case stage.SceneEnded, stage.Rewinding:
		l.due = false
		l.set(false)
	case stage.TurnEnding:
		l.follow()
	}
}

func (l *lock) follow() {
	switch listening := l.link.Status().Listening; {
	case listening && l.due:
		l.due = false
		if !l.waiting {
			l.set(true)
		}
	case !listening && l.wanted:
		l.due = l.waiting || l.link.Shown().Locked // not if the player has left it
		l.set(false)
	}
}

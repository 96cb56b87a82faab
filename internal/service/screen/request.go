package screen

import (
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

// requests are those for pointer lock and full screen, which a browser grants only just after a gesture.
// Full screen uses the gesture up, and the lock does not. So both are made at the end of a turn, and the lock first.
type requests struct {
	link stage.Link
	host stage.Screen // kept to leave, which a replay may do too

	lock, full request
	lockDue    bool // the scene wants the lock, and is to get it once it has the player's input
	fullDue    bool
}

type request struct {
	made    bool // and not taken back
	waiting bool // for a gesture
}

func use(env stage.Env) *requests {
	return stage.Use(env.Link(), func(link stage.Link) *requests { return &requests{link: link} })
}

// SetFullscreen enters or leaves full screen.
func SetFullscreen(env stage.Env, on bool) {
	if _, open := env.Link().Screen(); !open || !env.Current() {
		return
	}
	r := use(env)
	r.connect()
	if r.fullDue = on; !on {
		r.leaveFullscreen()
	}
	r.link.Poke()
}

// LockPointer locks or frees the pointer. It is locked only while the scene has the player's input.
func LockPointer(env stage.Env, on bool) {
	if !env.Current() {
		return
	}
	r := use(env)
	if r.lockDue = on; !on {
		r.unlock()
	}
	r.link.Poke()
}

// Notice implements [stage.Service]. The lock ends with the scene. Full screen outlasts a restart, but not the game.
func (r *requests) Notice(n stage.Notice) {
	switch {
	case n == stage.TurnEnding:
		r.follow()
	case n == stage.SceneEnded, n == stage.Rewinding:
		r.lockDue = false
		r.unlock()
	case n == stage.ViewChanged && r.link.Shown().Full:
		r.retryLock() // in full screen, most browsers need no gesture for it
	case n == stage.Destroyed, n == stage.StateChanged && r.link.Status().State == lifecycle.Failed:
		if r.fullDue = false; r.full.made {
			r.leaveFullscreen()
		}
	}
}

// connect reports whether the scene may use the screen now.
func (r *requests) connect() bool {
	host, open := r.link.Screen()
	if open && r.host == nil {
		r.host = host
		host.OnGesture(r.retry)
	}
	return open
}

func (r *requests) follow() {
	switch listening := r.link.Status().Listening; {
	case listening && r.lockDue:
		r.lockDue = false
		if !r.lock.waiting && r.connect() {
			r.lock.made = true
			r.host.LockPointer(r.lock.refused)
		}
	case !listening && r.lock.made:
		r.lockDue = r.lock.waiting || r.link.Shown().Locked // not if the player has left it
		r.unlock()
	}
	if r.fullDue && r.connect() {
		r.full = request{made: true}
		r.host.EnterFullscreen(r.full.refused)
	}
	r.fullDue = false
}

func (r *request) refused() { r.waiting = r.made }

func (r *requests) retryLock() {
	if r.lock.waiting && r.connect() {
		r.lock.waiting = false
		r.host.LockPointer(r.lock.refused)
	}
}

// retry tries once more. If even a gesture does not do, the visitor is not asked at each key.
func (r *requests) retry() {
	if !r.connect() {
		return
	}
	if r.lock.waiting {
		r.lock.waiting = false
		r.host.LockPointer(func() {})
	}
	if r.full.waiting {
		r.full.waiting = false
		r.host.EnterFullscreen(func() {})
	}
}

func (r *requests) unlock() {
	if r.lock.made {
		r.lock = request{}
		r.host.UnlockPointer()
	}
}

func (r *requests) leaveFullscreen() {
	r.full = request{}
	r.host.LeaveFullscreen()
}

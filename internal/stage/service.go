package stage

import (
	"time"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
	"github.com/frameloop/frameloop/internal/world"
)

// A Service is something beyond the loop that a scene may use, such as sound or saved values.
// Each is a package that only its own Env method reaches, so a game that does not use it does not download it.
// One starts at its first use, and then lasts as long as its Stage, through restarts and changes of scene.
//
// It reaches the host only through the gates in effects.go, and gives [Link.Send] all that it tells a scene.
// What a tick can depend on it keeps in the world.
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
	ViewChanged                  // see [Link.Shown]
	SceneEnded                   // after its Release, and before any fresh scene is built
	SceneBuilt                   // its constructor has returned
	Rewinding                    // a seek is about to restore a snapshot: end what the scene has begun, but keep what it has loaded
	WentLive                     // a replay has ended, and its scene plays on
	FilesFreed                   // so that what was made from them can go too
	TurnEnding                   // all that was asked for has happened, and the picture is drawn: at least once a frame
	Destroyed                    // the last notice
)

// Use returns the Stage's service of type S. If there is none yet, it calls start.
func Use[S Service](l Link, start func(Link) S) S {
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

// Status is what a Service may know of its Stage.
type Status struct {
	State     lifecycle.State
	Live      bool // the scene hears from Send, and not from a recording
	Listening bool // the player's input goes to the scene
	Focused   bool // the canvas has the keys, and so the pads
	// InBackground is whether the page is hidden or the canvas is out of view, or the loop is still catching up after that.
	// The state does not show it during a pause, or under when-hidden="run".
	InBackground bool
	Audible      bool    // sounds are allowed
	Volume       float64 // the page's, or 0 if it is muted
	Speed        float64 // the page's
	Posts        int     // of tasks, that wait for the scene
}

// Status returns that as of now.
func (l Link) Status() Status {
	s := l.stage
	status := Status{
		State: s.state, Live: s.live(), Listening: s.listening(), Focused: s.cycle.Focused(), InBackground: s.cycle.OutOfSight() || s.loop.InBackground(),
		Audible: s.allows(sounds), Speed: s.options.Speed, Posts: s.inbox.Posted(),
	}
	if !s.options.Muted {
		status.Volume = s.options.Volume
	}
	return status
}

// Shown returns how the canvas is shown now. Its size is 0 while it is not shown at all.
func (l Link) Shown() world.Screen { return l.stage.shown() }

// World returns the world of the current scene, or of the one that is being released.
func (l Link) World() *world.World { return l.stage.world }

// Do calls f between two ticks: now, or when the scene's current method has returned. It may be called at any time.
func (l Link) Do(f func()) { l.stage.turns.do(f) }

// Send tells a live scene something, and has it recorded. A replay makes the same change by itself.
// A pause menu runs for the end of a load or a request, so send those from Do.
func (l Link) Send(c world.Change) {
	l.stage.send(c)
	if c.Kind == world.Loaded || c.Kind == world.Answered {
		l.stage.input.Nudge()
		l.Refresh()
	}
}

// Post gives the scene a task's message. Call it from Do.
func (l Link) Post(name, data string) {
	l.stage.inbox.Add(input.Message{Name: name, Data: data, Posted: true})
	l.stage.noteMessage()
}

// Refresh has a loop that is not running draw again. Call it from Do.
func (l Link) Refresh() { l.stage.dirty = l.stage.dirty || l.stage.state != lifecycle.Running }

// Notify gives all the services a notice. Call it from Do.
func (l Link) Notify(n Notice) { l.stage.notify(n) }

// BarRewinds says that the scene has done what no snapshot can undo. A seek to an earlier tick then rebuilds it.
func (l Link) BarRewinds() {
	if l.stage.past != nil {
		l.stage.past.forgetMoments()
	}
}

// RefuseRewinds says that the scene holds what no snapshot can, from now on. The cause ends a sentence.
func (l Link) RefuseRewinds(cause string) {
	if l.stage.past != nil {
		l.stage.past.refuse(cause)
	}
}

// Recorder returns that of the current run, or nil.
func (l Link) Recorder() *recording.Recorder { return l.stage.recorder }

// Follow has the current scene's loop follow another clock, and reports whether it does. That lasts
// until Unfollow or the scene's end, through pauses too. The Service gives the Leader its readings at any time.
func (l Link) Follow(c *loop.Leader) bool { return l.stage.loop.Follow(c) }

// Unfollow gives the loop its own pace again, if it follows this Leader.
func (l Link) Unfollow(c *loop.Leader) { l.stage.loop.Unfollow(c) }

// Now reads the clock by which a Leader's readings are timed.
func (l Link) Now() time.Duration { return l.stage.host.Now() }

// GameTime is what the loop keeps level with a Leader. It lies within a step of the latest tick's end.
func (l Link) GameTime() time.Duration { return l.stage.loop.GameTime() }

// Poke makes sure that a TurnEnding follows. It may be called at any time.
func (l Link) Poke() { l.stage.turns.poke() }

// Redraw draws the picture again, and measures its texts afresh. It may be called at any time.
func (l Link) Redraw() { l.stage.Redraw() }

// Log writes a warning in the console.
func (l Link) Log(message string) { l.stage.host.Log(message) }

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

// Package lifecycle works out whether a loop runs, from what the page and the
// scene have asked for and what the visitor can see.
package lifecycle

// State is what a loop is doing, as a page sees it.
type State string

// The states of a loop.
const (
	Loading   State = "loading"
	Stopped   State = "stopped"
	Running   State = "running"
	Paused    State = "paused"    // asked for; lasts until a start
	Suspended State = "suspended" // unseen, or waiting for the keys; ends by itself
	Failed    State = "failed"
)

// Reason says why a loop is not running. It is empty where the state says it all.
type Reason string

// The reasons that a page can read.
const (
	ByPage        Reason = "page"
	ByScene       Reason = "scene"
	Hidden        Reason = "hidden"
	Offscreen     Reason = "offscreen"
	Blurred       Reason = "blurred"
	ReducedMotion Reason = "reduced-motion"
)

// A Policy says what a loop does while its page is hidden, or while it lacks the keys.
type Policy string

// The policies.
const (
	KeepRunning Policy = "run"
	Suspend     Policy = "suspend"
	Pause       Policy = "pause" // suspend, and also pause a loop that was running
)

// A Run keeps what was asked for apart from what stands in its way, so that
// a pause by hand outlasts a hidden tab and a start outlasts a download.
// The zero value is loading, with no start asked for.
type Run struct {
	Loaded, Failed, Offscreen, Leaving bool
	WhenHidden, WhenBlurred            Policy

	hidden, blurred bool
	started, paused bool
	reason          Reason
}

// State returns the state that follows from all of that.
func (r *Run) State() State {
	switch {
	case r.Failed:
		return Failed
	case !r.Loaded:
		return Loading
	case !r.started:
		return Stopped
	case r.paused:
		return Paused
	case r.waitsToBeSeen() || r.blurred && r.NeedsFocus():
		return Suspended
	}
	return Running
}

// Reason says why the loop is stopped, paused or suspended.
func (r *Run) Reason() Reason {
	switch state := r.State(); {
	case state == Stopped, state == Paused:
		return r.reason
	case state != Suspended:
		return ""
	case !r.waitsToBeSeen():
		return Blurred
	case r.hidden || r.Leaving:
		return Hidden
	}
	return Offscreen
}

func (r *Run) waitsToBeSeen() bool { return r.Leaving || r.OutOfSight() && r.WhenHidden != KeepRunning }

// OutOfSight reports whether the page is hidden or the canvas is out of view.
func (r *Run) OutOfSight() bool { return r.hidden || r.Offscreen }

// NeedsFocus reports whether the loop runs only while it has the keys.
func (r *Run) NeedsFocus() bool { return r.WhenBlurred == Suspend || r.WhenBlurred == Pause }

// Focused reports whether the loop has the keys.
func (r *Run) Focused() bool { return !r.blurred }

// Hidden reports whether the page is hidden.
func (r *Run) Hidden() bool { return r.hidden }

// Started reports whether there has been a start since the last stop.
func (r *Run) Started() bool { return r.started }

// Playing reports whether the loop runs once nothing stands in its way.
func (r *Run) Playing() bool { return r.started && !r.paused }

// Start asks the loop to run.
func (r *Run) Start() { r.started, r.paused = true, false }

// Pause asks a loop that was started to wait for the next start.
func (r *Run) Pause(why Reason) {
	if r.Playing() {
		r.paused, r.reason = true, why
	}
}

// Stop withdraws the start.
func (r *Run) Stop(why Reason) { r.started, r.paused, r.reason = false, false, why }

// SetHidden records whether the page is hidden.
func (r *Run) SetHidden(hidden bool) {
	// Switching tabs takes the focus first, and that must not spare the loop its pause.
	if hidden && r.WhenHidden == Pause && (r.State() == Running || r.Reason() == Blurred) {
		r.Pause(Hidden)
	}
	r.hidden = hidden
}

// SetFocused records whether the loop has the keys.
func (r *Run) SetFocused(focused bool) {
	if !focused && r.WhenBlurred == Pause && r.State() == Running {
		r.Pause(Blurred)
	}
	r.blurred = !focused
}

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

// A Cycle keeps what was asked for apart from what stands in its way, so that
// a pause by hand outlasts a hidden tab and a start outlasts a download.
// The zero value is loading, with no start asked for.
type Cycle struct {
	Loaded, Failed, Offscreen, Leaving bool
	WhenHidden, WhenBlurred            Policy

	hidden, blurred bool
	started, paused bool
	held            bool // the pause is a viewer's
	reason          Reason
}

// State returns the state that follows from all of that.
func (c *Cycle) State() State {
	switch {
	case c.Failed:
		return Failed
	case !c.Loaded:
		return Loading
	case !c.started:
		return Stopped
	case c.paused:
		return Paused
	case c.waitsToBeSeen() || c.blurred && c.NeedsFocus():
		return Suspended
	}
	return Running
}

// Reason says why the loop is stopped, paused or suspended.
func (c *Cycle) Reason() Reason {
	switch state := c.State(); {
	case state == Stopped, state == Paused:
		return c.reason
	case state != Suspended:
		return ""
	case !c.waitsToBeSeen():
		return Blurred
	case c.hidden || c.Leaving:
		return Hidden
	}
	return Offscreen
}

func (c *Cycle) waitsToBeSeen() bool {
	return c.Leaving || c.OutOfSight() && c.WhenHidden != KeepRunning
}

// OutOfSight reports whether the page is hidden or the canvas is out of view.
func (c *Cycle) OutOfSight() bool { return c.hidden || c.Offscreen }

// NeedsFocus reports whether the loop runs only while it has the keys.
func (c *Cycle) NeedsFocus() bool { return c.WhenBlurred == Suspend || c.WhenBlurred == Pause }

// Focused reports whether the loop has the keys.
func (c *Cycle) Focused() bool { return !c.blurred }

// Hidden reports whether the page is hidden.
func (c *Cycle) Hidden() bool { return c.hidden }

// Started reports whether there has been a start since the last stop.
func (c *Cycle) Started() bool { return c.started }

// Playing reports whether the loop runs once nothing stands in its way.
func (c *Cycle) Playing() bool { return c.started && !c.paused }

// Start asks the loop to run.
func (c *Cycle) Start() { c.started, c.paused, c.held = true, false, false }

// Pause asks a loop that was started to wait for the next start.
func (c *Cycle) Pause(why Reason) {
	if c.Playing() {
		c.paused, c.reason = true, why
	}
}

// Hold is Pause for a viewer. The scene is not to hear of it.
func (c *Cycle) Hold() {
	c.held = c.held || c.Playing()
	c.Pause(ByPage)
}

// Held reports whether the pause is a viewer's.
func (c *Cycle) Held() bool { return c.held }

// EndHold makes a viewer's pause an ordinary one.
func (c *Cycle) EndHold() { c.held = false }

// Stop withdraws the start.
func (c *Cycle) Stop(why Reason) { c.started, c.paused, c.held, c.reason = false, false, false, why }

// SetHidden records whether the page is hidden.
func (c *Cycle) SetHidden(hidden bool) {
	// Switching tabs takes the focus first, and that must not spare the loop its pause.
	if hidden && c.WhenHidden == Pause && (c.State() == Running || c.Reason() == Blurred) {
		c.Pause(Hidden)
	}
	c.hidden = hidden
}

// SetFocused records whether the loop has the keys.
func (c *Cycle) SetFocused(focused bool) {
	if !focused && c.WhenBlurred == Pause && c.State() == Running {
		c.Pause(Blurred)
	}
	c.blurred = !focused
}

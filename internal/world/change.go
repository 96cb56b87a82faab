package world

import (
	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/loop"
)

// A Change is one thing that reaches a scene from outside, between two ticks. Its Kind says which of the other fields count.
//
// A live scene learns of storage in the middle of a tick, as it asks. A replay tells it just before that tick.
type Change struct {
	Kind Kind

	Tick           loop.Tick
	TickRate       float64 // that Tick came from, or 0 under a variable step
	Input          input.Snapshot
	Width, Height  float64
	Seed           uint32
	Name           string
	Text           *string
	Saved          Saved
	Number, Status int
	Body           string
	Insets         Insets
	On             bool
}

// A Kind is a kind of Change.
type Kind uint8

// The kinds of change.
const (
	Tick    Kind = iota // run Tick with Input
	Menu                // give Input to the pause menu
	Pause               // the loop has stopped running
	Resume              // it runs again
	Resize              // to Width and Height, where 0 leaves a side to the scene
	Reseed              // to Seed
	Param               // give Text to the parameter Name, or remove it if Text is nil
	Stored              // storage holds Saved under Name
	Refused             // storage refuses the scene's write of that Number, and Text says why
	Queried             // the page's address has Body under Name

	Shown      // on a canvas of Width by Height pixels
	Covered    // by Insets, in those pixels
	Fullscreen // is On
	Locked     // the pointer is, if On

	Heard // the connection of that Number has Body for its match

	// Each of these ends something that the scene began. Text says why it failed, or is nil.
	// It has NoImpact only if the scene is waiting for no such thing.

	Loaded   // the folder Name
	Answered // the request of that Number, with Status and Body
	Returned // the task of that Number
)

// An Impact is what a Change means for the scene.
type Impact uint8

// The impacts, from least to most.
const (
	NoImpact Impact = iota // the scene has not looked at what changed
	Redraw                 // the scene may draw something else now
	Rebuild                // its constructor relied on what changed, so it must be built afresh

	TooEarly // the change has not been made, as the files that it speaks of have yet to arrive
)

// Apply is the one way into a world.
func (w *World) Apply(c *Change) Impact {
	switch c.Kind {
	case Tick, Menu, Pause, Resume:
		w.current, w.midChange = *c, true
		w.callScene(c)
		w.midChange = false
		return Redraw
	case Resize:
		width, height := w.Shape()
		w.pageWidth, w.pageHeight = c.Width, c.Height
		newWidth, newHeight := w.Shape()
		changed := newWidth != width || newHeight != height
		return impact(changed, changed && w.builtOnSize && !w.Fit.Expand)
	case Reseed:
		w.seed = c.Seed
		return impact(false, w.rng != nil)
	case Param:
		return impact(w.Params.Put(c.Name, c.Text))
	case Stored:
		w.Saves.values[c.Name] = c.Saved
	case Refused:
		w.Saves.refusals[c.Number] = *c.Text
	case Queried:
		return w.putQuery(c.Name, c.Body)
	case Shown:
		w.Screen.Width, w.Screen.Height = c.Width, c.Height
	case Covered:
		w.Screen.Covered = c.Insets
	case Fullscreen:
		w.Screen.Full = c.On
	case Locked:
		w.Screen.Locked = c.On
	case Heard:
		w.Pending.hear(c)
	case Loaded:
		return w.Pending.endLoad(c)
	case Answered:
		return w.Pending.endRequest(c)
	case Returned:
		return w.Pending.endTask(c)
	}
	return NoImpact
}

func (w *World) callScene(c *Change) {
	if c.Kind == Tick || c.Kind == Menu {
		w.Input.Show(&c.Input)
	}
	w.Input.Notify() // what the scene has asked about before counts for this change too
	switch c.Kind {
	case Tick:
		w.Input.End = c.Tick.End
		w.Guard("a timer", func() { w.Timers.Advance(c.Tick.End) })
		w.Guard("Update", func() { w.scene.Update(c.Tick) })
	case Menu:
		w.Guard("UpdatePaused", w.scene.UpdatePaused)
	case Pause:
		w.paused, w.pauseDue = true, false
		w.Guard("OnPause", w.scene.OnPause)
	case Resume:
		w.paused = false
		w.Guard("OnResume", w.scene.OnResume)
	}
}

// UnderWay returns the change that the scene is in the middle of, or nil.
func (w *World) UnderWay() *Change {
	if !w.midChange {
		return nil
	}
	return &w.current
}

// Paused reports whether the scene has heard of a pause, and not yet of the resume.
func (w *World) Paused() bool { return w.paused }

// AskForPause notes that the scene has called Pause.
func (w *World) AskForPause() { w.pauseDue = w.pauseDue || w.midChange && !w.paused }

// PauseDue reports whether the scene has asked for a pause that it has yet to hear of. No tick may come before that.
func (w *World) PauseDue() bool { return w.pauseDue }

// Ends reports whether a change ends something that the scene began.
func (c *Change) Ends() bool { return c.Kind >= Loaded }

// ShowsPause reports whether the scene may draw something else once it is paused.
func (w *World) ShowsPause() bool { return w.scene.OnPause != nil || w.HasMenu() }

func impact(seen, stale bool) Impact {
	switch {
	case stale:
		return Rebuild
	case seen:
		return Redraw
	}
	return NoImpact
}

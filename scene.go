package frameloop

import "time"

// A Scene is a game, or one screen of it. It may also be a [PauseMenu], a
// [PauseListener], a [ResumeListener], a [Releaser] or a [Reporter].
type Scene interface {
	// Update moves the world on by one tick.
	Update(t Tick)
	// Draw paints the whole picture on a canvas that starts out transparent.
	// It must not change the world: it runs more often on some screens than on
	// others, and again when a paused canvas is resized.
	Draw(c *Canvas, f Frame)
}

// A Tick is one step of the world.
type Tick struct {
	// Number counts ticks from 1.
	Number int
	// Seconds is the length of the step: 1/60 unless the page sets another rate.
	// Multiply a speed by it to get a distance.
	Seconds float64
	// Time is the game time at the end of the step.
	Time time.Duration
	// Input is what the player did for this tick. It is valid until Update returns.
	Input Input
}

// A Frame describes one call of Draw.
type Frame struct {
	// Alpha, in [0, 1), is the interpolation factor: how far the picture lies from the previous tick to the
	// latest. [Smooth] applies it for you. Where the page turns interpolation off, it is as near to 1 as a
	// float64 gets.
	Alpha float64
	// FPS is how many frames were drawn in the last whole second, or 0 in the first.
	FPS float64
	// Paused is true while the loop is paused.
	Paused bool

	tick int
}

// A PauseMenu is a scene that takes input while its loop is paused.
type PauseMenu interface {
	// UpdatePaused is called, and then Draw, in the frame after an input event.
	// No game time passes, and a press seen here never reaches a tick.
	UpdatePaused(in Input)
}

// A PauseListener is a scene that is told when its loop stops running: it was
// paused, its tab was hidden, or it was scrolled out of view. Under
// when-hidden="run" the last two do not stop it, but closing or leaving the page does.
type PauseListener interface {
	OnPause()
}

// A ResumeListener is a scene that is told when its loop runs again, after a pause or after being out of
// sight.
type ResumeListener interface {
	OnResume()
}

// A Releaser is a scene that has something to clean up when it is stopped,
// replaced or removed, or has panicked. Images and timers are released automatically.
type Releaser interface {
	Release()
}

// A Reporter is a scene that offers named numbers, such as a score, to its page and its tests.
type Reporter interface {
	// Values is called when the page or a test reads the values and, in a run that is recorded or replayed,
	// about once a second. A replay compares them, so report only state that Update computes.
	Values() map[string]float64
}

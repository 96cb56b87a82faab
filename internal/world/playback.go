package world

import "time"

// A Playback is what a scene can know of a sound that it has played. It follows from ticks, and never from what is heard.
type Playback struct {
	Began          time.Duration // in game time
	From, LoopFrom time.Duration // in the sound
	Pan, Pitch     float64
	Synced         bool
}

// Position is how far into the sound it has come by a game time. It does not wrap.
func (p Playback) Position(game time.Duration) time.Duration {
	return p.From + time.Duration(float64(game-p.Began)*p.Pitch)
}

// GameTime is when it comes to a position.
func (p Playback) GameTime(position time.Duration) time.Duration {
	return p.Began + time.Duration(float64(position-p.From)/p.Pitch)
}

// Time is the game time at the end of the latest tick, or of the one under way.
func (w *World) Time() time.Duration { return w.Timers.Now() }

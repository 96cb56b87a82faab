package recording

import (
	"maps"
	"slices"
)

// A Mark is a position of one Replayer.
type Mark struct{ playback }

// Mark returns the current position. Call it after Begin or AfterTick.
func (p *Replayer) Mark() Mark { return Mark{p.clone()} }

// ReturnTo goes back or on to a position. The world is the caller's to restore.
func (p *Replayer) ReturnTo(m Mark) { p.playback = m.clone() }

// SkipTo goes on to the end of a tick, and plays nothing.
func (p *Replayer) SkipTo(tick int) {
	for p.Tick < tick {
		p.BeforeTick(nil)
		p.AfterTick()
	}
}

func (p playback) clone() playback {
	in := &p.next.Input
	in.Buttons, in.Fingers, p.values = slices.Clone(in.Buttons), slices.Clone(in.Fingers), maps.Clone(p.values)
	return p
}

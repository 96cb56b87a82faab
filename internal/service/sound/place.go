package sound

import (
	"math"
	"time"
)

// maxSlip is how far game time may move on without a voice before that must go to its position.
// It covers the later ticks of the frame in which the voice was asked for.
const maxSlip = 150 * time.Millisecond

// place decides where in its sound a voice will begin. One that has had to wait, for a gesture or a seek, begins at
// its position. The wait for the device or the decoder then skips nothing, unless the voice is synced.
func (m *Mixer) place(v *Voice) {
	if v.placed && !v.mix.Synced {
		return
	}
	v.placed, v.start = true, v.mix.From
	if game := m.gameTime(); !v.oneShot() && game-v.mix.Began > maxSlip && (!v.fresh || v.mix.Synced) {
		v.start = v.mix.Position(game)
	}
}

// misplaced reports whether a voice's track can no longer go on from where it is.
func (m *Mixer) misplaced(v *Voice) bool {
	if v.oneShot() {
		return false
	}
	movedOn := !v.playing && m.gameTime()-v.heldAt > maxSlip
	return m.conditions.Seeking || v.mix.Synced && (movedOn || v.trackRate != m.rate(v))
}

// rate is how fast a voice's track plays. The page's speed counts only for one that is synced.
func (m *Mixer) rate(v *Voice) float64 {
	if v.mix.Synced {
		return v.mix.Pitch * m.conditions.Speed
	}
	return v.mix.Pitch
}

// A lap is the part of a sound that a loop repeats, in seconds.
type lap struct{ from, to float64 }

// newLap returns the lap of a sound of some length. If loopFrom is not within that, all of it repeats.
func newLap(loopFrom, length float64) lap {
	if loopFrom >= length {
		return lap{0, length}
	}
	return lap{loopFrom, length}
}

// wrap returns where in the sound a position lies.
func (l lap) wrap(position float64) float64 {
	if !(position >= l.to && l.to > 0) { // a stream's length may be unknown
		return position
	}
	return l.from + math.Mod(position-l.from, l.to-l.from)
}

// unwrap returns the position that lies at a place in the sound, and is the nearest to another.
func (l lap) unwrap(place, near float64) float64 {
	if laps := math.Round((near - place) / (l.to - l.from)); laps > 0 && l.to > 0 {
		return place + laps*(l.to-l.from)
	}
	return place
}

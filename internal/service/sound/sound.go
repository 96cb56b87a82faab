// Package sound decides what one loop sounds like: which of the sounds that its
// scene asks for are heard, and which are held, merged or dropped.
//
// A scene's calls only change a [Mixer]'s list of voices. As each turn of the stage
// ends, [Mixer.Settle] makes an [Output] agree with that list. An Output decides
// nothing: one is Web Audio, and package frametest has another.
package sound

import (
	"math"
	"time"

	"github.com/frameloop/frameloop/internal/world"
)

// An Output makes the sounds of one loop.
type Output interface {
	// Watch names the function to call after each gesture, and whenever the Status may have changed.
	Watch(changed func())
	// Status says whether sound can come out.
	Status() Status
	// Wake asks the device to run. Before a gesture, a browser would log a warning.
	Wake()
	// Now reads a real clock.
	Now() time.Duration
	// SetVolume scales all that is heard.
	SetVolume(volume float64)
	// Load prepares a source. It calls done, now or later, with the memory that
	// this took or the reason that it could not. A stream calls done only for a fault.
	Load(source *Source, done func(bytes int, fault string)) Media
	// Close releases the output. Its tracks and media have been released before.
	Close()
}

// Status is what an Output knows of its page and its device.
type Status struct {
	Gestured bool // the visitor has clicked, tapped or pressed a key
	Running  bool
}

// Media is a Source that an Output has loaded.
type Media interface {
	// Open returns a track that is paused at mix.From, which for a loop may lie past the sound's end.
	Open(mix Mix, loop bool) Track
	// Free releases the media, which has no open track. Load's done is not called after it.
	Free()
}

// A Track is one playback of Media. All its changes are ramped, so that none clicks.
type Track interface {
	// Play goes on from where the track is. If it is playing already, nothing changes.
	Play()
	Pause()
	// SetVolume also ends a fade.
	SetVolume(volume float64)
	// Fade takes a playing track to a volume. SetVolume comes between two fades, and between a pause and the next Play.
	Fade(to float64, over time.Duration)
	// Read tells where a playing track is. A loop that cannot count its laps takes the one that is nearest to a position.
	Read(near time.Duration) Reading
	// Ended reports whether the track has played to its end.
	Ended() bool
	Close()
}

// A Reading is where a track is now.
type Reading struct {
	Position time.Duration // of what is being mixed. It does not wrap, and may be a block late
	Latency  time.Duration // until that is heard
	Moving   bool          // it has begun, and has not stalled
}

// A Mix is how a sound is played.
type Mix struct {
	Volume float64 // 0 to 1
	// Pan is from -1, the left, to 1. Pitch is the speed of playing.
	world.Playback
}

const (
	minPitch, maxPitch = 1.0 / 8, 8 // beyond these, Firefox mutes a stream
	// maxFrom is longer than any sound, and keeps a position from overflowing.
	maxFrom = 365 * 24 * time.Hour
)

// Plain plays a sound as it was recorded.
var Plain = Mix{Volume: 1, Playback: world.Playback{Pitch: 1}}

// Bounded returns the nearest mix that a browser accepts.
func (m Mix) Bounded() Mix {
	m.Volume, m.Pan, m.Pitch = clamp(m.Volume, 0, 1, 0), clamp(m.Pan, -1, 1, 0), clamp(m.Pitch, minPitch, maxPitch, 1)
	m.From, m.LoopFrom = min(max(m.From, 0), maxFrom), max(m.LoopFrom, 0)
	return m
}

// Alike reports whether two sounds that began together would be heard as one, only louder.
func (m Mix) Alike(other world.Playback) bool {
	const halfSemitone, nearPan = 1.03, 0.5
	return max(m.Pitch/other.Pitch, other.Pitch/m.Pitch) < halfSemitone && max(m.Pan-other.Pan, other.Pan-m.Pan) < nearPan &&
		m.From == other.From && m.LoopFrom == other.LoopFrom && m.Synced == other.Synced
}

func clamp(x, lowest, highest, ifNaN float64) float64 {
	if math.IsNaN(x) {
		return ifNaN
	}
	return min(max(x, lowest), highest)
}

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
	// Open returns a track that is paused at its beginning.
	Open(mix Mix, loop bool) Track
	// Free releases the media, which has no open track. Load's done is not called after it.
	Free()
}

// A Track is one playback of Media. All its changes are ramped, so that none clicks.
type Track interface {
	// Play goes on from where the track is. If it is playing already, nothing changes.
	Play()
	Pause()
	SetVolume(volume float64)
	// Ended reports whether the track has played to its end.
	Ended() bool
	Close()
}

// A Mix is how a sound is played.
type Mix struct {
	Volume float64 // 0 to 1
	Pan    float64 // -1 to 1, from left to right
	Pitch  float64 // the speed of playing, from 1/8 to 8: beyond those, Firefox mutes a stream
}

// Plain plays a sound as it was recorded.
var Plain = Mix{Volume: 1, Pitch: 1}

// bounded returns the nearest mix that a browser accepts.
func (m Mix) bounded() Mix {
	return Mix{Volume: clamp(m.Volume, 0, 1, 0), Pan: clamp(m.Pan, -1, 1, 0), Pitch: clamp(m.Pitch, 1.0/8, 8, 1)}
}

// alike reports whether two sounds that began together would be heard as one, only louder.
func (m Mix) alike(other Mix) bool {
	const halfSemitone, nearPan = 1.03, 0.5
	return max(m.Pitch/other.Pitch, other.Pitch/m.Pitch) < halfSemitone && max(m.Pan-other.Pan, other.Pan-m.Pan) < nearPan
}

func clamp(x, lowest, highest, ifNaN float64) float64 {
	if math.IsNaN(x) {
		return ifNaN
	}
	return min(max(x, lowest), highest)
}

package sound

import (
	"math"
	"strconv"
)

// A Kind says where a Source's samples come from.
type Kind int

// The kinds of Source.
const (
	File    Kind = iota // Data is a file's contents
	Samples             // Data is little-endian float32s
	Stream              // Name is an address, relative to the program's
	Loaded              // Decoded has the samples
)

// Every browser takes these sample rates.
const minPerSecond, maxPerSecond = 8000, 96000

// A Source is all that is needed to load a sound. Equal sources are the same sound.
type Source struct {
	Kind      Kind
	Name      string
	Data      string
	PerSecond int
	Decoded   *Decoded
	// Fault is why the source is of no use, if that is known before it is loaded.
	Fault string
}

// Decoded is a sound that another service has decoded, and may free at any time.
type Decoded struct {
	Samples any    // in the Output's own form; nil once it is freed
	Fault   string // why it could not be decoded
}

// FromSamples returns a Source with a copy of mono samples, each brought within -1 to 1.
func FromSamples(perSecond int, samples []float32) Source {
	source := Source{Kind: Samples, PerSecond: perSecond}
	switch {
	case perSecond < minPerSecond || perSecond > maxPerSecond:
		source.Fault = "its rate is " + strconv.Itoa(perSecond)
	case len(samples) == 0:
		source.Fault = "it has no samples"
	default:
		data := make([]byte, 0, 4*len(samples))
		for _, sample := range samples {
			bits := math.Float32bits(float32(clamp(float64(sample), -1, 1, 0)))
			data = append(data, byte(bits), byte(bits>>8), byte(bits>>16), byte(bits>>24)) // encoding/binary imports reflect
		}
		source.Data = string(data)
	}
	return source
}

// knownFault returns why the source cannot be played, if that is known before it is loaded.
func (s *Source) knownFault() string {
	if s.Kind == Loaded {
		return s.Decoded.Fault
	}
	return s.Fault
}

// Count returns how many samples a source of the kind Samples has.
func (s *Source) Count() int { return len(s.Data) / 4 }

// explain returns the message for a source that cannot be played.
func (s *Source) explain(fault string) string {
	const formats = "MP3 and PCM WAV play in every browser."
	name := `"` + s.Name + `"`
	switch {
	case s.Kind == Samples:
		return "The sound given to SoundFromSamples cannot be played (" + fault + "). Give at least one sample, at " +
			strconv.Itoa(minPerSecond) + " to " + strconv.Itoa(maxPerSecond) + " a second."
	case s.Kind == Stream:
		return "The music " + name + " cannot be played (" + fault + "). " +
			"It must be beside the wasm: put it in the game's static folder. " + formats
	case s.Fault != "":
		return "The sound " + name + " cannot be read (" + fault + "). Check the name, and the go:embed line or the Assets. " + formats
	}
	return "The browser could not decode the sound " + name + " (" + fault + "). " + formats
}

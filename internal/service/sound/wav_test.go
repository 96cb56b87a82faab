package sound

import (
	"encoding/binary"
	"strings"
	"testing"
)

func TestTheRateOfAWAVFile(t *testing.T) {
	format := func(perSecond uint32) string {
		return "fmt \x10\x00\x00\x00\x01\x00\x01\x00" + string(binary.LittleEndian.AppendUint32(nil, perSecond)) + "the rest"
	}
	const riff = "RIFF\x00\x00\x00\x00WAVE"
	for file, want := range map[string]int{
		riff + format(44100): 44100,
		riff + "JUNK\x03\x00\x00\x00odd\x00" + format(22050): 22050,
		riff + format(100):                            0,
		riff + format(44100)[:12]:                     0,
		riff + "JUNK\xff\xff\xff\xff" + format(44100): 0,
		"OggS and more than sixteen bytes":            0,
		"":                                            0,
	} {
		if got := wavPerSecond(strings.NewReader(file)); got != want {
			t.Errorf("%q has the rate %d, want %d", file, got, want)
		}
	}
}

func TestTheLikelyAddressOfMusic(t *testing.T) {
	for music, want := range map[string]string{
		"Prelude in C#.wav": "Prelude in C%23.wav", "why?.mp3": "why%3F.mp3", "100%.ogg": "100%25.ogg",
		"a b.mp3": "a b.mp3", "a%20b.mp3": "a%20b.mp3", "a.mp3?v=1.2": "a.mp3?v=1.2", "get?file=a.mp3": "get?file=a.mp3", "//host/C#.wav": "//host/C#.wav",
	} {
		if likely, other := addresses(music); likely != want || likely != music && other != music {
			t.Errorf("%q gives %q, and then %q", music, likely, other)
		}
	}
}

package stage

import (
	"strconv"

	"github.com/frameloop/frameloop/internal/canvas"
)

// maxImages is far above what a game with sprite sheets needs, and stops one that loads an image every tick.
const maxImages = 4096

// images keeps a player's images by their bytes. One that a fresh scene asks for
// again is not decoded again, so a stop or a restart never flickers.
type images struct {
	player canvas.Player
	byData map[string]*image
	count  int // ever loaded; a number is never reused
}

type image struct {
	number           int
	wanted, decoding bool
}

// load returns an image's number. It calls done when a decoding that it began has ended.
func (m *images) load(data []byte, done func(fault string)) int {
	if known := m.byData[string(data)]; known != nil {
		known.wanted = true
		return known.number
	}
	if len(m.byData) == maxImages {
		panic("frameloop: a scene can have " + strconv.Itoa(maxImages) + " images; put them on a sprite sheet")
	}
	if m.byData == nil {
		m.byData = map[string]*image{}
	}
	m.count++
	loaded := &image{number: m.count, wanted: true, decoding: true}
	m.byData[string(data)] = loaded
	m.player.Load(loaded.number, data, func(fault string) {
		loaded.decoding = false
		done(fault)
	})
	return loaded.number
}

func (m *images) pending() bool {
	for _, i := range m.byData {
		if i.decoding {
			return true
		}
	}
	return false
}

// unmark begins a collection: sweep then frees the images that were not asked for in between.
func (m *images) unmark() {
	for _, i := range m.byData {
		i.wanted = false
	}
}

func (m *images) sweep() {
	for data, i := range m.byData {
		if !i.wanted {
			m.player.Free(i.number)
			delete(m.byData, data)
		}
	}
}

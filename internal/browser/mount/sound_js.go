package mount

import "github.com/frameloop/frameloop/internal/service/sound"

// NewOutput implements [sound.Host].
func (h *host) NewOutput() sound.Output { return sound.NewWebAudio(h.inputArea, programURL) }

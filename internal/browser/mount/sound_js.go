package mount

import "github.com/frameloop/frameloop/internal/service/sound"

// NewOutput implements stage.Devices.
func (h *host) NewOutput() sound.Output { return sound.NewWebAudio(h.inputArea, programURL) }

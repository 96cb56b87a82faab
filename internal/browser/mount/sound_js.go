package mount

import "github.com/frameloop/frameloop/internal/service/sound"

// NewOutput implements [sound.Host].
func (s *site) NewOutput() sound.Output { return sound.NewWebAudio(s.surface, programURL) }

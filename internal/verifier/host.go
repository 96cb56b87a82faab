package verifier

import (
	"time"

	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/canvas/images"
	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/stage"
)

// A host has no screen, no speakers and no player. A scene can tell that only from what a recording supplies.
type host struct {
	files
	failure stage.Error // the first that was fatal
}

func (h *host) Emit(event stage.Event) {
	if e, ok := event.(stage.Error); ok && e.Fatal && h.failure.Code == "" {
		h.failure = e
	}
}

func (*host) Sync(stage.Needs)          {}
func (*host) Resize(_, _ int)           {}
func (*host) Now() time.Duration        { return 0 }
func (*host) ReducedMotion() bool       { return false }
func (*host) FreshSeed() uint32         { return 0 }
func (*host) ReadPads(*input.Pads) bool { return false }
func (*host) TakeFreeKeys()             {}
func (*host) Log(string)                {}

// As a renderer, it leaves each image with the size in its header.

func (*host) Play([]float64)                                                     {}
func (*host) Measure(_, _ string) float64                                        { return 0 }
func (*host) Load(_ images.ImageID, _ string, _ []byte, done func(fault string)) { done("") }
func (*host) Size(images.ImageID) (width, height int)                            { return 0, 0 }
func (*host) Free(images.ImageID)                                                {}
func (*host) Choose(string)                                                      {}
func (*host) GPUShapes() int                                                     { return 0 }
func (h *host) NewOffscreen(images.ImageID, int, int) canvas.Offscreen           { return h }
func (*host) Put([]byte)                                                         {}

package verifier

import (
	"time"

	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/canvas/images"
	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/service/fonts"
	"github.com/frameloop/frameloop/internal/service/sound"
	"github.com/frameloop/frameloop/internal/service/store"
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
func (*host) WatchText()                {}
func (*host) WatchWheel()               {}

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

// Each service asserts its host as it starts, although it may have no effect here.

func (*host) Storage() *store.Storage       { return new(store.Storage) }
func (*host) OpenField()                    {}
func (*host) CloseField()                   {}
func (*host) WatchLayout(func(_, _ string)) {}
func (*host) WatchCovered()                 {}
func (*host) OnGesture(func())              {}
func (*host) LockPointer(func())            {}
func (*host) UnlockPointer()                {}
func (*host) Go(func())                     {}
func (*host) Call(func())                   {}
func (*host) Log(string)                    {}
func (*host) NewFontSet() fonts.Set         { return noFonts{} }
func (*host) NewOutput() sound.Output       { return silence{} }

type noFonts struct{}

func (noFonts) Add(_ string, _ []byte, done func(fault string)) { done("") }
func (noFonts) Remove(string)                                   {}

// silence is an output that never runs, and media that never load.
type silence struct{}

func (silence) Watch(func())                                      {}
func (silence) Status() sound.Status                              { return sound.Status{} }
func (silence) Wake()                                             {}
func (silence) Now() time.Duration                                { return 0 }
func (silence) SetVolume(float64)                                 {}
func (silence) Close()                                            {}
func (silence) Load(*sound.Source, func(int, string)) sound.Media { return silence{} }
func (silence) Open(sound.Mix, bool) sound.Track                  { return nil }
func (silence) Free()                                             {}

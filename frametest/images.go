package frametest

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/crc32"
	"image"
	_ "image/gif"  // for Load
	_ "image/jpeg" // likewise
	_ "image/png"  // likewise
	"slices"

	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/canvas/images"
)

// A Layer is one painting of a [frameloop.Layer]. A repaint gives a new one.
type Layer struct {
	Width, Height int
	// Paintings counts how often the layer has been painted or read, up to this one.
	Paintings int
	// Picture is what its paint function drew, in the layer's pixels.
	Picture Picture
	// Pixels is what Env.Pixels read, and nil for any other layer.
	Pixels *image.NRGBA
}

// A source is an image that can be drawn.
type source struct {
	name          string
	width, height int
	layer         *Layer
}

// Load implements [canvas.Renderer].
func (p *page) Load(id images.ImageID, name string, data []byte, done func(fault string)) {
	width, height := images.SizeOf(data)
	onlyBrowsersDecode := min(width, height) > 0 && (bytes.HasPrefix(data, []byte("RIFF")) || images.IsAVIF(data)) // RIFF is WebP
	if _, _, err := image.DecodeConfig(bytes.NewReader(data)); err != nil && !onlyBrowsersDecode {
		done(err.Error())
		return
	}
	p.images[id] = source{name: cmp.Or(name, fmt.Sprintf("bytes %08x", crc32.ChecksumIEEE(data))), width: width, height: height}
	done("")
}

// Size leaves an image with the size in its header.
func (p *page) Size(images.ImageID) (width, height int) { return 0, 0 }

func (p *page) Free(id images.ImageID) { delete(p.images, id) }

func (p *page) Choose(string)  {}
func (p *page) GPUShapes() int { return 0 }

func (p *page) NewOffscreen(id images.ImageID, width, height int) canvas.Offscreen {
	return &offscreen{page: p, id: id, blank: Layer{Width: width, Height: height}}
}

type offscreen struct {
	*page
	id     images.ImageID
	blank  Layer
	reader canvas.Reader
}

func (o *offscreen) Play(words []float64) {
	if layer := o.nextPainting(); !o.watched {
		layer.Picture = o.paint(&o.reader, words)
	}
}

func (o *offscreen) Put(pixels []byte) {
	l := o.nextPainting()
	l.Pixels = &image.NRGBA{Pix: slices.Clone(pixels), Stride: 4 * l.Width, Rect: image.Rect(0, 0, l.Width, l.Height)}
}

func (o *offscreen) nextPainting() *Layer {
	o.blank.Paintings++
	layer := o.blank
	o.images[o.id] = source{width: layer.Width, height: layer.Height, layer: &layer}
	return &layer
}

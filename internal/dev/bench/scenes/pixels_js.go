package main

import (
	"image"
	"unsafe"

	"github.com/frameloop/frameloop"
)

const pixelsWide, pixelsHigh = 320, 180

// pixels sets each pixel of a small picture in each tick, and shows it at twice its size.
type pixels struct {
	words []uint32 // the picture's bytes, which the JavaScript also writes four at a time
	layer frameloop.Layer
	tick  int
}

func newPixels(env *frameloop.Env) *pixels {
	picture := image.NewNRGBA(image.Rect(0, 0, pixelsWide, pixelsHigh))
	words := unsafe.Slice((*uint32)(unsafe.Pointer(&picture.Pix[0])), pixelsWide*pixelsHigh)
	return &pixels{words: words, layer: env.Pixels(picture)}
}

func (p *pixels) Update(frameloop.Tick) {
	p.tick++
	tick := p.tick
	for y := range pixelsHigh {
		row := p.words[pixelsWide*y:][:pixelsWide]
		green := (y + tick) & 255
		for x := range row {
			row[x] = uint32((x+tick)&255 | green<<8 | (x^y)&255<<16 | 255<<24)
		}
	}
	p.layer.Repaint()
}

func (p *pixels) Draw(c *frameloop.Canvas, _ frameloop.Frame) {
	c.Clear(frameloop.White)
	c.Image(p.layer.Image().Pixelated(), 0, 0, 2*pixelsWide, 2*pixelsHigh)
}

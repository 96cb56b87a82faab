package main

import (
	"image"
	"syscall/js"
	"unsafe"

	"github.com/frameloop/frameloop"
)

// dot shows one pixel from Go's memory, which a message from the page reddens.
type dot struct {
	picture *image.NRGBA
	layer   frameloop.Layer
	ballast []byte
}

func newDot(env *frameloop.Env) *dot {
	picture := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	picture.Pix[3] = 255
	return &dot{picture: picture, layer: env.Pixels(picture)}
}

func (d *dot) Update(t frameloop.Tick) {
	for name := range t.Input.Messages() {
		switch name {
		case "grow":
			d.ballast = make([]byte, 32<<20)
		case "move": // to an odd address
			d.picture.Pix = append(make([]byte, 1, 64), d.picture.Pix...)[1:]
		}
		d.picture.Pix[0] += 10
		d.layer.Repaint()
	}
}

func (d *dot) Draw(c *frameloop.Canvas, _ frameloop.Frame) { c.Image(d.layer.Image(), 0, 0, 750, 400) }

var reused [64]byte

// spell is window.probeSpell(bytes). It returns them as a string, from the same address each time.
func spell(_ js.Value, args []js.Value) any {
	return unsafe.String(&reused[0], js.CopyBytesToGo(reused[:], args[0]))
}

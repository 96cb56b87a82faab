package frameloop

import (
	"image"

	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/service/layers"
)

// A Layer is an offscreen picture that is painted once and then cached, such as a map. Drawing it costs no
// more than one image, however much is in it. It belongs to the scene whose [Env] made it. The zero value
// draws nothing.
type Layer struct {
	layer *layers.Layer
}

// Layer returns a transparent offscreen picture of width by height pixels, which paint fills in. On its
// canvas, one unit is one pixel.
//
// Paint is called from inside Draw, when the layer is first drawn and after Repaint. It is called again
// whenever the picture is out of date: a layer in it was repainted, an image or a font has arrived, or the
// browser has lost it. So, like Draw, it must not change the world, and it should paint the same each time.
//
// Layer panics if it is larger than browsers allow: 16,384 pixels a side, and 4,096 × 4,096 in all. Drawing a
// layer panics if it draws itself.
func (e *Env) Layer(width, height int, paint func(*Canvas)) Layer {
	if paint == nil {
		panic("frameloop: Layer needs a function that paints it")
	}
	c := new(Canvas)
	return Layer{layers.Painted(e.env, width, height, func(list *canvas.List) {
		c.list = list
		paint(c)
	})}
}

// Pixels returns a layer that shows an image from package image, at the size that it has now. It keeps img:
// change that, and call Repaint. An [image.NRGBA] is the fastest, and then an opaque [image.RGBA].
func (e *Env) Pixels(img image.Image) Layer {
	if img == nil {
		panic("frameloop: Pixels needs an image, such as one from image.NewNRGBA")
	}
	return Layer{layers.Pixels(e.env, img)}
}

// Image returns the layer as an image to draw. It follows each later Repaint.
func (l Layer) Image() Image {
	if l.layer == nil {
		return Image{}
	}
	return Image{canvas.Sprite{Image: &l.layer.Image}}
}

// Repaint marks the layer as out of date. Before it is next drawn, its paint function runs again, or its
// image is read again.
func (l Layer) Repaint() {
	if l.layer != nil {
		l.layer.Repaint()
	}
}

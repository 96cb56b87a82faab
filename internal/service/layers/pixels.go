package layers

import (
	"image"
	"image/color"
	"unsafe"

	"github.com/frameloop/frameloop/internal/stage"
)

// Pixels returns a layer that shows img.
func Pixels(env stage.Env, img image.Image) *Layer {
	bounds := img.Bounds()
	l := add(env, bounds.Dx(), bounds.Dy())
	r := reader{img: img, bounds: bounds}
	l.fill = func() { l.offscreen.Put(r.read()) }
	return l
}

// A reader turns an image into the bytes of an ImageData, which are not premultiplied.
type reader struct {
	img    image.Image
	bounds image.Rectangle
	buffer []byte
}

// read returns bytes that are good until the next call, or until the image changes.
func (r *reader) read() []byte {
	switch img := r.img.(type) {
	case *image.NRGBA:
		if img.Rect == r.bounds {
			return r.rows(img.Pix, img.Stride)
		}
	case *image.RGBA:
		if img.Rect == r.bounds {
			return r.unpremultiplied(r.rows(img.Pix, img.Stride))
		}
	}
	pixels := r.ownBuffer()[:0]
	for y := r.bounds.Min.Y; y < r.bounds.Max.Y; y++ {
		for x := r.bounds.Min.X; x < r.bounds.Max.X; x++ {
			c := plain(r.img.At(x, y))
			pixels = append(pixels, c.R, c.G, c.B, c.A)
		}
	}
	return pixels
}

// plain is color.NRGBAModel.Convert, which would allocate for each pixel.
func plain(c color.Color) color.NRGBA {
	if same, ok := c.(color.NRGBA); ok {
		return same
	}
	r, g, b, a := c.RGBA()
	return color.NRGBA{R: divide(r, a), G: divide(g, a), B: divide(b, a), A: uint8(a >> 8)}
}

// divide undoes premultiplying, for a channel and an alpha of any one depth.
func divide(channel, alpha uint32) uint8 {
	return uint8(min(0xff, (channel*0xff+alpha/2)/max(alpha, 1)))
}

func (r *reader) ownBuffer() []byte {
	if r.buffer == nil {
		r.buffer = make([]byte, 4*r.bounds.Dx()*r.bounds.Dy())
	}
	return r.buffer
}

// rows returns the pixels with no gap between their rows. Unless they are a SubImage's, that takes no copy.
func (r *reader) rows(pixels []byte, stride int) []byte {
	length, count := 4*r.bounds.Dx(), r.bounds.Dy()
	if stride == length {
		return pixels[:length*count]
	}
	for y := range count {
		copy(r.ownBuffer()[y*length:][:length], pixels[y*stride:])
	}
	return r.buffer
}

func (r *reader) unpremultiplied(pixels []byte) []byte {
	if opaque(pixels) {
		return pixels
	}
	copy(r.ownBuffer(), pixels)
	for p := r.buffer; len(p) >= 4; p = p[4:] {
		if alpha := uint32(p[3]); alpha != 0xff {
			p[0], p[1], p[2] = divide(uint32(p[0]), alpha), divide(uint32(p[1]), alpha), divide(uint32(p[2]), alpha)
		}
	}
	return r.buffer
}

// opaque looks at sixteen pixels a step, as each turn of a loop is expensive in wasm.
func opaque(pixels []byte) bool {
	all := ^uint64(0)
	for ; len(pixels) >= 64; pixels = pixels[64:] {
		w := (*[8]uint64)(unsafe.Pointer(&pixels[0]))
		all &= w[0] & w[1] & w[2] & w[3] & w[4] & w[5] & w[6] & w[7]
	}
	two := (*[8]byte)(unsafe.Pointer(&all))
	alpha := two[3] & two[7]
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		alpha &= pixels[3]
	}
	return alpha == 0xff
}

package bench

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"

	"github.com/frameloop/frameloop/internal/tool/chrome"
)

// A tolerance is how far the pictures of a comparison may differ.
type tolerance struct {
	levels uint32  // of 255, by which a channel may differ with no notice taken
	share  float64 // of the pixels, which may differ by more
	block  int     // if not 0, the means of squares of this side are compared in place of pixels
}

var (
	samePixels   = tolerance{levels: 8, share: 0.001}            // but for the rounding of a few edges
	sameLook     = tolerance{levels: 48, share: 0.02}            // each library treats edges and text in its own way
	sameFromAfar = tolerance{levels: 32, share: 0.02, block: 16} // for a picture that is mostly edges and text
	anyPictures  = tolerance{share: 1}
)

// checkPictures compares the first page's picture with each other's.
func (c comparison) checkPictures(pages []*chrome.Page) error {
	first, err := picture(pages[0], c.documents[0])
	if err != nil {
		return err
	}
	for i := 1; i < len(pages); i++ {
		other, err := picture(pages[i], c.documents[i])
		if err != nil {
			return err
		}
		if err := c.pictures.check(first, other); err != nil {
			return fmt.Errorf("against %s: %w", cmp.Or(c.documents[i].peer, "the other side"), err)
		}
	}
	return nil
}

// check also refuses a first picture that is blank.
func (t tolerance) check(first, second image.Image) error {
	size := first.Bounds().Size()
	if other := second.Bounds().Size(); other != size {
		return fmt.Errorf("one canvas is %v and the other %v", size, other)
	}
	if t.block > 0 {
		return tolerance{levels: t.levels, share: t.share}.check(shrink(first, t.block), shrink(second, t.block))
	}
	differing, blank := 0, true
	for y := range size.Y {
		for x := range size.X {
			blank = blank && t.alike(first.At(x, y), first.At(0, 0))
			if !t.alike(first.At(x, y), second.At(x, y)) {
				differing++
			}
		}
	}
	switch {
	case float64(differing) > t.share*float64(size.X*size.Y):
		return fmt.Errorf("%d pixels differ", differing)
	case blank:
		return errors.New("the picture is blank")
	}
	return nil
}

// shrink returns the means of an opaque picture's squares.
func shrink(from image.Image, side int) image.Image {
	to := image.NewRGBA64(image.Rectangle{Max: from.Bounds().Size().Div(side)})
	for y := range to.Rect.Dy() {
		for x := range to.Rect.Dx() {
			var red, green, blue int
			for i := range side * side {
				r, g, b, _ := from.At(x*side+i%side, y*side+i/side).RGBA()
				red, green, blue = red+int(r), green+int(g), blue+int(b)
			}
			to.Set(x, y, color.RGBA64{R: uint16(red / side / side), G: uint16(green / side / side), B: uint16(blue / side / side), A: 0xffff})
		}
	}
	return to
}

func (t tolerance) alike(a, b color.Color) bool {
	near := func(a, b uint32) bool { return max(a, b)-min(a, b) <= t.levels*0x101 }
	r1, g1, b1, a1 := a.RGBA()
	r2, g2, b2, a2 := b.RGBA()
	return near(r1, r2) && near(g1, g2) && near(b1, b2) && near(a1, a2)
}

func picture(page *chrome.Page, doc document) (image.Image, error) {
	read := canvasPNG
	if doc.gpu {
		read = screenshot
	}
	data, err := read(page)
	if err != nil {
		return nil, err
	}
	return png.Decode(bytes.NewReader(data))
}

func canvasPNG(page *chrome.Page) (data []byte, err error) {
	const canvas = `(document.querySelector("frame-loop")?.canvas ?? document.querySelector("canvas"))`
	err = page.Eval(canvas+`.toDataURL().split(",")[1]`, &data) // from base64, as JSON has it
	return data, err
}

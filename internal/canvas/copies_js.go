package canvas

import (
	"math"
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
	"github.com/frameloop/frameloop/internal/canvas/images"
)

// spareCopies is how many may be made before those that were not used meanwhile are freed.
const spareCopies = 512

// copies are the direct renderer's tinted images, as a context cannot tint. They
// are also its regions, into which a context would blend the pixels around them.
type copies struct {
	byKey map[copyKey]*imageCopy
	made  int // since the last trim
}

type copyKey struct {
	id     images.ImageID
	region Region
	tint   Color
	flags  Style // only Silhouette
}

type imageCopy struct {
	bitmap, source js.Value
	used           bool // since the last trim
}

func (c *copies) of(source js.Value, key copyKey) js.Value {
	found := c.byKey[key]
	if found == nil {
		if c.byKey == nil {
			c.byKey = map[copyKey]*imageCopy{}
		}
		found = &imageCopy{bitmap: newCopy(source, key), source: source}
		c.byKey[key] = found
		c.made++
	}
	found.used = true
	return found.bitmap
}

func newCopy(source js.Value, key copyKey) js.Value {
	r := key.region
	canvas := dom.Window.Get("OffscreenCanvas").New(r.W, r.H)
	// A reset of the GPU empties an accelerated copy. That does no harm only for a layer, which is then painted again.
	options := dom.Window.Get("Object").New()
	options.Set("willReadFrequently", source.Get("getContext").IsUndefined())
	context := canvas.Call("getContext", "2d", options)
	context.Call("drawImage", source, -r.X, -r.Y)
	if key.flags != 0 || key.tint.word() != math.MaxUint32 {
		// The context's own "multiply" would give half-transparent pixels some of the tint's colour.
		data := context.Call("getImageData", 0, 0, r.W, r.H)
		pixels := make([]byte, 4*int(r.W)*int(r.H))
		js.CopyBytesToGo(pixels, data.Get("data"))
		recolor(pixels, key.tint, key.flags)
		js.CopyBytesToJS(data.Get("data"), pixels)
		context.Call("putImageData", data, 0, 0)
	}
	return canvas.Call("transferToImageBitmap")
}

// trim frees unused copies, once enough have been made. Call it between lists.
func (c *copies) trim() {
	if c.made < spareCopies {
		return
	}
	c.made = 0
	for key, each := range c.byKey {
		if !each.used {
			c.free(key)
		}
		each.used = false
	}
}

// drop frees the copies of an image that has changed or gone.
func (c *copies) drop(source js.Value) {
	for key, each := range c.byKey {
		if each.source.Equal(source) {
			c.free(key)
		}
	}
}

func (c *copies) free(key copyKey) {
	c.byKey[key].bitmap.Call("close")
	delete(c.byKey, key)
}

package canvas

import "math"

func (d *direct) image(q *Quad) {
	image := d.images.Call("get", int(q.Image))
	// Firefox ignores a transform that does not fit in float32s, and would draw with the one before.
	if !image.Truthy() || max(math.Abs(q.RightX), math.Abs(q.RightY), math.Abs(q.DownX), math.Abs(q.DownY)) > math.MaxFloat32 {
		return
	}
	whole := Region{W: int32(image.Get("width").Int()), H: int32(image.Get("height").Int())}
	r := whole
	if q.Flags&Cropped != 0 {
		r = q.Region
	}
	hasHardEdges := q.Flags&Pixelated != 0 && q.stretch()
	if q.recolors() || r != whole && !hasHardEdges && !q.pixelForPixel() {
		image = d.copies.of(image, copyKey{q.Image, r, q.Tint, q.Flags & Silhouette})
		r.X, r.Y = 0, 0
	}
	c, w, h := d.context, float64(r.W), float64(r.H)
	c.Call("save")
	c.Call("setTransform", q.RightX/w, q.RightY/w, q.DownX/h, q.DownY/h, q.X, q.Y)
	c.Set("globalAlpha", q.Opacity)
	c.Set("imageSmoothingEnabled", q.Flags&Pixelated == 0)
	c.Call("drawImage", image, r.X, r.Y, w, h, 0, 0, w, h)
	c.Call("restore")
}

func (q *Quad) recolors() bool { return q.Flags&Silhouette != 0 || q.Tint.word() != math.MaxUint32 }

// stretch puts the edges of an upright quad on whole pixels, and reports whether it did. See web/src/render/wholepixels.ts.
func (q *Quad) stretch() bool {
	const mostLeanPixels, leastSidePixels, half = 1.0 / 64, 0.998, 0.501
	straight := math.Abs(q.RightY)+math.Abs(q.DownX) < mostLeanPixels
	sideways := math.Abs(q.RightX)+math.Abs(q.DownY) < mostLeanPixels
	across, down := q.RightX+q.DownX, q.RightY+q.DownY
	if !straight && !sideways || min(math.Abs(across), math.Abs(down)) <= leastSidePixels {
		return false
	}
	x, y := math.Floor(q.X+half), math.Floor(q.Y+half)
	width, height := math.Floor(q.X+across+half)-x, math.Floor(q.Y+down+half)-y
	q.X, q.Y = x, y
	if straight {
		q.RightX, q.RightY, q.DownX, q.DownY = width, 0, 0, height
	} else {
		q.RightX, q.RightY, q.DownX, q.DownY = 0, height, width, 0
	}
	return true
}

// pixelForPixel reports whether each pixel of the region falls on one of the target's, so that none around it is blended in.
func (q *Quad) pixelForPixel() bool {
	r := q.Region
	sameSize := math.Abs(q.RightX) == float64(r.W) && math.Abs(q.DownY) == float64(r.H) && q.RightY == 0 && q.DownX == 0
	return sameSize && q.X == math.Floor(q.X) && q.Y == math.Floor(q.Y)
}

// recolor tints pixels that are four bytes each, and leaves their alpha.
func recolor(pixels []byte, tint Color, flags Style) {
	for channel, factor := range [...]uint8{tint.R, tint.G, tint.B} {
		for i := channel; i < len(pixels); i += 4 {
			if flags&Silhouette != 0 {
				pixels[i] = 0xff
			}
			pixels[i] = uint8((uint32(pixels[i])*uint32(factor) + 127) / 255)
		}
	}
}

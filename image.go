package frameloop

import (
	"io/fs"

	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/service/assets"
	"github.com/frameloop/frameloop/internal/text/nfc"
)

// An Image is a picture to draw, or a region of one. It belongs to the scene
// whose [Env] loaded it. The zero value draws nothing.
//
// An animated file shows only its first frame.
//
// The browser decodes it in the background. A scene's first picture waits for
// the images that its constructor loads; one loaded later draws nothing until it is ready.
type Image struct {
	sprite canvas.Sprite
}

// Image loads a PNG, JPEG, GIF, WebP or AVIF file, usually from an [embed.FS] or from [Assets].
// It panics if the file cannot be read, as that is a mistake in the program.
func (e *Env) Image(files fs.FS, name string) Image {
	if decoded, _ := assets.Decoded(files, name); decoded != nil {
		return Image{canvas.Sprite{Image: decoded}}
	}
	data, err := nfc.ReadFile(files, name)
	if err != nil {
		panic("frameloop: " + err.Error() + "; check the name, and the go:embed line or the Assets")
	}
	return Image{canvas.Sprite{Image: e.env.Image(name, data)}}
}

// ImageFromBytes loads the contents of a PNG, JPEG, GIF, WebP or AVIF file.
func (e *Env) ImageFromBytes(data []byte) Image {
	return Image{canvas.Sprite{Image: e.env.Image("", data)}}
}

// Region returns a rectangle of the image, in its pixels: one sprite of a sheet.
// Neighbouring pixels never bleed in when it is drawn. A region of a region is relative to that region's
// corner.
func (i Image) Region(x, y, width, height int) Image {
	r := &i.sprite.Region
	r.X, r.Y, r.W, r.H = r.X+int32(x), r.Y+int32(y), int32(width), int32(height)
	i.sprite.Style |= canvas.Cropped
	return i
}

// Size returns the width and the height of the image, or of the region, in its pixels. They are
// known at once, before the image is decoded. They are 0 for a file of any other format, which is a bad-image error.
func (i Image) Size() (width, height int) { return i.sprite.Size() }

// Tinted returns the image with its colours and its alpha multiplied by those of a colour.
// White changes nothing, and any other colour darkens it.
func (i Image) Tinted(color Color) Image {
	i.sprite.Style = i.sprite.Style.Tinted(canvas.Color(color))
	return i
}

// Silhouette returns the image's shape in one colour, as for the flash of a hit or for a shadow.
// The image's alpha is multiplied by the colour's.
func (i Image) Silhouette(color Color) Image {
	i.sprite.Style = i.sprite.Style.Filled(canvas.Color(color))
	return i
}

// Pixelated returns the image with pixels that stay square when it is enlarged.
func (i Image) Pixelated() Image {
	i.sprite.Style |= canvas.Pixelated
	return i
}

package frameloop

import (
	"io/fs"

	"github.com/frameloop/frameloop/internal/canvas"
)

// An Image is a picture to draw, or a region of one. It belongs to the scene
// whose [Env] loaded it. The zero value draws nothing.
//
// The browser decodes it in the background. A scene's first picture waits for
// the images that its constructor loads; one loaded later draws nothing until it is ready.
type Image struct {
	sprite canvas.Sprite
}

// Image loads a PNG, JPEG, GIF or WebP file, usually from an [embed.FS].
// It panics if the file cannot be read, as that is a mistake in the program.
func (e *Env) Image(files fs.FS, name string) Image {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		panic("frameloop: " + err.Error() + "; check the name and the go:embed line")
	}
	return Image{canvas.Sprite{Image: e.env.Image(name, data)}}
}

// ImageFromBytes loads the contents of a PNG, JPEG, GIF or WebP file.
func (e *Env) ImageFromBytes(data []byte) Image {
	return Image{canvas.Sprite{Image: e.env.Image("the bytes given to ImageFromBytes", data)}}
}

// Region returns a rectangle of the image, in its pixels: one sprite of a sheet.
// A region of a region counts from that region's corner.
func (i Image) Region(x, y, width, height int) Image {
	s := &i.sprite
	s.Cropped, s.X, s.Y, s.W, s.H = true, s.X+float64(x), s.Y+float64(y), float64(width), float64(height)
	return i
}

// Pixelated returns the image with pixels that stay square when it is enlarged.
func (i Image) Pixelated() Image {
	i.sprite.Pixelated = true
	return i
}

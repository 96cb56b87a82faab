package frameloop

import "image/color"

// A Color has red, green, blue and alpha, not premultiplied. It is a
// [color.Color], converts to and from [color.NRGBA], and can be made from any
// other with [ColorOf]. Drawing takes this type and not the interface, which
// would allocate for every shape. The zero value is transparent.
type Color color.NRGBA

// Black and White are opaque.
var (
	Black = RGB(0x000000)
	White = RGB(0xffffff)
)

// RGB returns the opaque colour that CSS writes as #rrggbb: RGB(0xff8080).
func RGB(hex uint32) Color {
	return Color{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// ColorOf converts any colour from package image/color.
func ColorOf(c color.Color) Color {
	if own, ok := c.(Color); ok {
		return own
	}
	return Color(color.NRGBAModel.Convert(c).(color.NRGBA))
}

// RGBA implements [color.Color].
func (c Color) RGBA() (r, g, b, a uint32) { return color.NRGBA(c).RGBA() }

// Fade returns the colour with its alpha multiplied by an opacity from 0 to 1.
func (c Color) Fade(opacity float64) Color {
	if !(opacity > 0) {
		opacity = 0
	}
	c.A = uint8(float64(c.A)*min(opacity, 1) + 0.5)
	return c
}

package canvas

// A Style is how an image is drawn. The low half is its tint, with the bits inverted so that the zero Style changes nothing.
type Style uint64

// The parts of a Style. A list holds the flags alone, shifted down.
const (
	alphaBits Style = 1<<8 - 1
	tintBits  Style = 1<<flagShift - 1

	Pixelated  Style = 1 << flagShift // its pixels stay square
	Silhouette Style = 2 << flagShift // all its colours are taken as white, before the tint
	Cropped    Style = 4 << flagShift // only its region is drawn, and nothing around that may show

	flagShift = 32
)

// Tinted returns the style with its tint multiplied by a colour. It is short enough to be inlined.
func (s Style) Tinted(c Color) Style {
	tint := Style(c.word())
	for shift := 0; uint32(s)>>shift != 0; shift += 8 { // each channel loses the share that the earlier tint lacks
		tint -= (tint>>shift&0xff*(s>>shift&0xff) + 127) / 255 << shift
	}
	return s | tintBits ^ tint
}

// Filled returns the style of a silhouette in one colour. It keeps the alpha of an earlier tint.
func (s Style) Filled(c Color) Style { return (s&^(tintBits-alphaBits) | Silhouette).Tinted(c) }

package canvas

// A Style is how an image is drawn. It is one word, so that one comparison finds any change.
// The low half is the tint with its bits inverted, so the zero Style changes nothing.
type Style uint64

// The parts of a Style.
const (
	tintBits   Style = 1<<32 - 1
	alphaBits  Style = 1<<8 - 1
	Pixelated  Style = 1 << 32
	silhouette Style = 1 << 33
)

func (s Style) tint() uint32 { return ^uint32(s) }

// Tinted returns the style with its tint multiplied by a colour.
func (s Style) Tinted(c Color) Style {
	word := c.word()
	if s&tintBits != 0 {
		word = multiply(word, s.tint())
	}
	return s&^tintBits | Style(^word)
}

// Silhouette returns the style in which every pixel has one colour. It keeps the alpha of an earlier tint.
func (s Style) Silhouette(c Color) Style { return (s&(Pixelated|alphaBits) | silhouette).Tinted(c) }

func multiply(a, b uint32) (product uint32) {
	for shift := 0; shift < 32; shift += 8 {
		product |= (a>>shift&0xff*(b>>shift&0xff) + 127) / 255 << shift
	}
	return product
}

func (l *List) sendStyle(s Style) {
	changed := s ^ l.sent.style
	l.sent.style = s
	if changed&tintBits != 0 {
		l.words = append(l.words, float64(OpTint), float64(s.tint()))
	}
	if changed&Pixelated != 0 {
		l.words = append(l.words, float64(OpSmoothing), float64(^s&Pixelated/Pixelated))
	}
	if changed&silhouette != 0 {
		l.words = append(l.words, float64(OpSilhouette), float64(s&silhouette/silhouette))
	}
}

// After returns the style that a reader of a list has after an operation.
func (s Style) After(op Op, args []float64) Style {
	switch op {
	case OpTint:
		return s&^tintBits | Style(^uint32(args[0]))
	case OpSmoothing:
		return s&^Pixelated | Pixelated*Style(1-args[0])
	case OpSilhouette:
		return s&^silhouette | silhouette*Style(args[0])
	}
	return s
}

// Tint returns the colour by which an image's are multiplied, and whether they are all taken as white first.
func (s Style) Tint() (tint Color, isSilhouette bool) { return ColorOf(s.tint()), s&silhouette != 0 }

// recolor applies the style to the colours of pixels that are four bytes each, and leaves their alpha.
func (s Style) recolor(pixels []byte) {
	tint, isSilhouette := s.Tint()
	for channel, factor := range [...]uint8{tint.R, tint.G, tint.B} {
		for i := channel; i < len(pixels); i += 4 {
			if isSilhouette {
				pixels[i] = 0xff
			}
			pixels[i] = uint8((uint32(pixels[i])*uint32(factor) + 127) / 255)
		}
	}
}

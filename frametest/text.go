package frametest

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop"
)

// String returns the picture as text, with a line for each shape. Each layer that it shows follows at the end.
// Numbers are rounded to thousandths, so the text is the same on every processor. Later releases keep this form.
func (p Picture) String() string {
	var w textWriter
	w.picture(p, "")
	for i := 0; i < len(w.layers); i++ { // a layer may show more
		layer := w.layers[i]
		fmt.Fprintf(&w, "layer %d: %d by %d\n", i+1, layer.Width, layer.Height)
		if layer.Pixels != nil {
			fmt.Fprintf(&w, "  pixels %08x\n", crc32.ChecksumIEEE(layer.Pixels.Pix))
		} else {
			w.picture(layer.Picture, "  ")
		}
	}
	return w.String()
}

type textWriter struct {
	strings.Builder
	layers []*Layer
}

func (w *textWriter) picture(p Picture, indent string) {
	fmt.Fprintln(w, indent+"clear", hex(p.Background))
	for i, s := range p.Shapes {
		var d Detail
		if i < len(p.Details) {
			d = p.Details[i]
		}
		fmt.Fprintln(w, indent+w.subject(s, d)+d.Transform.suffix()+style(s, d))
	}
}

// subject says what a shape is.
func (w *textWriter) subject(s Shape, d Detail) string {
	switch s.Kind {
	case Text:
		font := fmt.Sprintf("%q %s%s%s", d.Font.Family, number(d.Font.Size), when(d.Font.Bold, " bold"), when(d.Font.Italic, " italic"))
		return fmt.Sprintf("text %q %s font %s", s.Text, step("at", s.X, s.Y), font)
	case Path:
		return "path " + d.Path
	case Image:
		name := strconv.Quote(d.Image)
		if s.Layer != nil {
			if !slices.Contains(w.layers, s.Layer) {
				w.layers = append(w.layers, s.Layer)
			}
			name = fmt.Sprint("layer ", slices.Index(w.layers, s.Layer)+1)
		}
		r := s.Region
		return "image " + name + when(!r.Empty(), fmt.Sprint(" region ", r.Min.X, r.Min.Y, r.Dx(), r.Dy()))
	}
	return d.Path
}

var blendNames = map[frameloop.BlendMode]string{
	frameloop.BlendAdd: "add", frameloop.BlendMultiply: "multiply", frameloop.BlendScreen: "screen", frameloop.BlendErase: "erase",
}

// style leaves out all that is as usual.
func style(s Shape, d Detail) string {
	var paint string
	switch g := s.Gradient; {
	case s.Kind == Image:
		paint = when(s.Silhouette, " silhouette "+hex(s.Color)) + when(s.Tint != frameloop.Color{}, " tint "+hex(s.Tint)) + when(d.Pixelated, " pixelated")
	case s.LineWidth > 0:
		paint = " stroke " + hex(s.Color) + " " + number(s.LineWidth)
	case g == nil:
		paint = " fill " + hex(s.Color)
	default:
		paint = " " + step("linear", g.X1, g.Y1, g.X2, g.Y2)
		if g.Radius > 0 {
			paint = " " + step("radial", g.X1, g.Y1, g.Radius)
		}
		for _, c := range g.Colors {
			paint += " " + hex(c)
		}
	}
	return paint + when(number(s.Opacity) != "1", " opacity "+number(s.Opacity)) +
		when(s.Blend != frameloop.BlendNormal, " blend "+blendNames[s.Blend]) + when(s.Clipped, " clip "+d.ClipPaths)
}

// suffix describes a transform in the shortest way, with a space before it.
func (t Transform) suffix() string {
	moved := when(number(t.E) != "0" || number(t.F) != "0", " "+step("translate", t.E, t.F))
	switch {
	case number(t.B) != "0" || number(t.C) != "0":
		return moved + " " + step("matrix", t.A, t.B, t.C, t.D)
	case number(t.A) != "1" || number(t.D) != "1":
		return moved + " " + step("scale", t.A, t.D)
	}
	return moved
}

// step runs for each shape of each frame, so it is kept quick.
func step(name string, numbers ...float64) string {
	text := append(make([]byte, 0, 96), name...)
	for _, n := range numbers {
		text = appendNumber(append(text, ' '), n)
	}
	return string(text)
}

func number(n float64) string { return string(appendNumber(nil, n)) }

// appendNumber rounds a little above the half, as games are full of exact halves whose last bit depends on the processor.
func appendNumber(text []byte, n float64) []byte {
	thousandths := math.Floor(n*1000 + 0.5 + 1e-6)
	if !(math.Abs(thousandths) < 1e15) {
		return strconv.AppendFloat(text, n, 'f', -1, 64)
	}
	if thousandths < 0 {
		text = append(text, '-')
	}
	size := int64(math.Abs(thousandths))
	text = strconv.AppendInt(text, size/1000, 10)
	if size%1000 == 0 {
		return text
	}
	return bytes.TrimRight(append(text, '.', byte('0'+size/100%10), byte('0'+size/10%10), byte('0'+size%10)), "0")
}

func hex(c frameloop.Color) string {
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) + when(c.A != 0xff, fmt.Sprintf("%02x", c.A))
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

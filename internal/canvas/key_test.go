package canvas_test

import (
	"math"
	"slices"
	"testing"

	"github.com/frameloop/frameloop/internal/canvas"
)

// A wordRenderer keeps the latest list.
type wordRenderer struct {
	canvas.Renderer
	words []float64
}

func (r *wordRenderer) Play(words []float64) { r.words = words }

// argsOf returns the arguments of the first of an operation that draw records, or nil.
func argsOf(want canvas.Op, draw func(l *canvas.List)) []float64 {
	r := new(wordRenderer)
	l := canvas.NewList(r)
	l.Begin(400, 400)
	draw(l)
	l.Play()
	for words := r.words[:int(r.words[len(r.words)-2])]; len(words) > 0; {
		op := canvas.Op(words[0])
		args := words[1 : 1+canvas.Ops[op].Args]
		if op == want {
			return args
		}
		if words = words[1+len(args):]; op == canvas.OpFont {
			words = words[(int(args[1])+7)/8:]
		}
	}
	return nil
}

func TestTextsShareAKeyOnlyIfTheirDigitsCanBeDrawnOneByOne(t *testing.T) {
	keyOf := func(text string, size float64) float64 {
		return argsOf(canvas.OpText, func(l *canvas.List) { l.Text(text, 0, 0, &canvas.Font{Size: size}, 0, 0, red) })[2]
	}
	for pair, want := range map[[2]string]bool{
		{"hp 12", "hp 90"}: true, {"❤️ 1", "❤️ 2"}: true, {"点数1", "点数2"}: true,
		{"hp 12", "hp 120"}: false, {"hp 12", "mp 12"}: false, {"שלום 1", "שלום 2"}: false,
		{"1\ufe0f\u20e3", "2\ufe0f\u20e3"}: false, {"\u202e12", "\u202e13"}: false,
	} {
		if got := keyOf(pair[0], 16) == keyOf(pair[1], 16); got != want {
			t.Errorf("%q share a key: %v", pair, got)
		}
	}
	if keyOf("a", 16) == keyOf("a", 17) || keyOf("a", 1000) != 0 {
		t.Error("two sizes share a key, or a huge text has one")
	}
}

func TestAPathKeepsItsKeyInAnyPlaceAtAnyAngleAndSize(t *testing.T) {
	keyOf := func(x, radians, scale, dent, lineWidth float64) float64 {
		var p canvas.Path
		for i, reach := range []float64{10, 10 - dent, 10} {
			sin, cos := math.Sincos(radians + 2*float64(i))
			p.Add(canvas.OpLineTo, x+scale*reach*cos, 100+scale*reach*sin)
		}
		p.Add(canvas.OpArc, x, 100, 5*scale, radians, radians+1)
		return argsOf(canvas.OpFigure, func(l *canvas.List) {
			l.Translate(100-x, 0)
			if l.StrokePath(&p, lineWidth*scale, red); lineWidth == 0 {
				l.FillPath(&p, red)
			}
		})[1]
	}
	for i := range 200 {
		if n := float64(i); keyOf(1e3*n/7, n, 1+n/99, 0, 1) != keyOf(0, 0, 1, 0, 1) {
			t.Fatalf("path %d has another key", i)
		}
	}
	keys := []float64{keyOf(0, 0, 1, 0, 1), keyOf(0, 0, 1, 0.05, 1), keyOf(0, 0, 1, 0, 1.01), keyOf(0, 0, 1, 0, 0)}
	if slices.Sort(keys); len(slices.Compact(keys)) != 4 {
		t.Error("paths that look different share a key")
	}
}

func TestOnlyARoundRectIsTakenForOne(t *testing.T) {
	var p canvas.Path
	p.RoundRect(40, 20, -30, 8, 9)
	fill := func(l *canvas.List) { l.FillPath(&p, red) }
	if got := argsOf(canvas.OpRounded, fill); got == nil || !slices.Equal(got[1:], []float64{10, 20, 30, 8, 4}) {
		t.Errorf("got %v", got)
	}
	const quarter = math.Pi / 2
	for i := -1; i < 22; i++ {
		n := []float64{14, 20, 36, 24, 4, -quarter, 0, 36, 24, 4, 0, quarter, 14, 24, 4, quarter, 2 * quarter, 14, 24, 4, 2 * quarter, 3 * quarter}
		if i >= 0 {
			n[i] += 0.5
		}
		p.Reset()
		p.Add(canvas.OpMoveTo, n[:2]...)
		for arc := range slices.Chunk(n[2:], 5) {
			p.Add(canvas.OpArc, arc...)
		}
		p.Add(canvas.OpClosePath)
		if taken := argsOf(canvas.OpRounded, fill) != nil; taken != (i < 0) {
			t.Errorf("a path that differs in number %d is taken for one: %v", i, taken)
		}
	}
}

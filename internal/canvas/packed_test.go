package canvas_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/canvas/images"
)

// A quadRenderer notes the quads of the latest list.
type quadRenderer struct {
	canvas.Renderer
	quads []canvas.Quad
	words int
}

func (r *quadRenderer) Play(words []float64) {
	r.words = len(words)
	new(canvas.Reader).Read(words, func(canvas.Op, []float64) {}, func(q *canvas.Quad) { r.quads = append(r.quads, *q) })
}

func crowd(seed uint64, verbatim bool) *quadRenderer {
	r, random := new(quadRenderer), rand.New(rand.NewPCG(seed, 0))
	l := canvas.NewList(r)
	l.Verbatim = verbatim
	l.Begin(400, 300)
	l.Scale(1.25, 1.5)
	l.Translate(-1e7, 0)
	sprite := canvas.Sprite{Image: &images.Image{ID: 1, Width: 16, Height: 8}}
	for range 3000 {
		x, y, scaleX, radians := 1e7+320*random.Float64(), 200*random.Float64(), 1+random.Float64(), 1e3*random.NormFloat64()
		switch random.IntN(4000) {
		case 0:
			l.Fade(0.5)
		case 1:
			l.Translate(0.5, 0)
		case 2:
			sprite.Region, sprite.Style = canvas.Region{X: 2, W: 4, H: 8}, canvas.Cropped
		case 3:
			scaleX = 0.01
		case 4, 5:
			radians = math.Inf(1)
		case 6, 7:
			x = math.NaN()
		}
		tinted := sprite
		tinted.Style = sprite.Style.Tinted(canvas.ColorOf(random.Uint32()))
		l.Sprite(&tinted, x, y, -scaleX, 1, radians)
	}
	l.Play()
	return r
}

func TestPackingChangesNoSprite(t *testing.T) {
	for seed := range uint64(20) {
		packed, plain := crowd(seed, false), crowd(seed, true)
		if len(packed.quads) != len(plain.quads) || packed.words > plain.words*4/5 {
			t.Fatalf("seed %d: %d sprites in %d words, and unpacked %d in %d", seed, len(packed.quads), packed.words, len(plain.quads), plain.words)
		}
		for i, got := range packed.quads {
			want := plain.quads[i]
			off := math.Abs(got.X-want.X) + math.Abs(got.Y-want.Y) + math.Abs(got.Opacity-want.Opacity) +
				math.Abs(got.RightX-want.RightX) + math.Abs(got.RightY-want.RightY) + math.Abs(got.DownX-want.DownX) + math.Abs(got.DownY-want.DownY)
			if !(off < 1e-3) || got.Tint != want.Tint || got.Region != want.Region || got.Flags != want.Flags {
				t.Fatalf("seed %d, sprite %d:\n got %+v\nwant %+v", seed, i, got, want)
			}
		}
	}
}

package canvas_test

import (
	"math"
	"math/rand/v2"
	"slices"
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

// A drawFunc draws one sprite of a crowd. Its numbers are random, and now and then not finite.
type drawFunc func(l *canvas.List, s *canvas.Sprite, x, y, scaleX, radians float64)

var crowds = map[string]drawFunc{
	"Sprite": func(l *canvas.List, s *canvas.Sprite, x, y, scaleX, radians float64) {
		l.Sprite(s, x, y, -scaleX, 1, radians)
	},
	"Image": func(l *canvas.List, s *canvas.Sprite, x, y, scaleX, radians float64) {
		l.Image(s, x, y, math.Copysign(16*scaleX, radians), 8+math.Sin(radians))
	},
}

func crowd(seed uint64, draw drawFunc, verbatim bool) *quadRenderer {
	r, random := new(quadRenderer), rand.New(rand.NewPCG(seed, 0))
	l := canvas.NewList(r)
	l.KeepsAll, l.Verbatim = verbatim, verbatim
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
		case 8:
			l.Blend(uint8(random.IntN(len(canvas.Blends))))
		}
		tinted := sprite
		tinted.Style = sprite.Style.Tinted(canvas.ColorOf(random.Uint32()))
		draw(l, &tinted, x, y, scaleX, radians)
	}
	l.Play()
	return r
}

func TestPackingChangesNoSprite(t *testing.T) {
	for name, draw := range crowds {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(20) {
				packed, plain := crowd(seed, draw, false), crowd(seed, draw, true)
				if packed.words > plain.words*4/5 {
					t.Errorf("seed %d: %d words, and unpacked %d", seed, packed.words, plain.words)
				}
				wantSameQuads(t, seed, packed.quads, plain.quads)
			}
		})
	}
}

func TestSnapHoldsThroughoutACrowd(t *testing.T) {
	for name, draw := range crowds {
		r := new(quadRenderer)
		l := canvas.NewList(r)
		l.Begin(400, 300)
		l.Snap(true)
		sprite := canvas.Sprite{Image: &images.Image{ID: 1, Width: 16, Height: 8}}
		for range 1000 {
			draw(l, &sprite, 20.25, 20.25, 1, 0)
		}
		l.Play()
		if last := r.quads[len(r.quads)-1]; len(r.quads) != 1000 || last.X != math.Round(last.X) {
			t.Errorf("%s: %d sprites, and the last is at %v", name, len(r.quads), last.X)
		}
	}
}

func TestPackingLeavesOutOnlyWhatCannotBeSeen(t *testing.T) {
	for name, draw := range crowds {
		shown := func(lead int) []canvas.Quad {
			r := new(quadRenderer)
			l := canvas.NewList(r)
			l.Begin(400, 300)
			sprite := canvas.Sprite{Image: &images.Image{ID: 1, Width: 16, Height: 8}}
			for range lead {
				draw(l, &sprite, 20, 20, 1, 0)
			}
			for _, at := range [][2]float64{{-7, 20}, {399, 20}, {20, -3}, {20, 299}, {-40, 20}, {440, 20}, {20, -40}, {20, 340}} {
				draw(l, &sprite, at[0], at[1], 1, 0)
			}
			l.Play()
			return r.quads[lead:]
		}
		if packed, plain := shown(1000), shown(0); len(plain) != 4 || !slices.Equal(packed, plain) {
			t.Errorf("%s:\n got %+v\nwant %+v, the four that cross an edge", name, packed, plain)
		}
	}
}

func wantSameQuads(t *testing.T, seed uint64, packed, plain []canvas.Quad) {
	t.Helper()
	if len(packed) != len(plain) {
		t.Fatalf("seed %d: %d sprites, and unpacked %d", seed, len(packed), len(plain))
	}
	for i, got := range packed {
		want := plain[i]
		off := math.Abs(got.X-want.X) + math.Abs(got.Y-want.Y) + math.Abs(got.Opacity-want.Opacity) +
			math.Abs(got.RightX-want.RightX) + math.Abs(got.RightY-want.RightY) + math.Abs(got.DownX-want.DownX) + math.Abs(got.DownY-want.DownY)
		if !(off < 1e-3) || got.Tint != want.Tint || got.Region != want.Region || got.Flags != want.Flags {
			t.Fatalf("seed %d, sprite %d:\n got %+v\nwant %+v", seed, i, got, want)
		}
	}
}

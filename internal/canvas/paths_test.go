package canvas_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/frameloop/frameloop/internal/canvas"
)

// A shapeRenderer notes each point of each shape in pixels, and the state that it is drawn with.
type shapeRenderer struct {
	canvas.Renderer
	numbers []float64
	words   int
}

func (r *shapeRenderer) Play(words []float64) {
	type state struct {
		transform                               canvas.Matrix
		opacity, blend, fill, stroke, lineWidth float64
	}
	s, saved := state{transform: canvas.Identity, opacity: 1}, []state{}
	r.words, r.numbers = len(words), nil
	new(canvas.Reader).Read(words, func(op canvas.Op, a []float64) {
		switch op {
		case canvas.OpTransform:
			s.transform = canvas.Matrix{A: a[0], B: a[1], C: a[2], D: a[3], E: a[4], F: a[5]}
		case canvas.OpOpacity:
			s.opacity = a[0]
		case canvas.OpBlend:
			s.blend = a[0]
		case canvas.OpFillColor:
			s.fill = a[0]
		case canvas.OpStrokeColor:
			s.stroke = a[0]
		case canvas.OpLineWidth:
			s.lineWidth = a[0]
		case canvas.OpClipRect:
			saved = append(saved, s)
		case canvas.OpUnclip:
			s, saved = saved[len(saved)-1], saved[:len(saved)-1]
		case canvas.OpLineTo, canvas.OpFillRect, canvas.OpLine:
			x, y := s.transform.Apply(a[0], a[1])
			r.numbers = append(r.numbers, x, y, s.opacity, s.blend, float64(len(saved)))
		}
		switch op {
		case canvas.OpFill, canvas.OpFillRect:
			r.numbers = append(r.numbers, s.fill)
		case canvas.OpStroke, canvas.OpLine:
			r.numbers = append(r.numbers, s.stroke, s.lineWidth)
		}
	}, nil)
}

func triangle(p *canvas.Path, x, size float64) {
	p.Reset()
	for _, corner := range [][2]float64{{0, 0}, {size, 1}, {2, size}} {
		p.Add(canvas.OpLineTo, x+corner[0], corner[1])
	}
}

// pathCrowd draws two frames. One path is far from 0, 0, and now and then is built again in its own memory.
func pathCrowd(seed uint64, verbatim bool) *shapeRenderer {
	r, random := new(shapeRenderer), rand.New(rand.NewPCG(seed, 0))
	l := canvas.NewList(r)
	l.KeepsAll, l.Verbatim = true, verbatim
	const far = 1e8
	var near, distant canvas.Path
	triangle(&near, 0, 9)
	for range 2 {
		l.Begin(400, 300)
		for range 1000 {
			color, path := canvas.ColorOf(random.Uint32N(3)<<8|255), &near
			if random.IntN(20) == 0 {
				l.FillRect(1, 2, 3, 4, color)
				l.Line(1, 2, 3, 4, 1, color)
			}
			l.Save()
			switch random.IntN(40) {
			case 0:
				l.ClipRect(0, 0, 300, 300)
			case 1:
				l.Blend(1)
			case 2:
				l.Fade(0.5)
			case 3:
				triangle(&distant, far, 5+random.Float64())
			}
			l.Translate(400*random.Float64(), 300*random.Float64())
			l.Rotate(7 * random.Float64())
			if random.IntN(2) == 0 {
				l.Translate(-far, 0)
				path = &distant
			}
			if width := float64(random.IntN(3)); width == 0 {
				l.FillPath(path, color)
			} else {
				l.StrokePath(path, width, color)
			}
			l.Restore()
		}
		l.Play()
	}
	return r
}

func TestRepeatingAPathChangesNoShape(t *testing.T) {
	for seed := range uint64(20) {
		packed, plain := pathCrowd(seed, false), pathCrowd(seed, true)
		if packed.words > plain.words/3 {
			t.Errorf("seed %d: %d words, and with no repeats %d", seed, packed.words, plain.words)
		}
		if !slices.EqualFunc(packed.numbers, plain.numbers, func(a, b float64) bool { return math.Abs(a-b) < 1e-3 }) {
			t.Errorf("seed %d: the shapes differ", seed)
		}
	}
}

func TestMorePathsThanAListRemembersAreAllDrawnAndAllocateNothing(t *testing.T) {
	const count = 10_000
	r := new(shapeRenderer)
	l := canvas.NewList(r)
	var p canvas.Path
	draw := func() {
		l.Begin(400, 300)
		for i := range count {
			triangle(&p, float64(i)/100, 9)
			l.FillPath(&p, red)
			l.FillPath(&p, red)
		}
	}
	if allocations := testing.AllocsPerRun(2, draw); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
	l.Play()
	const numbersPerPath = 3*5 + 1
	for i := range 2 * count {
		if x := r.numbers[i*numbersPerPath]; math.Abs(x-float64(i/2)/100) > 1e-3 {
			t.Fatalf("path %d is at %v", i, x)
		}
	}
}

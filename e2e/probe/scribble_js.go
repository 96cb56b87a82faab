package main

import (
	"math"
	"math/rand/v2"
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
	"github.com/frameloop/frameloop/internal/browser/mount"
	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/canvas/images"
)

// scribbleSide is that of the canvases, in pixels. It is small, so that most shapes are near an edge.
const scribbleSide = 48

// A counter counts what its renderer is sent.
type counter struct {
	canvas.Renderer
	plays, words int
}

func (c *counter) Play(words []float64) {
	c.plays, c.words = c.plays+1, c.words+len(words)
	c.Renderer.Play(words)
}

// newScribbler is window.probeScribbler(context, direct, keepsAll, ready). Once its image is decoded, it calls
// ready with a function that draws the random list of a seed, and returns the plays and the words so far.
func newScribbler(_ js.Value, args []js.Value) any {
	context, ready := args[0], args[3]
	renderer := &counter{Renderer: canvas.NewBatched(new(dom.Scope), context, js.Global().Get(mount.LoaderKey), nil)}
	if args[1].Bool() {
		renderer.Renderer = canvas.NewDirect(context, nil)
	}
	list := canvas.NewList(renderer)
	list.KeepsAll = args[2].Bool()
	sheet, _ := files.ReadFile("sheet.png")
	renderer.Load(scribbleImage.ID, "", sheet, func(string) {
		ready.Invoke(js.FuncOf(func(_ js.Value, args []js.Value) any {
			s := scribble{List: list, Rand: rand.New(rand.NewPCG(uint64(args[0].Int()), 0))}
			list.Begin(scribbleSide, scribbleSide)
			for range 24 {
				s.anything()
			}
			list.Play()
			return []any{renderer.plays, renderer.words}
		}))
	})
	return nil
}

type scribble struct {
	*canvas.List
	*rand.Rand
}

func (s scribble) between(low, high float64) float64 { return low + s.Float64()*(high-low) }

func (s scribble) oneOf(numbers ...float64) float64 { return numbers[s.IntN(len(numbers))] }

func (s scribble) place() float64 {
	if s.IntN(100) == 0 {
		return s.oneOf(math.NaN(), math.Inf(1), 1e9, -1e9)
	}
	return s.oneOf(s.between(-70, 120), s.between(-14, 2), s.between(46, 62), s.between(0, 48))
}

func (s scribble) length() float64 { return s.between(-1, 1) * s.oneOf(0.2, 10, 10, 60) }

func (s scribble) lineWidth() float64 { return s.oneOf(0.05, 1, 6, 30) }

func (s scribble) color() canvas.Color { return canvas.ColorOf(s.Uint32() | 0x80) }

// path keeps close to one place, so that its corners are sharp and their points long.
func (s scribble) path() *canvas.Path {
	p := new(canvas.Path)
	x, y := s.place(), s.place()
	point := func() (float64, float64) { return x + s.length(), y + s.length() }
	for range s.IntN(5) {
		x1, y1 := point()
		x2, y2 := point()
		switch s.IntN(8) {
		case 0:
			p.Add(canvas.OpQuadTo, x1, y1, x2, y2)
		case 1:
			p.Add(canvas.OpCubicTo, x1, y1, x2, y2, x, y)
		case 2:
			p.Add(canvas.OpArc, x1, y1, math.Abs(s.length()), s.between(0, 7), s.between(0, 7))
		case 3:
			p.Add(canvas.OpClosePath)
		default:
			p.Add(canvas.OpLineTo, x1, y1)
		}
	}
	return p
}

func (s scribble) anything() {
	if s.IntN(5) < 2 {
		s.movePen()
	} else {
		s.shape()
	}
}

func (s scribble) movePen() {
	switch s.IntN(13) {
	case 0, 1:
		s.Save()
	case 2, 3:
		s.Restore()
	case 4:
		s.Translate(s.length(), s.length())
	case 5, 6: // about the middle, or little would stay in sight
		s.Translate(scribbleSide/2, scribbleSide/2)
		s.Rotate(s.oneOf(0, math.Pi/2, s.between(-4, 4)))
		s.Scale(s.oneOf(1, -1, s.between(-3, 3)), s.oneOf(1, -1, s.between(-3, 3)))
		s.Translate(-scribbleSide/2, -scribbleSide/2)
	case 7:
		s.Fade(0.7)
	case 8:
		s.Blend(uint8(s.IntN(len(canvas.Blends))))
	case 9:
		s.Snap(s.IntN(3) > 0)
	case 10:
		s.Save()
		s.ClipRect(s.between(-5, 30), s.between(-5, 30), s.between(-20, 50), s.between(-20, 50))
	case 11:
		s.Save()
		s.ClipPath(s.path())
	case 12:
		s.Clear(s.color())
	}
}

var scribbleImage = images.Image{ID: -1, Width: 2, Height: 1}

func (s scribble) shape() {
	x, y, w, h := s.place(), s.place(), s.length(), s.length()
	switch s.IntN(10) {
	case 0:
		for color, i := s.color(), 0; i < 4; i++ {
			s.FillRect(s.place(), s.place(), w, h, color)
		}
	case 1:
		s.StrokeRect(x, y, w, h, s.lineWidth(), s.color())
	case 2:
		s.FillCircle(x, y, math.Abs(w), s.color())
	case 3:
		s.StrokeCircle(x, y, math.Abs(w), s.lineWidth(), s.color())
	case 4:
		s.Line(x, y, x+w, y+h, s.lineWidth(), s.color())
	case 5:
		s.FillPath(s.path(), s.color())
	case 6:
		s.StrokePath(s.path(), s.lineWidth(), s.color())
	case 7:
		font := canvas.Font{Family: "serif", Size: s.oneOf(8, 30), Italic: s.IntN(2) == 0}
		s.Text([]string{"fj", "Wide"}[s.IntN(2)], x, y, &font, s.IntN(3), s.IntN(4), s.color())
	case 8:
		sprite := canvas.Sprite{Image: &scribbleImage, Region: canvas.Region{X: 1, W: 1, H: 1}}
		sprite.Style = canvas.Cropped*canvas.Style(s.IntN(2)) | canvas.Pixelated*canvas.Style(s.IntN(2))
		// Few colours, as a renderer that has had many rounds the next in another way.
		tint := canvas.ColorOf(uint32(s.oneOf(0xff800000, 0x20c0ff00)) | s.Uint32N(256))
		sprite.Style = []canvas.Style{sprite.Style, sprite.Style.Tinted(tint), sprite.Style.Filled(tint)}[s.IntN(3)]
		if s.IntN(2) == 0 {
			s.Image(&sprite, x, y, w, h)
		} else {
			s.Sprite(&sprite, x, y, w, h, s.oneOf(0, s.between(-4, 4)))
		}
	case 9:
		path, width := s.path(), s.oneOf(0, 1, 3)
		for range 3 {
			if s.Translate(s.length(), s.length()); width == 0 {
				s.FillPath(path, s.color())
			}
			s.StrokePath(path, width, s.color())
		}
	}
}

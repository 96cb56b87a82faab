package main

import (
	"image"
	"syscall/js"

	"github.com/frameloop/frameloop"
)

// A sketch draws what its page says, through the public API. See e2e/sketch.js for the other side.
type sketch struct {
	page    js.Value
	images  []frameloop.Image
	repaint map[int]func() // by the index of a layer among the images
}

func newSketch(env *frameloop.Env) *sketch {
	s := &sketch{page: js.Global().Get("sketches").Index(env.ParamInt("sketch", 0, 0, 99)), repaint: map[int]func(){}}
	sources := s.page.Get("images")
	for i := range sources.Length() {
		s.add(env, sources.Index(i))
	}
	return s
}

// add makes an image from a file's bytes, from an ImageData, or from a size and the steps that paint a layer.
func (s *sketch) add(env *frameloop.Env, source js.Value) {
	if source.Get("width").IsUndefined() {
		file := make([]byte, source.Length())
		js.CopyBytesToGo(file, source)
		s.images = append(s.images, env.ImageFromBytes(file))
		return
	}
	width, height := source.Get("width").Int(), source.Get("height").Int()
	var layer frameloop.Layer
	if source.Get("data").IsUndefined() {
		layer = env.Layer(width, height, func(c *frameloop.Canvas) { s.play(c, source.Get("steps")) })
		s.repaint[len(s.images)] = layer.Repaint
	} else {
		picture := image.NewNRGBA(image.Rect(0, 0, width, height))
		js.CopyBytesToGo(picture.Pix, source.Get("data"))
		layer = env.Pixels(picture)
		s.repaint[len(s.images)] = func() {
			js.CopyBytesToGo(picture.Pix, source.Get("data"))
			layer.Repaint()
		}
	}
	s.images = append(s.images, layer.Image())
}

func (*sketch) Update(frameloop.Tick) {}

func (s *sketch) Draw(c *frameloop.Canvas, _ frameloop.Frame) { s.play(c, s.page.Get("steps")) }

func (s *sketch) play(c *frameloop.Canvas, steps js.Value) {
	for i := range steps.Length() {
		s.step(c, steps.Index(i))
	}
}

// step calls the method that an array names, with the arguments that follow. A colour is 0xRRGGBBAA.
func (s *sketch) step(c *frameloop.Canvas, step js.Value) {
	n := func(i int) float64 { return step.Index(i).Float() }
	color := func() frameloop.Color { return colorOf(step.Index(step.Length() - 1)) }
	triangle := func() *frameloop.Path {
		var p frameloop.Path
		for i := 1; i < 7; i += 2 {
			p.LineTo(n(i), n(i+1))
		}
		return &p
	}
	style := func() frameloop.TextStyle { return styleOf(step.Index(step.Length() - 2)) }
	switch name := step.Index(0).String(); name {
	case "Clear":
		c.Clear(color())
	case "FillRect":
		c.FillRect(n(1), n(2), n(3), n(4), color())
	case "StrokeRect":
		c.StrokeRect(n(1), n(2), n(3), n(4), n(5), color())
	case "FillCircle":
		c.FillCircle(n(1), n(2), n(3), color())
	case "StrokeCircle":
		c.StrokeCircle(n(1), n(2), n(3), n(4), color())
	case "Line":
		c.Line(n(1), n(2), n(3), n(4), n(5), color())
	case "FillPath":
		c.FillPath(triangle(), color())
	case "StrokePath":
		c.StrokePath(triangle(), n(7), color())
	case "Fill": // a path, by its steps
		c.FillPath(pathOf(step.Index(1)), color())
	case "Stroke":
		c.StrokePath(pathOf(step.Index(1)), n(2), color())
	case "Text": // a style may come before the colour
		c.Text(step.Index(1).String(), n(2), n(3), style(), color())
	case "StrokeText":
		c.StrokeText(step.Index(1).String(), n(2), n(3), n(4), style(), color())
	case "FillGradient": // from the triangle's first point to its second, where it is transparent
		c.FillGradient(triangle(), frameloop.LinearGradient(n(1), n(2), n(3), n(4), color(), color().Fade(0)))
	case "Image":
		c.Image(s.image(step.Index(1)), n(2), n(3), n(4), n(5))
	case "Sprite":
		c.Sprite(s.image(step.Index(1)), n(2), n(3), n(4), n(5), n(6))
	case "Save":
		c.Save()
	case "Restore":
		c.Restore()
	case "Translate":
		c.Translate(n(1), n(2))
	case "Rotate":
		c.Rotate(n(1))
	case "Scale":
		c.Scale(n(1), n(2))
	case "Fade":
		c.Fade(n(1))
	case "Blend":
		c.Blend(frameloop.BlendMode(n(1)))
	case "Snap":
		c.Snap(step.Index(1).Bool())
	case "ClipRect":
		c.ClipRect(n(1), n(2), n(3), n(4))
	case "ClipPath":
		c.ClipPath(triangle())
	case "Repaint": // the layer at an index
		s.repaint[int(n(1))]()
	case "Crowd": // a number of squares of one pixel, in rows of 32 from the origin
		squares := color()
		for i := range int(n(1)) {
			c.FillRect(float64(i%32), float64(i/32), 1, 1, squares)
		}
	default:
		panic("a sketch has no step " + name)
	}
}

// image reads an object with an index, and any of region, tint, silhouette and pixelated.
func (s *sketch) image(look js.Value) frameloop.Image {
	img := s.images[look.Get("index").Int()]
	if r := look.Get("region"); r.Truthy() {
		img = img.Region(r.Index(0).Int(), r.Index(1).Int(), r.Index(2).Int(), r.Index(3).Int())
	}
	if color := look.Get("silhouette"); !color.IsUndefined() {
		img = img.Silhouette(colorOf(color))
	}
	if color := look.Get("tint"); !color.IsUndefined() {
		img = img.Tinted(colorOf(color))
	}
	if look.Get("pixelated").Truthy() {
		img = img.Pixelated()
	}
	return img
}

// pathOf calls the methods of a path that some arrays name.
func pathOf(steps js.Value) *frameloop.Path {
	var p frameloop.Path
	for i := range steps.Length() {
		n := func(k int) float64 { return steps.Index(i).Index(k).Float() }
		switch steps.Index(i).Index(0).String() {
		case "LineTo":
			p.LineTo(n(1), n(2))
		case "QuadTo":
			p.QuadTo(n(1), n(2), n(3), n(4))
		case "Arc":
			p.Arc(n(1), n(2), n(3), n(4), n(5))
		case "RoundRect":
			p.RoundRect(n(1), n(2), n(3), n(4), n(5))
		default:
			p.Close()
		}
	}
	return &p
}

// styleOf reads an object with a family, a size, an align and a baseline. Anything else gives the zero style.
func styleOf(v js.Value) frameloop.TextStyle {
	if v.Type() != js.TypeObject {
		return frameloop.TextStyle{}
	}
	return frameloop.TextStyle{
		Family: v.Get("family").String(), Size: v.Get("size").Float(),
		Align: frameloop.Align(v.Get("align").Int()), Baseline: frameloop.Baseline(v.Get("baseline").Int()),
	}
}

func colorOf(rgba js.Value) frameloop.Color {
	word := uint32(int64(rgba.Float()))
	return frameloop.Color{R: uint8(word >> 24), G: uint8(word >> 16), B: uint8(word >> 8), A: uint8(word)}
}

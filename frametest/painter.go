package frametest

import (
	"image"
	"math"
	"strings"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/canvas"
)

// A painter follows a draw list's state, as a 2D context would, and notes the shapes.
type painter struct {
	Picture
	page   *page
	reader *canvas.Reader
	path   []float64 // x and y in turn
	steps  []string  // of the same path
	state
	saved []state
}

// state is what a 2D context saves.
type state struct {
	transform          canvas.Matrix
	opacity, lineWidth float64
	fill, stroke       frameloop.Color
	gradient           *Gradient // in place of the fill
	font               string
	anchorX, anchorY   float64 // how much of a text lies left of and above its position
	blend              frameloop.BlendMode
	clipped            bool
	clip               Box
	clipPaths          string
}

func (p *page) paint(reader *canvas.Reader, words []float64) Picture {
	painter := painter{page: p, reader: reader, state: state{transform: canvas.Identity, opacity: 1}}
	reader.Read(words, painter.play, painter.addImage)
	return painter.Picture
}

var anchorsX, anchorsY = [...]float64{0, 0.5, 1}, [...]float64{0, 0.5, 0.8, 1}

var stepNames = map[canvas.Op]string{
	canvas.OpMoveTo: "move", canvas.OpLineTo: "line", canvas.OpQuadTo: "quad", canvas.OpCubicTo: "cubic", canvas.OpArc: "arc", canvas.OpClosePath: "close",
}

func (p *painter) play(op canvas.Op, a []float64) {
	filled, stroked := Shape{Color: p.fill, Gradient: p.gradient}, Shape{Color: p.stroke, LineWidth: p.lineWidth}
	if name, isStep := stepNames[op]; isStep {
		p.steps = append(p.steps, step(name, a...))
	}
	switch op {
	case canvas.OpClear:
		p.Picture = Picture{Background: color(a[0])}
	case canvas.OpTransform:
		p.transform = canvas.Matrix{A: a[0], B: a[1], C: a[2], D: a[3], E: a[4], F: a[5]}
	case canvas.OpOpacity:
		p.opacity = a[0]
	case canvas.OpFillColor:
		p.fill, p.gradient = color(a[0]), nil
	case canvas.OpGradient:
		p.fill, p.gradient = frameloop.Color{}, &Gradient{X1: a[0], Y1: a[1], X2: a[2], Y2: a[3], Radius: a[4]}
	case canvas.OpColorStop:
		p.gradient.Colors = append(p.gradient.Colors, color(a[1]))
	case canvas.OpStrokeColor:
		p.stroke = color(a[0])
	case canvas.OpLineWidth:
		p.lineWidth = a[0]
	case canvas.OpFont:
		p.font = p.reader.Text()
	case canvas.OpAnchor:
		p.anchorX, p.anchorY = anchorsX[int(a[0])], anchorsY[int(a[1])]
	case canvas.OpFillRect:
		p.add(Rect, filled, Detail{Path: step("rect", a...)}, corners(a[0], a[1], a[2], a[3]))
	case canvas.OpStrokeRect:
		p.add(Rect, stroked, Detail{Path: step("rect", a...)}, corners(a[0], a[1], a[2], a[3]))
	case canvas.OpFillCircle:
		p.add(Circle, filled, Detail{Path: step("circle", a...)}, p.extremes(a[0], a[1], a[2]))
	case canvas.OpStrokeCircle:
		p.add(Circle, stroked, Detail{Path: step("circle", a...)}, p.extremes(a[0], a[1], a[2]))
	case canvas.OpText:
		p.addText(filled, p.reader.Text(), a[0], a[1])
	case canvas.OpStrokeText:
		p.addText(stroked, p.reader.Text(), a[0], a[1])
	case canvas.OpLine:
		p.add(Path, stroked, Detail{Path: step("move", a[:2]...) + " " + step("line", a[2:]...)}, a)
	case canvas.OpBeginPath:
		p.path, p.steps = p.path[:0], p.steps[:0]
	case canvas.OpMoveTo, canvas.OpLineTo, canvas.OpQuadTo, canvas.OpCubicTo:
		p.path = append(p.path, a...)
	case canvas.OpArc:
		p.path = append(p.path, p.extremes(a[0], a[1], a[2])...)
	case canvas.OpFill:
		p.add(Path, filled, Detail{Path: strings.Join(p.steps, " ")}, p.path)
	case canvas.OpStroke:
		p.add(Path, stroked, Detail{Path: strings.Join(p.steps, " ")}, p.path)
	case canvas.OpBlend:
		p.blend = frameloop.BlendMode(a[0])
	case canvas.OpClipRect:
		p.path, p.steps = corners(a[0], a[1], a[2], a[3]), []string{step("rect", a...)}
		fallthrough
	case canvas.OpClip:
		p.saved = append(p.saved, p.state)
		p.narrowClip()
	case canvas.OpUnclip:
		last := len(p.saved) - 1
		p.state, p.saved = p.saved[last], p.saved[:last]
	}
}

func (p *painter) addText(s Shape, text string, x, y float64) {
	w, h := p.page.Measure(p.font, text), fontSize(p.font)
	s.Text = text
	p.add(Text, s, Detail{Font: parseFont(p.font)}, corners(x-w*p.anchorX, y-h*p.anchorY, w, h))
}

// addImage leaves out, as a browser does, an image that was never loaded or has been freed.
func (p *painter) addImage(q *canvas.Quad) {
	source, loaded := p.page.images[q.Image]
	if !loaded {
		return
	}
	s, width, height := Shape{Layer: source.layer}, float64(source.width), float64(source.height)
	if r := q.Region; q.Flags&canvas.Cropped != 0 {
		s.Region, width, height = image.Rect(int(r.X), int(r.Y), int(r.X+r.W), int(r.Y+r.H)), float64(r.W), float64(r.H)
	}
	if tint := frameloop.Color(q.Tint); q.Flags&canvas.Silhouette != 0 {
		s.Silhouette, s.Color = true, tint
	} else if tint != frameloop.White {
		s.Tint = tint
	}
	outer := p.state
	p.transform, p.opacity = canvas.Matrix{A: q.RightX, B: q.RightY, C: q.DownX, D: q.DownY, E: q.X, F: q.Y}, q.Opacity
	if d := p.add(Image, s, Detail{Image: source.name, Pixelated: q.Flags&canvas.Pixelated != 0}, corners(0, 0, 1, 1)); d != nil {
		width, height = max(1, math.Abs(width)), max(1, math.Abs(height))
		d.Transform = Transform{q.RightX / width, q.RightY / width, q.DownX / height, q.DownY / height, q.X, q.Y}
	}
	p.state = outer
}

// add returns the shape's Detail, or nil if a browser would draw nothing.
func (p *painter) add(kind Kind, s Shape, d Detail, points []float64) *Detail {
	box, ok := p.boxAround(points)
	if !ok {
		return nil
	}
	m := p.transform
	s.Kind, s.X, s.Y, s.Width, s.Height = kind, box.X, box.Y, box.Width, box.Height
	s.Opacity, s.Mirrored, s.Blend, s.Clipped, s.Clip = p.opacity, m.A*m.D < m.B*m.C, p.blend, p.clipped, p.clip
	d.Transform, d.ClipPaths = Transform(m), p.clipPaths
	p.Shapes, p.Details = append(p.Shapes, s), append(p.Details, d)
	return &p.Details[len(p.Details)-1]
}

// boxAround reports false where a browser draws nothing.
func (p *painter) boxAround(points []float64) (Box, bool) {
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for i := 0; i < len(points); i += 2 {
		x, y := p.transform.Apply(points[i], points[i+1])
		left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
	}
	box := Box{left, top, right - left, bottom - top}
	if !finite(box.Width) || !finite(box.Height) || p.transform == (canvas.Matrix{}) {
		return Box{}, false
	}
	return box, true
}

func finite(n float64) bool { return !math.IsNaN(n) && !math.IsInf(n, 0) }

func (p *painter) narrowClip() {
	b, _ := p.boxAround(p.path)
	if old := p.clip; p.clipped {
		left, top := max(b.X, old.X), max(b.Y, old.Y)
		right, bottom := min(b.X+b.Width, old.X+old.Width), min(b.Y+b.Height, old.Y+old.Height)
		b = Box{left, top, max(0, right-left), max(0, bottom-top)}
	}
	p.clipped, p.clip = true, b
	p.clipPaths = strings.TrimSpace(p.clipPaths + " (" + strings.Join(p.steps, " ") + Transform(p.transform).suffix() + ")")
}

// extremes returns the points of a circle that the transform takes furthest along each axis.
func (p *painter) extremes(x, y, radius float64) []float64 {
	var points []float64
	for _, radians := range []float64{math.Atan2(p.transform.C, p.transform.A), math.Atan2(p.transform.D, p.transform.B)} {
		sin, cos := math.Sincos(radians)
		points = append(points, x+radius*cos, y+radius*sin, x-radius*cos, y-radius*sin)
	}
	return points
}

func corners(x, y, w, h float64) []float64 { return []float64{x, y, x + w, y, x, y + h, x + w, y + h} }

func color(word float64) frameloop.Color { return frameloop.Color(canvas.ColorOf(uint32(word))) }

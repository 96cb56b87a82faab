package frametest

import (
	"image"
	"math"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/canvas"
)

// A painter follows a draw list's state, as a 2D context would, and notes the shapes.
type painter struct {
	Picture
	page   *page
	reader *canvas.Reader
	path   []float64 // x and y in turn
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
}

func (p *page) paint(reader *canvas.Reader, words []float64) Picture {
	painter := painter{page: p, reader: reader, state: state{transform: canvas.Identity, opacity: 1}}
	reader.Read(words, painter.play, painter.addImage)
	return painter.Picture
}

var anchorsX, anchorsY = [...]float64{0, 0.5, 1}, [...]float64{0, 0.5, 0.8, 1}

func (p *painter) play(op canvas.Op, a []float64) {
	filled, stroked := Shape{Color: p.fill, Gradient: p.gradient}, Shape{Color: p.stroke, LineWidth: p.lineWidth}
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
		p.font = p.reader.Text(a[0])
	case canvas.OpAnchor:
		p.anchorX, p.anchorY = anchorsX[int(a[0])], anchorsY[int(a[1])]
	case canvas.OpFillRect:
		p.add(Rect, filled, corners(a[0], a[1], a[2], a[3]))
	case canvas.OpStrokeRect:
		p.add(Rect, stroked, corners(a[0], a[1], a[2], a[3]))
	case canvas.OpFillCircle:
		p.add(Circle, filled, p.extremes(a[0], a[1], a[2]))
	case canvas.OpStrokeCircle:
		p.add(Circle, stroked, p.extremes(a[0], a[1], a[2]))
	case canvas.OpText:
		p.addText(filled, p.reader.Text(a[0]), a[1], a[2])
	case canvas.OpStrokeText:
		p.addText(stroked, p.reader.Text(a[0]), a[1], a[2])
	case canvas.OpLine:
		p.add(Path, stroked, a)
	case canvas.OpBeginPath:
		p.path = p.path[:0]
	case canvas.OpMoveTo, canvas.OpLineTo, canvas.OpQuadTo, canvas.OpCubicTo:
		p.path = append(p.path, a...)
	case canvas.OpArc:
		p.path = append(p.path, p.extremes(a[0], a[1], a[2])...)
	case canvas.OpFill:
		p.add(Path, filled, p.path)
	case canvas.OpStroke:
		p.add(Path, stroked, p.path)
	case canvas.OpBlend:
		p.blend = frameloop.BlendMode(a[0])
	case canvas.OpClipRect:
		p.path = corners(a[0], a[1], a[2], a[3])
		fallthrough
	case canvas.OpClip:
		p.saved = append(p.saved, p.state)
		p.narrowClip()
	case canvas.OpUnclip:
		last := len(p.saved) - 1
		p.state, p.saved = p.saved[last], p.saved[:last]
	}
}

// addImage leaves out, as a browser does, an image that was never loaded or has been freed.
func (p *painter) addImage(q *canvas.Quad) {
	s, loaded := p.page.images[q.Image]
	if !loaded {
		return
	}
	if r := q.Region; q.Flags&canvas.Cropped != 0 {
		s.Region = image.Rect(int(r.X), int(r.Y), int(r.X+r.W), int(r.Y+r.H))
	}
	if tint := frameloop.Color(q.Tint); q.Flags&canvas.Silhouette != 0 {
		s.Silhouette, s.Color = true, tint
	} else if tint != frameloop.White {
		s.Tint = tint
	}
	outer := p.state
	p.transform, p.opacity = canvas.Matrix{A: q.RightX, B: q.RightY, C: q.DownX, D: q.DownY, E: q.X, F: q.Y}, q.Opacity
	p.add(Image, s, corners(0, 0, 1, 1))
	p.state = outer
}

func (p *painter) add(kind Kind, s Shape, points []float64) {
	box, ok := p.boxAround(points)
	if !ok {
		return
	}
	m := p.transform
	s.Kind, s.X, s.Y, s.Width, s.Height = kind, box.X, box.Y, box.Width, box.Height
	s.Opacity, s.Mirrored, s.Blend, s.Clipped, s.Clip = p.opacity, m.A*m.D < m.B*m.C, p.blend, p.clipped, p.clip
	p.Shapes = append(p.Shapes, s)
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

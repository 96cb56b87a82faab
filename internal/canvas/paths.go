package canvas

import (
	"math"
	"unsafe"
)

// FillPath paints the inside of a path.
func (l *List) FillPath(p *Path, c Color) { l.addPath(p, 0, c) }

// StrokePath draws along a path.
func (l *List) StrokePath(p *Path, width float64, c Color) {
	if validLineWidth(width) {
		l.addPath(p, width, c)
	}
}

// addPath strokes a path or, with a line width of 0, fills it. Where it can, it first describes the path for the GPU.
// One that the list has already is an instance.
func (l *List) addPath(p *Path, lineWidth float64, c Color) {
	if len(p.outline) == roundRectWords && l.addRounded(p.outline, lineWidth, c) {
		return
	}
	f, m := l.figureOf(p, lineWidth), &l.pen.transform
	x, y := m.Apply(f.originX, f.originY)
	if !f.drawable || !l.visible.holds(x, y) && l.hidden(f.x, f.y, f.w, f.h) {
		return
	}
	stretch := m.stretch()
	w, h := f.w*stretch, f.h*stretch
	small := f.key != 0 && w <= maxStampPixels && h <= maxStampPixels
	if small && f.sentIn == l.number && f.sentAt < maxSources && !l.Verbatim && math.Abs(x)+math.Abs(y)+stretch <= nearPixels {
		if n := len(l.words); l.repeats.end != n || n+instanceWords > cap(l.words) {
			l.makeRoomForInstance(&l.repeats, OpRepeats)
			l.forgetSentPen()
		}
		l.extend(&l.repeats).set(x, y, m.A, m.B, m.C, m.D, c.word(), l.look(uint32(f.sentAt)))
		return
	}
	use := l.preparePath(lineWidth, c)
	if small {
		f.sentIn, f.sentAt = l.number, len(l.words)+1
		l.words = append(l.words, float64(OpFigure), float64(len(p.outline)+2), f.key, w*h, f.originX, f.originY, f.axisX, f.axisY, f.x, f.y, f.w, f.h, lineWidth)
	}
	l.words = appendPath(l.words, p.outline, use)
}

// addRounded is addPath for a path that is one rounded rectangle. It reports false, and does nothing, for any other.
func (l *List) addRounded(p outline, lineWidth float64, c Color) bool {
	x, y, w, h, radius, rounded := p.rounded()
	// Browsers differ on a line that is wider than its corners, and on one around nothing.
	rounded = rounded && w+h+lineWidth <= vastUnits && (lineWidth == 0 || w*h > 0 && (radius == 0 || lineWidth <= 2*radius))
	if rounded && !l.hidden(x-lineWidth, y-lineWidth, w+2*lineWidth, h+2*lineWidth) {
		use := l.preparePath(lineWidth, c)
		l.words = appendPath(append(l.words, float64(OpRounded), float64(len(p)+2), x, y, w, h, radius), p, use)
	}
	return rounded
}

// preparePath returns the operation that ends the path.
func (l *List) preparePath(lineWidth float64, c Color) Op {
	if lineWidth > 0 {
		l.prepareStroke(lineWidth, c)
		return OpStroke
	}
	l.prepareFill(c)
	return OpFill
}

func appendPath(words []float64, p outline, use Op) []float64 {
	return append(append(append(words, float64(OpBeginPath)), p...), float64(use))
}

// readRepeat visits the operations that an instance of an OpRepeats stands for.
func (r *Reader) readRepeat(list, words []float64, visit func(Op, []float64)) {
	i := (*instance)(unsafe.Pointer(&words[0]))
	figure := list[i.look>>sourceShift:]
	originX, originY, lineWidth := figure[3], figure[4], figure[11]
	a, b, c, d := float64(i.rightX), float64(i.rightY), float64(i.downX), float64(i.downY)
	r.state = [...]float64{
		a, b, c, d, float64(i.x) - a*originX - c*originY, float64(i.y) - b*originX - d*originY,
		float64(i.look&fullOpacity) / fullOpacity, float64(i.tint), lineWidth,
	}
	visit(OpTransform, r.state[:6])
	visit(OpOpacity, r.state[6:7])
	if lineWidth == 0 {
		visit(OpFillColor, r.state[7:8])
	} else {
		visit(OpStrokeColor, r.state[7:8])
		visit(OpLineWidth, r.state[8:])
	}
	r.read(list, figure[Ops[OpFigure].Args:][:int(figure[0])], visit, nil)
}

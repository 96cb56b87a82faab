package canvas

import "math"

// Clear replaces every pixel with a colour, whatever the pen.
func (l *List) Clear(c Color) {
	if len(l.words) == 2 {
		l.words = l.words[:0] // nothing but the clear that began the frame
	}
	l.unclipTo(0)
	l.words = append(l.words, float64(OpClear), float64(c.word()))
}

// FillRect paints a rectangle. It is the commonest shape, and calls and branches are
// expensive in wasm: one that follows another of its colour joins its group, and checks no state.
func (l *List) FillRect(x, y, w, h float64, c Color) {
	if l.local.known && l.local.misses(x, y, w, h) || !l.local.known && l.hidden(x, y, w, h) {
		return
	}
	if math.Abs(w)+math.Abs(h) > vastUnits {
		x, y, w, h = l.trimRect(x, y, w, h, 0)
	}
	if l.pen.snap {
		l.fillSnapped(x, y, w, h, c)
		return
	}
	if slotAt(len(l.words), c) != l.rects.next {
		l.prepareFill(c)
		l.openGroup(c)
	}
	l.extendGroup(x, y, w, h)
}

func (l *List) fillSnapped(x, y, w, h float64, c Color) {
	transform := l.pen.transform
	if transform.axisAligned() {
		transform, x, y, w, h = l.snap(x, y, w, h)
	}
	if slotAt(len(l.words), c) != l.rects.next {
		l.sendPenWith(&transform)
		l.sendFill(c)
		l.openGroup(c)
	}
	l.extendGroup(x, y, w, h)
}

// rectWords is how much of the list one rectangle of a group takes.
const rectWords = 4

// A rectGroup is the latest OpFillRect.
type rectGroup struct {
	countAt int
	next    slot // that a rectangle must fill to extend it, or 0 for no group
}

// A slot is an index in the list and a colour, packed into one word so that one comparison checks both.
type slot uint64

func slotAt(index int, c Color) slot { return slot(index)<<32 | slot(c.word()) }

func (l *List) openGroup(c Color) {
	l.words = append(l.words, float64(OpFillRect), 0)
	l.rects = rectGroup{countAt: len(l.words) - 1, next: slotAt(len(l.words), c)}
}

func (l *List) extendGroup(x, y, w, h float64) {
	l.words = append(l.words, x, y, w, h)
	l.words[l.rects.countAt]++
	l.rects.next += rectWords << 32 // the slot's index
}

// validLineWidth reports false for a line width that draws nothing.
func validLineWidth(width float64) bool { return width > 0 && width <= math.MaxFloat32 }

// StrokeRect outlines a rectangle.
func (l *List) StrokeRect(x, y, w, h, width float64, c Color) {
	if math.Abs(w)+math.Abs(h) > vastUnits {
		x, y, w, h = l.trimRect(x, y, w, h, width)
	}
	left, top, outerW, outerH := min(x, x+w)-width/2, min(y, y+h)-width/2, math.Abs(w)+width, math.Abs(h)+width
	switch {
	case !validLineWidth(width) || l.hidden(left, top, outerW, outerH):
		return
	case l.snaps():
		var transform Matrix
		transform, x, y, w, h = l.snap(left, top, outerW, outerH)
		width = max(1, min(math.Floor(width*l.pen.transform.pixelsPerUnit()+0.5), w, h))
		x, y, w, h = x+width/2, y+width/2, w-width, h-width
		l.sendPenWith(&transform)
		l.sendStroke(width, c)
	default:
		l.prepareStroke(width, c)
	}
	l.words = append(l.words, float64(OpStrokeRect), x, y, w, h)
}

// FillCircle paints a circle, if its radius is positive.
func (l *List) FillCircle(x, y, radius float64, c Color) {
	if radius > 0 && !l.hidden(x-radius, y-radius, 2*radius, 2*radius) {
		l.prepareFill(c)
		l.words = append(l.words, float64(OpFillCircle), x, y, radius)
	}
}

// StrokeCircle outlines a circle, if its radius is positive.
func (l *List) StrokeCircle(x, y, radius, width float64, c Color) {
	if radius > 0 && validLineWidth(width) && width >= 2*radius && !l.Verbatim {
		l.FillCircle(x, y, radius+width/2, c) // a 2D context would leave a hole where the line overlaps itself
		return
	}
	reach := radius + width // twice what it needs, as browsers only approximate a wide line around a small circle
	if radius > 0 && validLineWidth(width) && !l.hidden(x-reach, y-reach, 2*reach, 2*reach) {
		l.prepareStroke(width, c)
		l.words = append(l.words, float64(OpStrokeCircle), x, y, radius)
	}
}

// Line draws a straight line.
func (l *List) Line(x1, y1, x2, y2, width float64, c Color) {
	w, h := math.Abs(x2-x1)+width, math.Abs(y2-y1)+width
	if validLineWidth(width) && finite(w+h) && !l.hidden((x1+x2-w)/2, (y1+y2-h)/2, w, h) {
		if w+h > vastUnits && l.local.known {
			x1, y1, x2, y2 = l.local.trimLine(x1, y1, x2, y2)
		}
		l.prepareStroke(width, c)
		l.words = append(l.words, float64(OpLine), x1, y1, x2, y2)
	}
}

package canvas

import (
	"math"
)

// clipping is where a list can draw: inside its target, and inside each of its clips.
type clipping struct {
	whole, visible box // in pixels; visible is whole, narrowed by the clips
	local          localView

	clips     []clip // that apply now, oldest first
	clipWords []float64
	sentClips []sentState // for each clip that was sent, the state that ending it returns to
}

type clip struct {
	transform Matrix
	from, to  int // its operations, in clipWords
	visible   box // inside it and all before it
}

func (l *List) startClipping(width, height int) {
	w, h := float64(width)/2, float64(height)/2
	l.whole = box{w, h, w + marginPixels, h + marginPixels}
	l.sentClips = l.sentClips[:0]
}

// ClipRect is ClipPath for a rectangle, which Snap applies to.
func (l *List) ClipRect(x, y, w, h float64) {
	x, y, w, h = l.trimRect(x, y, w, h, 0)
	transform := l.pen.transform
	if l.snaps() {
		transform, x, y, w, h = l.snap(x, y, w, h)
	}
	if transform.axisAligned() && finite(x+y+w+h) {
		l.clipWords = append(l.clipWords, float64(OpClipRect), x, y, w, h)
		l.addClip(&transform, x, y, w, h)
		return
	}
	const move, line = float64(OpMoveTo), float64(OpLineTo)
	l.clipOutline(outline{move, x, y, line, x + w, y, line, x + w, y + h, line, x, y + h, float64(OpClosePath)})
}

// ClipPath keeps what follows inside a path, as well as inside any clip before.
func (l *List) ClipPath(p *Path) { l.clipOutline(p.outline) }

func (l *List) clipOutline(p outline) {
	x, y, w, h, drawable := p.bounds(0)
	if !drawable {
		p, x = nil, math.NaN() // an empty clip hides everything
	}
	l.clipWords = appendPath(l.clipWords, p, OpClip)
	l.addClip(&l.pen.transform, x, y, w, h)
}

// addClip adds the clip whose operations end clipWords, and which lies inside a rectangle.
func (l *List) addClip(transform *Matrix, x, y, w, h float64) {
	if b := transform.around(x, y, w, h); finite(b.midX + b.midY + b.halfWidth + b.halfHeight) {
		v := &l.visible
		v.midX, v.halfWidth = overlap(v.midX, v.halfWidth, b.midX, b.halfWidth+marginPixels)
		v.midY, v.halfHeight = overlap(v.midY, v.halfHeight, b.midY, b.halfHeight+marginPixels)
	}
	from := 0
	if n := len(l.clips); n > 0 {
		from = l.clips[n-1].to
	}
	l.clips = append(l.clips, clip{transform: *transform, from: from, to: len(l.clipWords), visible: l.visible})
	l.pen.clips++
	l.endGroups()
	l.movePen()
}

// overlap intersects two ranges. If they are apart, half is negative.
func overlap(midA, halfA, midB, halfB float64) (mid, half float64) {
	from, to := max(midA-halfA, midB-halfB), min(midA+halfA, midB+halfB)
	return (from + to) / 2, (to - from) / 2
}

// dropClips ends the clips that the pen no longer has.
func (l *List) dropClips() {
	n := int(l.pen.clips)
	l.unclipTo(n)
	l.endGroups()
	l.clips = l.clips[:n]
	if n == 0 {
		l.clipWords, l.visible = l.clipWords[:0], l.whole
	} else {
		l.clipWords, l.visible = l.clipWords[:l.clips[n-1].to], l.clips[n-1].visible
	}
}

func (l *List) sendClips() {
	for _, c := range l.clips[len(l.sentClips):] {
		l.sendTransform(&c.transform)
		l.words = append(l.words, l.clipWords[c.from:c.to]...)
		l.sentClips = append(l.sentClips, l.sent)
	}
}

// unclipTo leaves the target with at most n clips. A context ends one only by going back to all its state of that moment.
func (l *List) unclipTo(n int) {
	for len(l.sentClips) > n {
		last := len(l.sentClips) - 1
		l.sent, l.sentClips = l.sentClips[last], l.sentClips[:last]
		l.words = append(l.words, float64(OpUnclip))
		l.penMoved = true
	}
}

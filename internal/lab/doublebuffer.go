package lab

import (
	"math"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/lab/sim"
)

const (
	// pictureParts are drawn one at a time; then the painter waits as long as for restParts more.
	pictureParts, restParts = 7, 3
	slowRefreshHz           = 4
)

// A buffer holds the first parts of one picture.
type buffer struct {
	picture, parts int
}

// doubleBuffer paints slowly, straight to a buffer that a display reads, and to one that is swapped in when whole.
type doubleBuffer struct {
	display        *display
	partsPerSecond float64
	strokes        int

	only, back, front buffer
	shown             [2]buffer // what the latest refresh read from only and from front
	refreshes         float64
	incomplete        [2]float64
}

func newDoubleBuffer(s setup) experiment {
	whole := buffer{parts: pictureParts}
	return &doubleBuffer{
		display: newDisplay(slowRefreshHz, sim.Exact), partsPerSecond: s.ParamFloat("speed", 4, 1, 8),
		only: whole, front: whole, shown: [...]buffer{whole, whole},
	}
}

func (e *doubleBuffer) frame(now, _ time.Duration) {
	for ; float64(e.strokes) < e.partsPerSecond*now.Seconds(); e.strokes++ {
		e.stroke(1+e.strokes/(pictureParts+restParts), e.strokes%(pictureParts+restParts))
	}
	e.display.until(now, func(time.Duration) {
		e.shown = [...]buffer{e.only, e.front}
		e.refreshes++
		for i, b := range e.shown {
			if b.parts < pictureParts {
				e.incomplete[i]++
			}
		}
	})
}

func (e *doubleBuffer) stroke(picture, part int) {
	if part >= pictureParts {
		return
	}
	e.only, e.back = buffer{picture, part + 1}, buffer{picture, part + 1}
	if e.back.parts == pictureParts {
		e.front, e.back = e.back, e.front
	}
}

func (e *doubleBuffer) draw(b board) {
	const panelLong = 140
	gap := min(16, b.width-2*panelLong-4)
	for i, shown := range e.shown {
		title := [...]string{"To the screen", "To a back buffer"}[i]
		l := b.lane(i, 128, [...]verdict{wrong, right}[i], title, figure(e.incomplete[i], 0, " incomplete"))
		l.top, l.height, l.length = l.top+2, 78, panelLong
		l.left = b.width/2 + gap/2
		l.picture(shown, "On screen", 1)
		l.left -= panelLong + gap
		if i == 1 {
			l.picture(e.back, "Unseen", 0.45)
		} else {
			l.note("No other buffer", l.left+panelLong/2, l.middle()-6)
		}
	}
}

// picture draws a buffer in the lane's box: a house, under a sun that is further on in each picture.
func (l lane) picture(b buffer, caption string, opacity float64) {
	l.StrokeRect(l.left, l.top, l.length, l.height, 1, l.faint)
	l.note(caption, l.left+l.length/2, l.bottom()+4)
	var roof frameloop.Path
	roof.MoveTo(24, 40)
	roof.LineTo(52, 22)
	roof.LineTo(80, 40)
	parts := [pictureParts]func(){
		func() { l.FillRect(6, 68, 128, 3, l.faint) },
		func() { l.StrokeRect(30, 40, 44, 28, 2.5, l.color) },
		func() { l.FillPath(&roof, l.color) },
		func() { l.FillRect(46, 50, 12, 18, l.color) },
		func() { l.FillRect(104, 50, 5, 18, l.faint) },
		func() { l.FillCircle(106.5, 44, 12, l.color) },
		func() { l.StrokeCircle(16+math.Mod(float64(b.picture)*18, 126), 12, 6, 2, l.ink) },
	}
	l.Save()
	l.Translate(l.left, l.top)
	l.Fade(opacity)
	for _, part := range parts[:b.parts] {
		part()
	}
	l.Restore()
}

func (e *doubleBuffer) report(results map[string]float64) {
	if e.refreshes > 0 {
		results["direct"], results["swapped"], results["refreshes"] = e.incomplete[0], e.incomplete[1], e.refreshes
	}
}

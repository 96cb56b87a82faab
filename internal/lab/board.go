package lab

import (
	"math"
	"strconv"

	"github.com/frameloop/frameloop"
)

// The page keeps a scene as wide as its element, so a unit is a CSS pixel and text is the same size on a phone.
const (
	inset       = 12
	laneHeight  = 60
	titleHeight = 26
	runnerSize  = 20
)

type theme struct {
	ink, faint, rule frameloop.Color
	verdicts         [3]frameloop.Color
}

// themes are by whether the page is dark. Orange and blue stay apart for every kind of colour vision.
var themes = map[bool]theme{
	false: {frameloop.RGB(0x1b2130), frameloop.RGB(0x565e70), frameloop.RGB(0xcfccc3), [...]frameloop.Color{frameloop.RGB(0x565e70), frameloop.RGB(0xc2500a), frameloop.RGB(0x1d55c4)}},
	true:  {frameloop.RGB(0xe9ebf0), frameloop.RGB(0xa2a9b8), frameloop.RGB(0x3d4557), [...]frameloop.Color{frameloop.RGB(0xb9c0cf), frameloop.RGB(0xffa05c), frameloop.RGB(0x8ab4ff)}},
}

// A verdict marks a lane by colour, by a cross or a check mark, and by the shape of its runner.
type verdict int

const (
	neutral verdict = iota
	wrong
	right
)

// A board is the canvas of an experiment, which it fills with lanes from the top.
type board struct {
	*frameloop.Canvas
	theme
	width float64
}

// A lane is a titled strip of a board. Its box is the part under the title.
type lane struct {
	board
	verdict                   verdict
	color                     frameloop.Color
	left, top, length, height float64
}

// lane draws the title and the reading of the n-th lane, where each is height tall.
func (b board) lane(n int, height float64, v verdict, title, reading string) lane {
	top, x := 8+float64(n)*height, float64(inset)
	l := lane{board: b, verdict: v, color: b.verdicts[v], left: inset, top: top + titleHeight - 4, length: max(1, b.width-2*inset), height: height - titleHeight - 4}
	if v != neutral {
		l.mark(x, top+3)
		x += 18
	}
	plain := frameloop.TextStyle{Family: "system-ui, sans-serif", Size: 14}
	bold := frameloop.TextStyle{Family: plain.Family, Size: plain.Size, Bold: true, Align: frameloop.AlignRight}
	const leastGap = 8
	fit := min(1, max(1, b.width-inset-x-leastGap)/(b.TextWidth(title, plain)+b.TextWidth(reading, bold)))
	plain.Size, bold.Size = fit*plain.Size, fit*bold.Size
	b.Text(title, x, top+2, plain, b.ink)
	b.Text(reading, b.width-inset, top+2, bold, l.color)
	return l
}

func (l lane) mark(x, y float64) {
	if l.verdict == wrong {
		l.Line(x+1, y+1, x+11, y+11, 2.5, l.color)
		l.Line(x+11, y+1, x+1, y+11, 2.5, l.color)
		return
	}
	var check frameloop.Path
	check.MoveTo(x, y+6)
	check.LineTo(x+4.5, y+10.5)
	check.LineTo(x+12, y+1)
	l.StrokePath(&check, 2.5, l.color)
}

func (l lane) middle() float64 { return l.top + l.height/2 }
func (l lane) bottom() float64 { return l.top + l.height }

// track draws a line with a notch for each 60 px.
func (l lane) track() {
	l.FillRect(l.left, l.middle()-1, l.length, 2, l.rule)
	for x := runnerSize / 2.0; x < l.length; x += 60 {
		l.FillRect(l.left+x-1, l.middle()-5, 2, 10, l.rule)
	}
}

// at returns where a distance lies on the track, which starts again at its end.
func (l lane) at(distance float64) float64 {
	return l.left + runnerSize/2 + math.Mod(distance, max(1, l.length-runnerSize))
}

// run draws the track, and the runner at a distance along it.
func (l lane) run(distance float64) {
	l.track()
	l.runner(l.at(distance), l.middle(), runnerSize, 1)
}

func (l lane) runner(x, y, size, opacity float64) {
	if l.verdict == wrong {
		l.FillRect(x-size*0.45, y-size*0.45, size*0.9, size*0.9, l.color.Fade(opacity))
	} else {
		l.FillCircle(x, y, size/2, l.color.Fade(opacity))
	}
}

// bars draws a history, newest at the right, with one bar to a pitch. A zero leaves a gap.
func (l lane) bars(h history, pitch, most float64) {
	l.FillRect(l.left, l.bottom(), l.length, 1, l.rule)
	for i := range min(len(h), int(l.length/pitch)) {
		tall := l.height * min(h[len(h)-1-i]/most, 1)
		l.FillRect(l.left+l.length-float64(i+1)*pitch, l.bottom()-tall, pitch*0.7, tall, l.color)
	}
}

// sweep draws a history as bars that stay put, and are written over from the left as count grows.
// Use it for a reading in every frame: stripes that scrolled at that rate would strobe.
func (l lane) sweep(h history, count int, pitch, most float64) {
	l.FillRect(l.left, l.bottom(), l.length, 1, l.rule)
	const clearAhead = 4
	slots := max(1, int(l.length/pitch))
	for i := range clearAhead { // shaded, or it would pass for missing bars
		l.FillRect(l.left+float64((count+i)%slots)*pitch, l.top, pitch, l.height, l.faint.Fade(0.25))
	}
	for i := range min(len(h), count, slots-clearAhead) {
		tall := l.height * min(h[len(h)-1-i]/most, 1)
		l.FillRect(l.left+float64((count-1-i)%slots)*pitch, l.bottom()-tall, pitch*0.7, tall, l.color)
	}
}

// scale draws a labelled line at each level, where most is the top of the box. It returns the box beside the labels.
func (l lane) scale(most float64, unit string, levels ...float64) lane {
	style := frameloop.TextStyle{Family: "system-ui, sans-serif", Size: 13, Align: frameloop.AlignRight}
	room := l.TextWidth(figure(most, 0, unit), style) + 6
	l.left, l.length = l.left+room, max(1, l.length-room)
	for _, level := range levels {
		y := l.bottom() - l.height*level/most
		l.FillRect(l.left, y, l.length, 1, l.rule)
		l.Text(figure(level, 0, unit), l.left-6, y-6, style, l.faint)
	}
	return l
}

// curve draws the latest points of a history as a line across the box, newest at the right.
func (l lane) curve(h history, points int, most float64) {
	var line frameloop.Path
	x := l.left + l.length
	for i := range min(len(h), points) {
		x = l.left + l.length*(1-float64(i)/float64(points-1))
		line.LineTo(x, l.bottom()-l.height*min(h[len(h)-1-i]/most, 1))
	}
	l.StrokePath(&line, 2, l.color)
	line.LineTo(x, l.bottom())
	line.LineTo(l.left+l.length, l.bottom())
	l.FillPath(&line, l.color.Fade(0.18))
}

// note writes small text, centred on x.
func (b board) note(text string, x, y float64) {
	b.Text(text, x, y, frameloop.TextStyle{Family: "system-ui, sans-serif", Size: 13, Align: frameloop.AlignCenter}, b.faint)
}

// figure writes a number with its unit, or a dash until it is measured.
func figure(n float64, decimals int, unit string) string {
	if math.IsNaN(n) {
		return "–"
	}
	return strconv.FormatFloat(n, 'f', decimals, 64) + unit
}

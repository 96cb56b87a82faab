// Package overlay draws a loop's recent frames as a graph, newest at the right.
//
// Each drawn frame is a bar as tall as its time, against a line at the display's
// budget. A late frame rises over the line in amber, and one that dropped game
// time is red and fills the height. Beneath, a second row shows each frame's ticks.
// A bar at the foot splits a frame's work.
package overlay

import (
	"strconv"
	"time"

	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/loop"
)

// Sizes are in CSS pixels, so that the text stays legible however small the scene is shown.
const (
	margin    = 6
	padding   = 8
	barWidth  = 2
	mostTicks = 4
	// The graph is three budgets tall, and a frame is late from halfway to the second.
	graphBudgets = 3
	lateBudgets  = 1.5
)

// A layout places the parts of the panel.
type layout struct {
	width, height            float64
	graphBottom, graphHeight float64
	ticksBottom, tickHeight  float64
}

// On a canvas narrower than this, such as a phone's, the full panel would cover much of the picture.
const compactBelow = 420

var (
	full    = layout{width: 196, height: 106, graphBottom: 58, graphHeight: 36, ticksBottom: 72, tickHeight: 3}
	compact = layout{width: 156, height: 56, graphBottom: 34, graphHeight: 15, ticksBottom: 39, tickHeight: 1}
)

var (
	onTime  = canvas.ColorOf(0x5fd38dff)
	late    = canvas.ColorOf(0xffc247ff)
	dropped = canvas.ColorOf(0xff5d5dff)
	ticks   = canvas.ColorOf(0x7db7ffff)
	drawing = canvas.ColorOf(0xe08bffff)
	panel   = canvas.ColorOf(0x10141ce6)
	ink     = canvas.ColorOf(0xf2f4f8ff)
)

const alignLeft, alignRight = 0, 2

var font = canvas.Font{Family: "system-ui, sans-serif", Size: 11}

// Draw draws the graph at the top right of a list whose unit is a CSS pixel.
func Draw(list *canvas.List, l *loop.Loop, canvasWidth float64) {
	at := full
	if canvasWidth < compactBelow {
		at = compact
	}
	list.Translate(max(0, canvasWidth-at.width-margin), margin)
	list.FillRect(0, 0, at.width, at.height, panel)

	budget := l.Budget()
	if budget == 0 {
		budget = time.Second / 60
	}
	budgetHeight := at.graphHeight / graphBudgets
	at.drawRow(list, l, at.graphBottom, func(s loop.Sample) (float64, canvas.Color) {
		budgets, color := frameBar(s, budget)
		return budgets * budgetHeight, color
	})
	at.drawRow(list, l, at.ticksBottom, func(s loop.Sample) (float64, canvas.Color) {
		return float64(min(s.Ticks, mostTicks)) * at.tickHeight, ticks
	})
	list.FillRect(padding, at.graphBottom-budgetHeight-1, at.width-2*padding, 1, ink)

	lost := ink
	if l.Dropped() > 0 {
		lost = dropped
	}
	at.label(list, alignLeft, 6, ink, "", l.FPS(), 0, " fps")
	droppedY := 6.0
	if at == full {
		at.label(list, alignRight, 6, ink, "budget ", loop.Ms(budget), 1, " ms")
		at.label(list, alignLeft, at.ticksBottom+4, ticks, "", l.TPS(), 0, " ticks/s")
		droppedY = at.ticksBottom + 4
	}
	at.label(list, alignRight, droppedY, lost, "dropped ", loop.Ms(l.Dropped()), 0, " ms")
	at.drawWork(list, l.MeanWork(), budget)
}

// drawWork draws the parts of a frame's work as one bar, whose full length is the budget, over their names.
func (at layout) drawWork(list *canvas.List, work loop.Work, budget time.Duration) {
	x, whole := float64(padding), max(budget, work.Update+work.Draw+work.Paint)
	for align, part := range [...]struct {
		name  string
		time  time.Duration
		color canvas.Color
	}{{"update", work.Update, ticks}, {"draw", work.Draw, drawing}, {"paint", work.Paint, ink}} {
		length := max(1, (at.width-2*padding)*float64(part.time)/float64(whole))
		list.FillRect(x, at.height-16, length, 3, part.color)
		list.Text(part.name, at.anchor(align), at.height-12, &font, align, 0, part.color)
		x += length
	}
}

func (at layout) anchor(align int) float64 {
	return padding + (at.width-2*padding)*float64(align)/alignRight
}

// frameBar returns the height of a frame's bar, in budgets, and its colour.
func frameBar(s loop.Sample, budget time.Duration) (budgets float64, color canvas.Color) {
	budgets = float64(s.Gap) / float64(budget)
	switch {
	case s.Dropped > 0:
		return graphBudgets, dropped
	case budgets >= lateBudgets:
		return min(budgets, graphBudgets), late
	}
	return budgets, onTime
}

func (at layout) drawRow(list *canvas.List, l *loop.Loop, bottom float64, bar func(loop.Sample) (height float64, color canvas.Color)) {
	x := at.width - padding
	for sample := range l.Recent {
		x -= barWidth
		if x < padding {
			return
		}
		height, color := bar(sample)
		list.FillRect(x, bottom-height, barWidth, height, color)
	}
}

func (at layout) label(list *canvas.List, align int, y float64, color canvas.Color, before string, n float64, decimals int, after string) {
	text := append(make([]byte, 0, 32), before...)
	text = append(strconv.AppendFloat(text, n, 'f', decimals, 64), after...)
	list.Text(string(text), at.anchor(align), y, &font, align, 0, color)
}

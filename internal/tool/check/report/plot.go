package report

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/loop"
)

// A Curve is one line of a plot.
type Curve struct {
	Name   string
	Points [][2]float64
}

func curveOfFrames(frameTimes []time.Duration) Curve {
	var one Curve
	var elapsed time.Duration
	for _, frameTime := range frameTimes {
		elapsed += frameTime
		one.Points = append(one.Points, [2]float64{elapsed.Seconds(), loop.Ms(frameTime)})
	}
	return one
}

// The area of a plot, in the units of report.html.tmpl.
const plotWidth, plotHeight = 400, 220

// A plot is curves, laid out for the template.
type plot struct {
	XTitle, YTitle string
	XTicks, YTicks []tick
	Lines          []line
}

type tick struct {
	At    float64
	Label string
}

type line struct{ Name, Points string }

// newPlot returns nil if there is nothing to draw.
func newPlot(xTitle, yTitle string, curves ...Curve) *plot {
	var most [2]float64
	for _, c := range curves {
		for _, point := range c.Points {
			most = [2]float64{max(most[0], point[0]), max(most[1], point[1])}
		}
	}
	if most[0] == 0 || most[1] == 0 {
		return nil
	}
	xTicks, xScale := axis(most[0], plotWidth)
	yTicks, yScale := axis(most[1], -plotHeight)
	p := &plot{XTitle: xTitle, YTitle: yTitle, XTicks: xTicks, YTicks: yTicks}
	for _, c := range curves {
		var points strings.Builder
		for _, point := range c.Points {
			fmt.Fprintf(&points, "%.1f,%.1f ", point[0]*xScale, point[1]*yScale)
		}
		p.Lines = append(p.Lines, line{c.Name, points.String()})
	}
	return p
}

// axis returns round ticks from 0 to at least most, and the length of one unit.
func axis(most, length float64) (ticks []tick, scale float64) {
	const mostSteps = 5
	power := math.Pow(10, math.Floor(math.Log10(most/mostSteps)))
	step := 10 * power
	for _, factor := range []float64{5, 2, 1} {
		if factor*power*mostSteps >= most {
			step = factor * power
		}
	}
	steps := math.Ceil(most / step)
	for i := 0.0; i <= steps; i++ {
		ticks = append(ticks, tick{math.Round(length * i / steps), fmt.Sprintf("%.4g", i*step)})
	}
	return ticks, length / (steps * step)
}

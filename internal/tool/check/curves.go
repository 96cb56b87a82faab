package check

import (
	"fmt"
	"slices"

	"github.com/frameloop/frameloop/internal/tool/check/film"
	"github.com/frameloop/frameloop/internal/tool/check/report"
)

// curvesOfPictures leaves out a rate at which the pace is unknown.
func curvesOfPictures(paces []ratePace) (curves []report.Curve) {
	for _, p := range paces {
		if !p.Same && !p.Differs {
			continue
		}
		curve := report.Curve{Name: fmt.Sprintf("%v Hz: %.3g×", p.Hz, p.Ratio), Points: [][2]float64{{0, 0}}}
		for _, point := range film.Progress(p.reference.Film, p.trial, p.Pace) {
			curve.Points = append(curve.Points, [2]float64{point.Seconds, point.ReferenceSeconds})
		}
		curves = append(curves, curve)
	}
	return curves
}

// curvesOfProbe measures the probe's travel in seconds at the reference's speed.
func (c *checker) curvesOfProbe(motions []motion) (curves []report.Curve) {
	perSecond := motions[slices.Index(c.Rates, c.referenceHz())].perSecond()
	if perSecond == 0 {
		return nil
	}
	for _, m := range motions {
		curve := report.Curve{Name: fmt.Sprintf("%v Hz: %.3g×", m.hz, m.perSecond()/perSecond), Points: [][2]float64{{0, 0}}}
		travel := 0.0
		for i, advance := range m.advances() {
			travel += advance
			curve.Points = append(curve.Points, [2]float64{float64(i+1) / m.hz, travel / perSecond})
		}
		curves = append(curves, curve)
	}
	return curves
}

package bench

import (
	"fmt"
	"slices"
)

// A row is one line of the table.
type row struct {
	measure, target, result, detail string
	missed                          bool
}

const heading = "| Name | Measure | Target | Result (spread) | Detail |\n|---|---|---|---|---|\n"

func (r row) markdown(name string) string {
	if r.missed {
		r.result += ", **missed**"
	}
	return fmt.Sprintf("| `%s` | %s | %s | %s | %s |\n", name, r.measure, r.target, r.result, r.detail)
}

// ratioRow compares two series of times, round by round. Its result is the median, and the middle half.
func ratioRow(measure string, want target, firstMs, secondMs series) row {
	ratios := make(series, len(firstMs))
	for i := range ratios {
		ratios[i] = firstMs[i] / secondMs[i]
	}
	return row{
		measure: measure, target: want.text, missed: !want.met(ratios.median()),
		result: fmt.Sprintf("%.2f× (%.2f–%.2f)", ratios.median(), ratios.quartile(1), ratios.quartile(3)),
		detail: fmt.Sprintf("%.3g ms against %.3g ms", firstMs.median(), secondMs.median()),
	}
}

// A series is one figure from each round.
type series []float64

func (s series) quartile(n int) float64 { return slices.Sorted(slices.Values(s))[len(s)*n/4] }
func (s series) median() float64        { return s.quartile(2) }

type target struct {
	text string
	met  func(ratio float64) bool
}

// noTarget is for a row that only explains another.
var noTarget = target{"none", func(float64) bool { return true }}

func atMost(limit float64) target {
	return target{fmt.Sprintf("≤ %v×", limit), func(ratio float64) bool { return ratio <= limit }}
}

func atLeast(limit float64) target {
	return target{fmt.Sprintf("≥ %v×", limit), func(ratio float64) bool { return ratio >= limit }}
}

func above(limit float64) target {
	return target{fmt.Sprintf("> %v×", limit), func(ratio float64) bool { return ratio > limit }}
}

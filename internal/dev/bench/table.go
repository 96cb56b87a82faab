package bench

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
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

// ratioRow compares two series of times, round by round. Its result is the median ratio, and the middle half.
// Its times are those of the round with that ratio, so they agree with it.
func ratioRow(measure string, want target, firstMs, secondMs series) row {
	ratios := firstMs.over(secondMs)
	median := ratios.median()
	round := slices.Index(ratios, median)
	return row{
		measure: measure, target: want.text, missed: !want.met(median),
		result: fmt.Sprintf("%s× (%s–%s)", formatRatio(median), formatRatio(ratios.quartile(1)), formatRatio(ratios.quartile(3))),
		detail: fmt.Sprintf("%s ms against %s ms", significant(firstMs[round], 3), significant(secondMs[round], 3)),
	}
}

// formatRatio gives three digits from 1 up, and two below.
func formatRatio(ratio float64) string {
	if ratio < 1 {
		return significant(ratio, 2)
	}
	return significant(ratio, 3)
}

// significant rounds a number to some digits, and writes it with no exponent.
func significant(x float64, digits int) string {
	scientific := strconv.FormatFloat(x, 'e', digits-1, 64)
	_, power, _ := strings.Cut(scientific, "e")
	exponent, _ := strconv.Atoi(power)
	rounded, _ := strconv.ParseFloat(scientific, 64)
	return strconv.FormatFloat(rounded, 'f', max(0, digits-1-exponent), 64)
}

// A series is one figure from each round.
type series []float64

func (s series) quartile(n int) float64 { return slices.Sorted(slices.Values(s))[len(s)*n/4] }
func (s series) median() float64        { return s.quartile(2) }

// over divides each round's figure by another's.
func (s series) over(other series) series {
	ratios := make(series, len(s))
	for i := range s {
		ratios[i] = s[i] / other[i]
	}
	return ratios
}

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

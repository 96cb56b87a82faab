package capture

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Faults are the errors that a page has thrown or logged.
type Faults []string

// Summary lists the first few different faults.
func (faults Faults) Summary() string {
	const shown = 3
	var distinct []string
	for _, fault := range faults {
		if line := firstLine(fault); !slices.Contains(distinct, line) {
			distinct = append(distinct, line)
		}
	}
	summary := strings.Join(distinct[:min(len(distinct), shown)], "; ")
	if len(distinct) > shown {
		summary += fmt.Sprintf("; and %d more", len(distinct)-shown)
	}
	return strings.TrimSuffix(summary, ".")
}

// firstLine makes a page's text short, and safe to print on a terminal.
func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return fmt.Sprintf("%.300s", strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, line))
}

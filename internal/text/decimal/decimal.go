// Package decimal reads and writes plain decimal numbers.
package decimal

import (
	"math"
	"strconv"
	"strings"
)

// Parse reads a number such as -1.5 or 2e3, and reports false for anything else, such as "nan" or "0x10".
// One that is too large is an infinity.
func Parse(text string) (n float64, ok bool) {
	if n, plain := parsePlain(text); plain {
		return n, true
	}
	if text == "" || strings.Trim(text, "0123456789.eE+-") != "" {
		return 0, false
	}
	n = parse(text)
	if math.IsNaN(n) {
		return 0, false
	}
	return n, true
}

// Format writes the shortest text that Parse reads back as n, with no exponent.
func Format(n float64) string {
	if whole := int32(n); whole != 0 && float64(whole) == n {
		return strconv.Itoa(int(whole)) // so that a browser need not compile FormatFloat before the first picture
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

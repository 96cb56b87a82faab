package decimal

import (
	"math"
	"math/bits"
	"strings"
)

// maxPlainDigits is how many decimal digits always fit in 64 bits.
const maxPlainDigits = 19

// parsePlain reads a number with no exponent and few enough digits, and rounds it exactly as strconv.ParseFloat does.
// A recording has millions of these. In a browser, a call to JavaScript for each would take ten times as long.
func parsePlain(text string) (n float64, ok bool) {
	digits, negative := strings.CutPrefix(text, "-")
	whole, fraction, _ := strings.Cut(digits, ".")
	if whole == "" || len(whole)+len(fraction) > maxPlainDigits {
		return 0, false
	}
	numerator, denominator := uint64(0), uint64(1)
	for i := range len(digits) {
		switch digit := digits[i] - '0'; {
		case i == len(whole): // the point
			continue
		case digit > 9:
			return 0, false
		default:
			numerator = 10*numerator + uint64(digit)
		}
		if i > len(whole) {
			denominator *= 10
		}
	}
	n = quotient(numerator, denominator)
	if negative {
		n = -n
	}
	return n, true
}

// quotient returns the float64 that is nearest to a/b.
func quotient(a, b uint64) float64 {
	// With both shifted to the top of their words, a × 2⁶³ / b has at least 63 bits, ten more than a float64 keeps.
	aShift, bShift := bits.LeadingZeros64(a), bits.LeadingZeros64(b)
	a, b = a<<aShift, b<<bShift
	q, remainder := bits.Div64(a>>1, a<<63, b)
	if remainder != 0 {
		q |= 1 // so that what lies just above a tie is rounded up
	}
	return math.Ldexp(float64(q), bShift-aShift-63)
}

//go:build !js

package decimal

import (
	"errors"
	"math"
	"strconv"
)

// parse returns NaN for what is not a number.
func parse(text string) float64 {
	n, err := strconv.ParseFloat(text, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		return math.NaN()
	}
	return n
}
